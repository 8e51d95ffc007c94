import { type Expression, expressionsIn, functionOf, type SelectNode } from "../plan/ast.ts";
import type { IdFinder, Scope } from "./id-finder.ts";
import { become, column, select } from "./syntax.ts";

const ORDERS_VALUES = /(^|_)(min|max|median|quantile)(_|$)/;

/** Expands `max(COLUMNS(...))` and `ORDER BY COLUMNS(...)` if they cover an id, so that the id can be rewritten. */
export async function expandColumns(node: SelectNode, scope: Scope, finder: IdFinder): Promise<void> {
  const items: Expression[] = [];
  for (const item of node.select_list) {
    const orders = expressionsIn(item, "own").some((part) => ORDERS_VALUES.test(functionOf(part)));
    const copies = orders ? await copiesOf(item, node, scope, finder) : undefined;
    const names = copies && (await finder.names(select([item], node.from_table), scope));
    items.push(...(copies && names ? copies.map((copy, index) => ({ ...copy, alias: names[index] ?? "" })) : [item]));
  }
  node.select_list = items;
  for (const modifier of node.modifiers) {
    for (const order of modifier.orders ?? []) {
      // Without a pattern it is ORDER BY ALL.
      const copies = order.expression.expr ? await copiesOf(order.expression, node, scope, finder) : undefined;
      if (!copies) continue;
      const expanded = copies.map((expression) => ({ ...order, expression }));
      modifier.orders = (modifier.orders ?? []).flatMap((each) => (each === order ? expanded : [each]));
    }
  }
}

/** One copy of an expression for each column that its COLUMNS matches, if any of those columns holds ids. */
async function copiesOf(
  expression: Expression,
  { from_table: from }: SelectNode,
  scope: Scope,
  finder: IdFinder,
): Promise<Expression[] | undefined> {
  const parts = expressionsIn(expression, "own");
  const pattern = parts.find(({ columns }) => columns);
  const isRenamed = parts.some(({ replace_list, rename_list }) => replace_list?.length || rename_list?.length);
  if (!pattern || isRenamed || parts.some(({ type }) => type === "OPERATOR_UNPACK")) return undefined;
  const names = (await finder.names(select([{ ...pattern, alias: "" }], from), scope)) ?? [];
  const qualifier = pattern.relation_name ? [pattern.relation_name] : [];
  const columns = names.map((name) => column(...qualifier, name));
  if (new Set(names).size < names.length || !(await finder.hasId(columns, scope))) return undefined;
  return columns.map((each) => {
    const copy = structuredClone(expression);
    for (const part of expressionsIn(copy, "own")) if (part.columns) become(part, structuredClone(each));
    return copy;
  });
}
