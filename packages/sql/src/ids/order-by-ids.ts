import {
  type Expression,
  expressionsIn,
  functionOf,
  isSelectNode,
  type Order,
  outputName,
  placeIn,
  type QueryNode,
  type SelectNode,
} from "../plan/ast.ts";
import type { IdComparisons } from "./compare-ids.ts";
import { ARG_AGGREGATE, expands, type IdFinder, type Output, type Scope, scopeOf } from "./id-finder.ts";
import { ID_FUNCTION } from "./spellings.ts";
import { become, call, column, constant, select, subquery } from "./syntax.ts";

const AGGREGATE = /^(min|max|first|last|any_value|arbitrary|mode)$/;

/** Makes a query's ORDER BY sort ids in log order, whether it has them by name, alias, position or ALL. */
export async function orderByIds(
  node: QueryNode,
  outer: Scope,
  finder: IdFinder,
  comparisons: IdComparisons,
): Promise<void> {
  const modifier = node.modifiers.find(({ orders }) => orders);
  if (!modifier?.orders) return;
  const scope = scopeOf(node, outer);
  const outputs = (needsOutputs(node, modifier.orders, finder) && (await finder.outputs(node, outer))) || [];
  const [only] = modifier.orders;
  if (only && isAll(only.expression) && outputs.some(({ isId }) => isId))
    modifier.orders = outputs.map((_, index) => ({ ...only, expression: constant("INTEGER", String(index + 1)) }));
  const { orders } = modifier;
  const places = orders.map(({ expression }) => placeOf(expression, outputs, isSelectNode(node)));
  const chosen = places.map((place) => outputs[place]);

  const isAmbiguous = ({ name }: Output): boolean => outputs.filter((other) => other.name === name).length > 1;
  const needsWrap = chosen.some(
    (output) => output?.isId && (!isSelectNode(node) || (expands(node) && isAmbiguous(output))),
  );
  if (needsWrap && !chosen.includes(undefined) && node.modifiers[0] === modifier) {
    const names = (await finder.names(node, outer)) ?? outputs.map(({ name }) => name);
    return sortOutside(node, names, orders, places, outputs);
  }
  if (!isSelectNode(node)) return;
  for (const [index, order] of orders.entries()) {
    const output = chosen[index];
    if (output && !output.isId) continue;
    const isId = output !== undefined || (await finder.isId(order.expression, scope));
    if (isId) order.expression = call(ID_FUNCTION, perGroup(node, output?.expression ?? order.expression));
    else await comparisons.sortBy(order.expression, scope);
  }
}

/** Expanding a star needs a query to DuckDB, so this avoids it for the usual `select * ... order by name`. */
function needsOutputs(node: QueryNode, orders: readonly Order[], finder: IdFinder): boolean {
  if (!isSelectNode(node) || !expands(node) || node.from_table.type === "JOIN") return true;
  return orders.some(
    ({ expression }) =>
      isAll(expression) || placeIn(expression) !== undefined || finder.isGiven(outputName(expression)),
  );
}

function isAll({ class: kind, columns, expr }: Expression): boolean {
  return kind === "STAR" && columns === true && !expr;
}

/** The output that an item of ORDER BY means, or -1. An alias comes before a column of the same name. */
function placeOf(expression: Expression, outputs: readonly Output[], isSelect: boolean): number {
  const path = expression.column_names;
  if (!path) return placeIn(expression) ?? -1;
  if (isSelect && path.length > 1) return -1;
  const isNamed = ({ name }: Output): boolean => name.toLowerCase() === outputName(expression);
  const aliased = outputs.findLastIndex((output) => isNamed(output) && output.expression?.alias);
  return aliased < 0 ? outputs.findIndex(isNamed) : aliased;
}

/** Wraps the id in `any_value` under GROUP BY ALL, where DuckDB allows no function of a grouped column in ORDER BY. */
function perGroup(node: SelectNode, id: Expression): Expression {
  if (node.aggregate_handling !== "FORCE_AGGREGATES") return id;
  const calls = expressionsIn(id, "own").map(functionOf);
  return calls.some((name) => AGGREGATE.test(name) || ARG_AGGREGATE.test(name)) ? id : call("any_value", id);
}

/** Wraps the query in a SELECT that sorts and limits it, for when its own ORDER BY cannot take an expression. */
function sortOutside(
  node: QueryNode,
  names: readonly string[],
  orders: readonly Order[],
  places: readonly number[],
  outputs: readonly Output[],
): void {
  const inner = (index: number): Expression => column("sorted", `c${index}`);
  for (const [index, order] of orders.entries()) {
    const place = places[index] ?? 0;
    order.expression = outputs[place]?.isId ? call(ID_FUNCTION, inner(place)) : inner(place);
  }
  const unsorted = { ...node, modifiers: [], cte_map: { map: [] } };
  const from = subquery(
    unsorted,
    "sorted",
    names.map((_, index) => `c${index}`),
  );
  const items = names.map((alias, index) => ({ ...inner(index), alias }));
  become<QueryNode>(node, { ...select(items, from), modifiers: node.modifiers, cte_map: node.cte_map });
}
