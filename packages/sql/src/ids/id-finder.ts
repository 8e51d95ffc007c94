import { isPulsekitError } from "@pulsekit/contracts";
import { MESSAGE_ID } from "../column-names.ts";
import type { Parameters } from "../parameters.ts";
import {
  argumentsOf,
  type CommonTable,
  childrenOf,
  type Expression,
  expressionsIn,
  functionOf,
  isColumn,
  isExpression,
  isQueryNode,
  isSelectNode,
  outputName,
  partsOf,
  type QueryNode,
  type SelectNode,
  type Statement,
  type TableRef,
  visibleName,
} from "../plan/ast.ts";
import { constantText } from "../plan/bounds.ts";
import { runPiece } from "../plan/run-piece.ts";
import type { Session } from "../session.ts";
import { ID_FUNCTION, ID_TEXT, positionIn } from "./spellings.ts";
import { column, select, star } from "./syntax.ts";

/** What the names at one place of a query can mean. */
export interface Scope {
  /** In the order of their definitions. Each has the scope in which it was defined. */
  readonly ctes: readonly { readonly key: string; readonly value: CommonTable; readonly scope: Scope }[];
  /** The SELECT around the place, and the scope around that. */
  readonly select?: SelectNode | undefined;
  readonly outer?: Scope | undefined;
}

/** A column of a query's result. */
export interface Output {
  readonly name: string;
  readonly isId: boolean;
  /** The expression that produces the column in its SELECT. A set operation has none. */
  readonly expression?: Expression | undefined;
}

export const ARG_AGGREGATE: RegExp = /^(arg_?(min|max)(_null|_nulls_last)?|(min|max)_by)$/;
const PICKS_A_ROW = /^(min|max|first|last|any_value|arbitrary|mode|lag|lead|(first|last|nth)_value|nullif)$/;

/** Follows `__message_id__` through aliases, subqueries, CTEs and the functions that give one of their arguments. */
export class IdFinder {
  readonly #session: Session;
  readonly #params: Parameters;
  readonly #topicViews: ReadonlySet<string>;
  /** Every name that the query gives to a column, in lower case. */
  readonly #given = new Set<string>();
  readonly #outputs = new Map<QueryNode, Output[] | undefined>();

  constructor(session: Session, params: Parameters, statement: Statement, topicViews: ReadonlySet<string>) {
    this.#session = session;
    this.#params = params;
    this.#topicViews = topicViews;
    this.#findNames(statement);
  }

  isGiven(name: string): boolean {
    return this.#given.has(name.toLowerCase());
  }

  /** Whether a table is a topic, with its columns under their own names. */
  isTopic(table: TableRef, scope: Scope): boolean {
    const [name = "", other] = table.type === "BASE_TABLE" ? (table.qualified_name?.path ?? []) : [];
    return (
      other === undefined && this.#topicViews.has(name) && !cteNamed(table, scope) && !table.column_name_alias?.length
    );
  }

  /**
   * Whether an expression is a topic's own `__message_id__`. A file, a temporary table or a struct can have a column of
   * that name in which the ids are spelt in any way.
   */
  isTopicColumn(expression: Expression, scope: Scope): boolean {
    if (!scope.select || !isColumn(expression, MESSAGE_ID) || this.isGiven(MESSAGE_ID)) return false;
    const qualifier = expression.column_names?.at(-2)?.toLowerCase();
    const tables = partsOf(scope.select.from_table).filter(
      (table) => table.type !== "JOIN" && (qualifier === undefined || visibleName(table) === qualifier),
    );
    return tables.length > 0 && tables.every((table) => this.isTopic(table, scope));
  }

  async hasId(expressions: readonly Expression[], scope: Scope): Promise<boolean> {
    for (const expression of expressions) if (await this.isId(expression, scope)) return true;
    return false;
  }

  /** Whether an expression's values are message ids, as text. */
  async isId(expression: Expression, scope: Scope): Promise<boolean> {
    const { column_names: path, child, type_expr, subquery, case_checks, else_expr, children } = expression;
    if (path) return this.#isIdColumn(path, scope, expression);
    if (child && type_expr) return type_expr.type_name.toUpperCase() === "VARCHAR" && this.isId(child, scope);
    if (subquery) return expression.subquery_type === "SCALAR" && this.givesIds(subquery.node, scope);
    if (case_checks && else_expr) return this.#areIds([...case_checks.map((each) => each.then_expr), else_expr], scope);
    if (expression.type === "OPERATOR_COALESCE") return this.#areIds(children ?? [], scope);
    const name = functionOf(expression);
    const values = argumentsOf(expression);
    if (name === ID_TEXT || name === ID_FUNCTION) return true;
    if (name === "ifnull" || name === "if") return this.#areIds(values.slice(-2), scope);
    // With a count, these give a list.
    const givesOne = ARG_AGGREGATE.test(name) ? values.length === 2 : !/^m(in|ax)$/.test(name) || values.length === 1;
    const picks = givesOne && (ARG_AGGREGATE.test(name) || PICKS_A_ROW.test(name));
    return picks && values[0] !== undefined && this.isId(values[0], scope);
  }

