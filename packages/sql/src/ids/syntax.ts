// Makes the pieces of DuckDB's syntax tree that the rewriting of message ids puts in.
import type { Expression, QueryNode, SelectNode, TableRef } from "../plan/ast.ts";

export function call(name: string, ...values: Expression[]): Expression {
  const rest = { schema: "", catalog: "", filter: null, order_bys: { type: "ORDER_MODIFIER", orders: [] } };
  return { class: "FUNCTION", type: "FUNCTION", alias: "", ...rest, ...calling(name, values) };
}

/** The fields that make a function or a window function call `name` with `values`. */
export function calling(
  name: string,
  values: readonly Expression[],
): Pick<Expression, "function_name" | "qualified_name" | "arguments"> {
  return {
    function_name: name,
    qualified_name: { path: [name] },
    arguments: values.map((value) => ({ name: "", expression: { ...structuredClone(value), alias: "" } })),
  };
}

export function column(...names: string[]): Expression {
  return { class: "COLUMN_REF", type: "COLUMN_REF", alias: "", column_names: names };
}

export function constant(kind: "INTEGER" | "STRING", text: string): Expression {
  return { class: "CONSTANT", type: "VALUE_CONSTANT", alias: "", literal: { kind, text } };
}

/** `* REPLACE (...)`. */
export function star(replaced: Expression["replace_list"] = []): Expression {
  const lists = { exclude_list: [], qualified_exclude_list: [], rename_list: [], replace_list: replaced };
  return { class: "STAR", type: "STAR", alias: "", relation_name: "", columns: false, expr: null, ...lists };
}

export function select(items: Expression[], from: TableRef = { type: "EMPTY", alias: "", sample: null }): SelectNode {
  return {
    type: "SELECT_NODE",
    modifiers: [],
    cte_map: { map: [] },
    select_list: items,
    from_table: from,
    where_clause: null,
    group_expressions: [],
    group_sets: [],
    aggregate_handling: "STANDARD_HANDLING",
    having: null,
    qualify: null,
    sample: null,
  };
}

export function subquery(node: QueryNode, alias = "", columns: string[] = []): TableRef {
  return { type: "SUBQUERY", alias, sample: null, subquery: { node }, column_name_alias: columns };
}

/** Replaces a node's contents in place, so that its parent need not be known. */
export function become<Node extends object>(node: Node, other: Node): void {
  const fields = { ...other };
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, fields);
}

/** Wraps an expression in a call to a function, in place. */
export function passThrough(name: string, expression: Expression): void {
  become(expression, { ...call(name, expression), alias: expression.alias });
}
