import { isDeepStrictEqual } from "node:util";
import type { Parameters } from "../parameters.ts";
import { argumentsOf, type Expression, functionOf, type Order } from "../plan/ast.ts";
import { constantId } from "../plan/id-ranges.ts";
import { ARG_AGGREGATE, type IdFinder, type Scope } from "./id-finder.ts";
import { ID_BOUND, ID_FUNCTION, ID_TEXT, ID_TEXTS } from "./spellings.ts";
import { become, call, calling, column, constant, passThrough, select, subquery } from "./syntax.ts";

const EQUALITY = /^COMPARE_(EQUAL|NOTEQUAL|IN|NOT_IN|DISTINCT_FROM|NOT_DISTINCT_FROM)$/;
const LIST_SEARCH = /^(contains|(list|array)_(contains|has|position|indexof))$/;
const PICKS_BY_RANK = /^(median|quantile|(quantile|percentile)_disc|mode)$/;
const COLLECTS = /^(list|array_agg|string_agg|group_concat|listagg)$/;

/** Rewrites the expressions that compare or order message ids, so that they use log order and accept any spelling. */
export class IdComparisons {
  readonly #finder: IdFinder;
  readonly #params: Parameters;

  constructor(finder: IdFinder, params: Parameters) {
    this.#finder = finder;
    this.#params = params;
  }

  /** Rewrites one expression in place, without visiting the expressions inside it. */
  async rewrite(expression: Expression, scope: Scope): Promise<void> {
    const { type, left, right, input, lower, upper, children, child, subquery: inner } = expression;
    if (inner && child) return this.#compareWithSubquery(expression, child, scope);
    if (type.startsWith("COMPARE_")) {
      const operands = children ?? [left, right, input, lower, upper].filter((operand) => operand !== undefined);
      return this.#compare(operands, EQUALITY.test(type), scope);
    }
    for (const order of expression.orders ?? []) await this.sortBy(order.expression, scope);
    await this.#takeReceiver(expression, scope);
    if (PICKS_BY_RANK.test(functionOf(expression))) return this.#pickByRank(expression, scope);
    await this.#orderArguments(expression, expression.order_bys?.orders ?? expression.arg_orders ?? [], scope);
    await this.#call(expression, scope);
  }

