import { type Expression, expressionsIn, partsOf, type SelectNode, visibleName } from "./ast.ts";
import type { TopicReference } from "./references.ts";

export interface UsedColumns {
  /** Whether the query takes columns without naming them, as `*` does. */
  readonly all: boolean;
  /** In lower case. It errs towards too many: a name here may be another table's, or an alias. */
  readonly names: ReadonlySet<string>;
  /** In lower case: the columns and fields that the statement reads as JSON. */
  readonly asJson?: ReadonlySet<string> | undefined;
  /**
   * In lower case: the columns that the query names but `*` leaves out, such as a field that the schema has dropped.
   */
  readonly revealed?: ReadonlySet<string> | undefined;
}

/** The columns of a topic that a query may read. Only the SELECT that names the topic, and its subqueries, see them. */
export function usedColumns({ table, select }: TopicReference): UsedColumns {
  const self = visibleName(table);
  const parts = partsOf(select.from_table);
  const outputs = orderedOutputs(select);
  const own = new Set(expressionsIn(select, "own"));
  const names = new Set(parts.flatMap(({ using_columns = [] }) => using_columns.map((name) => name.toLowerCase())));
  let all =
    (table.column_name_alias?.length ?? 0) > 0 ||
    parts.some(({ type, ref_type }) => type === "PIVOT" || ref_type === "NATURAL");

  for (const expression of expressionsIn({ ...select, cte_map: null }, "all")) {
    if (outputs.has(expression)) continue;
    const relation = expression.relation_name?.toLowerCase();
    if (expression.class === "POSITIONAL_REFERENCE" || relation === "") all ||= own.has(expression);
    // `x.*` is a table's columns or a struct column's fields, and `x.upper()` calls a function on a column.
    const called = expression.class === "FUNCTION" ? expression.qualified_name?.path?.slice(0, -1) : undefined;
    const path = (expression.column_names ?? called ?? (relation ? [relation] : [])).map((name) => name.toLowerCase());
    // The table's own name stands for its whole row.
    if (path.at(-1) === self) all = true;
    const [first = "", second] = path;
    const qualified = second !== undefined && parts.some((part) => visibleName(part) === first);
    if (!qualified) for (const name of path) names.add(name);
    else if (first === self) names.add(second);
    // A struct column can share its name with a table, and DuckDB tries both. No metadata column is a struct's field.
    if (qualified && !second.startsWith("__")) names.add(first);
  }
  return { all, names };
}

/** The items of ORDER BY that mean the SELECT's own output: an alias, or ALL. */
function orderedOutputs(select: SelectNode): Set<Expression> {
  const aliases = new Set(select.select_list.map(({ alias }) => alias.toLowerCase()));
  const ordered = select.modifiers.flatMap(({ orders = [] }) => orders.map(({ expression }) => expression));
  return new Set(
    ordered.filter(({ column_names: path, columns, expr }) =>
      path ? path.length === 1 && aliases.has(path.join().toLowerCase()) : columns && !expr && ordered.length === 1,
    ),
  );
}

export function isUsed({ all, names }: UsedColumns, column: string): boolean {
  return all || names.has(column.toLowerCase());
}