  /** Whether a subquery's first column holds ids. */
  async givesIds(node: QueryNode, scope: Scope): Promise<boolean> {
    return (await this.outputs(node, scope))?.[0]?.isId ?? false;
  }

  /** The columns of a query inside the scope `outer`, or `undefined` if they cannot be determined. */
  async outputs(node: QueryNode, outer: Scope): Promise<Output[] | undefined> {
    if (!this.#outputs.has(node)) {
      // A query that names itself must not be followed for ever.
      this.#outputs.set(node, undefined);
      const scope = scopeOf(node, outer);
      const found = isSelectNode(node) ? this.#selected(node, scope) : this.#combined(node, scope);
      this.#outputs.set(node, await found);
    }
    return this.#outputs.get(node);
  }

  /** Whether a table or a join has a column of this name that holds ids. */
  async hasIds(from: TableRef, name: string, scope: Scope): Promise<boolean> {
    if (name.toLowerCase() === MESSAGE_ID) return true;
    if (!this.isGiven(name)) return false;
    for (const table of partsOf(from)) if (await this.#tableHasIds(table, name.toLowerCase(), scope)) return true;
    return false;
  }

  async #isIdColumn(path: readonly string[], place: Scope, self: Expression): Promise<boolean> {
    const [name = "", qualifier] = path.map((part) => part.toLowerCase()).reverse();
    if (name === MESSAGE_ID) return true;
    if (!this.isGiven(name)) return false;
    const passed: Scope[] = [];
    for (let scope: Scope | undefined = place; scope; scope = scope.outer) {
      if (!scope.select) continue;
      const { from_table: from, select_list: items } = scope.select;
      const tables = partsOf(from).filter((table) => qualifier === undefined || visibleName(table) === qualifier);
      for (const table of tables)
        if (await this.#tableHasIds(table, name, scope)) return !(await this.#isHidden(name, passed));
      if (qualifier !== undefined) {
        if (tables.length > 0) return false;
        continue;
      }
      passed.push(scope);
      // An item of the select list sees only the aliases before it.
      const own = items.findIndex((item) => expressionsIn(item, "all").includes(self));
      const aliased = items.slice(0, own < 0 ? undefined : own).find(({ alias }) => alias.toLowerCase() === name);
      if (aliased) return (await this.isId(aliased, scope)) && !(await this.#isHidden(name, passed));
    }
    return false;
  }

  /** Whether a nearer table has a column of this name, which takes precedence over an alias or an outer column. */
  async #isHidden(name: string, nearer: readonly Scope[]): Promise<boolean> {
    for (const scope of nearer) {
      const names = await this.#describe(select([star()], scope.select?.from_table), scope);
      if (names?.some((other) => other.toLowerCase() === name)) return true;
    }
    return false;
  }

  async #tableHasIds(table: TableRef, name: string, scope: Scope): Promise<boolean> {
    const cte = cteNamed(table, scope);
    const node = cte?.value.query_node ?? table.subquery?.node;
    const outputs = node && (await this.outputs(node, cte?.scope ?? scope));
    const output = outputs?.find(
      (each, index) =>
        (table.column_name_alias?.[index] ?? cte?.value.aliases[index] ?? each.name).toLowerCase() === name,
    );
    return output?.isId ?? false;
  }

  async #areIds(choices: readonly Expression[], scope: Scope): Promise<boolean> {
    let found = false;
    for (const choice of choices) {
      const text = constantText(choice, this.#params);
      if (text === null || (text !== undefined && positionIn(text))) continue;
      if (!(await this.isId(choice, scope))) return false;
      found = true;
    }
    return found;
  }

