import { type Expression, expressionsIn, isSelectNode, type SelectNode, visibleName } from "../plan/ast.ts";

/**
 * If a SELECT reads only a view of the form `SELECT * FROM topic WHERE ...`, rewrites it to read the topic directly,
 * with both conditions. The SELECT's own columns, conditions and LIMIT can then narrow the read, which they cannot do
 * through a subquery.
 */
export function mergeView(outer: SelectNode): void {
  const view = outer.from_table;
  const inner = view.subquery?.node;
  if (!inner || !isSelectNode(inner) || !onlyFilters(inner)) return;
  const table = inner.from_table;
  const isPlain = [view, table].every(
    ({ sample, column_name_alias = [] }) => !sample && column_name_alias.length === 0,
  );
  if (table.type !== "BASE_TABLE" || !isPlain || outer.sample) return;
  // The table is about to take the view's name, so the view's condition must not use either name.
  const tableNames = [visibleName(table), visibleName(view)];
  const parts = expressionsIn([inner.where_clause], "all");
  const dependsOnName = ({ class: kind, column_names, qualified_name }: Expression): boolean =>
    kind === "SUBQUERY" ||
    kind === "STAR" ||
    (column_names ?? qualified_name?.path ?? []).some((name) => tableNames.includes(name.toLowerCase()));
  if (parts.some(dependsOnName)) return;

  const children = [inner.where_clause, outer.where_clause].filter((condition) => condition !== null);
  outer.from_table = { ...table, alias: view.alias };
  outer.where_clause =
    children.length > 1
      ? { class: "CONJUNCTION", type: "CONJUNCTION_AND", alias: "", children }
      : (children[0] ?? null);
}

function onlyFilters(select: SelectNode): boolean {
  const [first, other] = select.select_list;
  // EXCLUDE, REPLACE and RENAME are lists.
  const isBareStar =
    first?.class === "STAR" &&
    !first.relation_name &&
    !first.columns &&
    Object.values(first).every((part) => !Array.isArray(part) || part.length === 0);
  const clauses = [...select.modifiers, ...select.cte_map.map, ...select.group_sets];
  return (
    isBareStar &&
    !other &&
    clauses.length === 0 &&
    select.aggregate_handling === "STANDARD_HANDLING" &&
    !(select.having ?? select.qualify ?? select.sample)
  );
}
