import { type Expression, expressionsIn, isSelectNode, type QueryNode, type Statement } from "../plan/ast.ts";
import type { ResultColumn } from "../types.ts";

const CLOCK_FUNCTIONS = /^(now|today|age|ago|transaction_timestamp|(get_)?current_(date|(local)?time(stamp)?))$/i;
// The parser takes these for columns.
const CLOCK_WORDS = /^(current_(date|time|timestamp)|localtime(stamp)?)$/i;

/** Whether the answer can change with the time alone. */
export function readsClock(statement: Statement): boolean {
  return expressionsIn(statement, "all").some(
    ({ function_name = "", column_names = [] }) =>
      CLOCK_FUNCTIONS.test(function_name) || CLOCK_WORDS.test(column_names.join()),
  );
}

/**
 * Whether the same rows in a different order count as a different answer. They do only with an ORDER BY on something
 * that the answer does not show. Rows that are sorted by their own values can differ only in the order of ties.
 */
export function orderMatters(node: QueryNode, columns: readonly ResultColumn[]): boolean {
  const select = isSelectNode(node) ? node : undefined;
  const keys = node.modifiers.flatMap(({ orders = [] }) => orders.map(({ expression }) => expression));
  if (keys.length === 0) return select !== undefined && inheritsOrder(select.from_table.subquery?.node);
  const names = new Set(columns.map(({ name }) => name.toLowerCase()));
  const shown = new Set(select?.select_list.map(withoutAlias));
  const isShown = (key: Expression): boolean =>
    key.class === "CONSTANT" ||
    key.class === "STAR" ||
    (key.column_names?.length === 1 && names.has(key.column_names.join().toLowerCase())) ||
    shown.has(withoutAlias(key));
  return !keys.every(isShown);

  // DuckDB keeps the order of a subquery or view through a SELECT that does not group.
  function inheritsOrder(inner: QueryNode | undefined): boolean {
    const groups = select?.group_sets.length !== 0 || select.aggregate_handling !== "STANDARD_HANDLING";
    return inner !== undefined && !groups && orderMatters(inner, columns);
  }
}

function withoutAlias(expression: Expression): string {
  return JSON.stringify({ ...expression, alias: "" });
}