  async #selected(node: SelectNode, scope: Scope): Promise<Output[] | undefined> {
    const items = node.select_list;
    const stars = items.filter((item) => item.class === "STAR");
    const names = expands(node) ? await this.#describe(node, scope) : undefined;
    if (expands(node) && !names) return undefined;
    const sourceOf = (name: string): Expression => {
      const isNamed = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
      const qualifier = stars.length === 1 && stars[0]?.relation_name ? [stars[0].relation_name] : [];
      const renamed = stars.flatMap((each) => each.rename_list ?? []).find(({ value }) => isNamed(value));
      return (
        items.find((item) => isNamed(outputName(item))) ??
        stars.flatMap((each) => each.replace_list ?? []).find(({ key }) => isNamed(key))?.value ??
        column(...qualifier, renamed?.key.column ?? name)
      );
    };
    const outputs: Output[] = [];
    for (const [index, name] of (names ?? items.map(outputName)).entries()) {
      const expression = (names ? undefined : items[index]) ?? sourceOf(name);
      const isId = name.toLowerCase() === MESSAGE_ID || (await this.isId(expression, scope));
      outputs.push({ name, expression, isId });
    }
    return outputs;
  }

  async #combined(node: QueryNode, scope: Scope): Promise<Output[] | undefined> {
    const parts: Output[][] = [];
    for (const child of node.left ? [node.left] : (node.children ?? [])) {
      const outputs = await this.outputs(child, scope);
      if (!outputs) return undefined;
      parts.push(outputs);
    }
    const byName = node.setop_type === "UNION_BY_NAME";
    const isNamed = (name: string) => (output: Output) => output.name.toLowerCase() === name.toLowerCase();
    const all = parts.flat();
    const first = byName ? all.filter(({ name }, index) => all.findIndex(isNamed(name)) === index) : parts[0];
    return first?.map(({ name }, index) => ({
      name,
      isId:
        name.toLowerCase() === MESSAGE_ID ||
        parts.every((part) => (byName ? part.find(isNamed(name)) : part[index])?.isId ?? byName),
    }));
  }

  /** The names of a query's columns, as DuckDB gives them. */
  names(node: QueryNode, outer: Scope): Promise<string[] | undefined> {
    return this.#describe(node, scopeOf(node, outer));
  }

  /** Asks DuckDB for the column names. `undefined` if the query cannot run alone, as when it uses an outer column. */
  async #describe(node: QueryNode, { ctes }: Scope): Promise<string[] | undefined> {
    const visible = new Map(ctes.map(({ key, value }) => [key.toLowerCase(), { key, value }]));
    const query = { ...node, modifiers: [], cte_map: { map: [...visible.values()] } };
    const from = { type: "SHOW_REF", alias: "", sample: null, table_name: "", show_type: "DESCRIBE", query };
    try {
      const rows = await runPiece(this.#session, { node: select([star()], from) }, this.#params);
      return rows.map(([name]) => String(name));
    } catch (error) {
      if (isPulsekitError(error, "INVALID_QUERY")) return undefined;
      throw error;
    }
  }

  #findNames(node: object): void {
    const names = isExpression(node)
      ? [
          node.alias,
          ...(node.rename_list ?? []).map(({ value }) => value),
          ...(node.replace_list ?? []).map(({ key }) => key),
        ]
      : isQueryNode(node)
        ? node.cte_map.map.flatMap(({ value }) => value.aliases)
        : [];
    const tables = isSelectNode(node) ? partsOf(node.from_table) : [];
    for (const name of [...names, ...tables.flatMap((table) => table.column_name_alias ?? [])])
      if (name) this.#given.add(name.toLowerCase());
    for (const child of childrenOf(node)) this.#findNames(child);
  }
}

/** The scope inside a query that is nested in `outer`. */
export function scopeOf(node: QueryNode, outer: Scope): Scope {
  let scope: Scope = { ctes: outer.ctes, outer };
  // The recursive part of a recursive CTE sees the columns of the first part.
  const self =
    node.cte_name && node.left
      ? [{ key: node.cte_name, value: { aliases: node.aliases ?? [], query_node: node.left } }]
      : [];
  for (const { key, value } of [...node.cte_map.map, ...self])
    scope = { ctes: [...scope.ctes, { key, value, scope }], outer };
  return isSelectNode(node) ? { ...scope, select: node } : scope;
}

/** Whether an item of the select list can give several columns. */
export function expands({ select_list: items }: SelectNode): boolean {
  return expressionsIn(items, "own").some((part) => part.class === "STAR" || functionOf(part) === "unnest");
}

export function cteNamed(table: TableRef, { ctes }: Scope): Scope["ctes"][number] | undefined {
  const [name, other] = table.type === "BASE_TABLE" ? (table.qualified_name?.path ?? []) : [];
  return other === undefined ? ctes.findLast(({ key }) => key.toLowerCase() === name?.toLowerCase()) : undefined;
}