  /** Rewrites a sort key so that it sorts in log order, if it is an id or a row that contains an id. */
  async sortBy(expression: Expression, scope: Scope): Promise<void> {
    if (functionOf(expression) === ID_FUNCTION) return;
    if (await this.#finder.isId(expression, scope)) return passThrough(ID_FUNCTION, expression);
    if (/^(row|list_value|struct_pack)$/.test(functionOf(expression)))
      for (const member of argumentsOf(expression)) await this.sortBy(member, scope);
  }

  async #compare(operands: readonly Expression[], isEquality: boolean, scope: Scope): Promise<void> {
    if (operands.length > 0 && operands.every((operand) => functionOf(operand) === "row")) {
      const rows = operands.map(argumentsOf);
      for (const index of rows[0]?.keys() ?? [])
        await this.#compare(
          rows.flatMap((row) => row[index] ?? []),
          isEquality,
          scope,
        );
    } else if (await this.#finder.hasId(operands, scope)) {
      for (const operand of operands) this.#convert(operand, isEquality, scope);
    }
  }

  async #compareWithSubquery(expression: Expression, operand: Expression, scope: Scope): Promise<void> {
    const { subquery: inner, comparison_type = "" } = expression;
    if (!inner) return;
    const operands = functionOf(operand) === "row" ? argumentsOf(operand) : [operand];
    const outputs = await this.#finder.outputs(inner.node, scope);
    // A subquery of another width is an error, which DuckDB reports.
    if (outputs && outputs.length !== operands.length) return;
    const names = operands.map((_, index) => `c${index}`);
    const items = names.map((name) => column(name));
    let isChanged = false;
    for (const [index, member] of operands.entries()) {
      if (!outputs?.[index]?.isId && !(await this.#finder.hasId([member], scope))) continue;
      for (const side of [member, items[index]]) if (side) this.#convert(side, EQUALITY.test(comparison_type), scope);
      isChanged = true;
    }
    if (isChanged) Object.assign(inner, { node: select(items, subquery(inner.node, "compared", names)) });
  }

  /** Turns `id.max()` into `max(id)`. */
  async #takeReceiver(expression: Expression, scope: Scope): Promise<void> {
    const path = expression.class === "FUNCTION" ? (expression.qualified_name?.path?.slice(0, -1) ?? []) : [];
    if (path.length === 0 || !(await this.#finder.isId(column(...path), scope))) return;
    if (expression.arguments?.some(({ name }) => name)) return;
    const values = [column(...path), ...argumentsOf(expression)];
    Object.assign(expression, { schema: "", catalog: "" }, calling(functionOf(expression), values));
  }

  /**
   * Rewrites `median`, `mode` and the like, which return one of the values that they sort. With WITHIN GROUP, those
   * values are named in the ORDER BY.
   */
  async #pickByRank(expression: Expression, scope: Scope): Promise<void> {
    const values = argumentsOf(expression);
    const orders = expression.order_bys?.orders ?? [];
    const isWithinGroup = values.length < (/^(median|mode)$/.test(functionOf(expression)) ? 1 : 2);
    const sorted = (isWithinGroup ? orders[0]?.expression : undefined) ?? values[0];
    if (!sorted || functionOf(sorted) === ID_FUNCTION || !(await this.#finder.isId(sorted, scope))) return;
    passThrough(ID_FUNCTION, sorted);
    passThrough(values.some((value) => functionOf(value) === "list_value") ? ID_TEXTS : ID_TEXT, expression);
  }

  async #call(expression: Expression, scope: Scope): Promise<void> {
    const name = functionOf(expression);
    const values = argumentsOf(expression);
    const [first, second] = values;
    if (!first) return;
    if (name === "min" || name === "max") {
      const sortable = structuredClone(first);
      await this.sortBy(sortable, scope);
      if (isDeepStrictEqual(sortable, first)) return;
      Object.assign(expression, calling(`arg_${name}`, [first, sortable, ...values.slice(1)]));
    } else if (ARG_AGGREGATE.test(name) && second) {
      await this.sortBy(second, scope);
    } else if ((name === "greatest" || name === "least") && (await this.#finder.hasId(values, scope))) {
      for (const value of values) this.#convert(value, false, scope);
      passThrough(ID_TEXT, expression);
    } else if (name === "nullif" && second && (await this.#finder.isId(first, scope))) {
      passThrough(ID_TEXT, second);
    } else if (LIST_SEARCH.test(name) && second) {
      if (functionOf(first) === "list_value") await this.#compare([second, ...argumentsOf(first)], true, scope);
      else if (first.class !== "PARAMETER" && (await this.#finder.isId(second, scope))) passThrough(ID_TEXTS, first);
    }
  }

  async #orderArguments(expression: Expression, orders: readonly Order[], scope: Scope): Promise<void> {
    if (!expression.distinct) {
      for (const order of orders) await this.sortBy(order.expression, scope);
      return;
    }
    // A DISTINCT aggregate can be ordered only by its arguments. So collect the ids in their sortable form, and convert
    // them back afterwards.
    const name = functionOf(expression);
    const [first, separator = constant("STRING", ",")] = argumentsOf(expression);
    if (!first || !orders[0] || !(await this.#finder.isId(orders[0].expression, scope))) return;
    if (!COLLECTS.test(name)) {
      Object.assign(expression, { distinct: !/^(first|last|any_value|arbitrary)$/.test(name) });
      return expression.distinct ? undefined : this.#orderArguments(expression, orders, scope);
    }
    for (const order of orders) await this.sortBy(order.expression, scope);
    const list = call(ID_TEXTS, { ...expression, ...calling("list", [call(ID_FUNCTION, first)]) });
    const joins = name !== "list" && name !== "array_agg";
    become(expression, {
      ...(joins ? call("list_aggr", list, constant("STRING", "string_agg"), separator) : list),
      alias: expression.alias,
    });
  }

  /**
   * Converts an operand for comparison. Equality needs only the same spelling, so a topic's own column stays as it is.
   */
  #convert(operand: Expression, isEquality: boolean, scope: Scope): void {
    // Throws for a constant that is not a message id.
    constantId(operand, this.#params);
    if (!isEquality && functionOf(operand) === ID_FUNCTION) return;
    if (!isEquality) passThrough(ID_BOUND, operand);
    else if (!this.#finder.isTopicColumn(operand, scope)) passThrough(ID_TEXT, operand);
  }
}
