import { type Parameters, parameter } from "../parameters.ts";
import type { Expression } from "./ast.ts";

/** One end of the values that a comparison lets through. */
export interface Bound {
  readonly side: "from" | "to";
  readonly value: Expression;
  readonly inclusive: boolean;
}

export type ColumnTest = (expression: Expression | undefined) => boolean;

/** Reads `=`, `<`, `BETWEEN` and the like on a column. Anything else has no bounds. */
export function boundsOf({ type, left, right, input, lower, upper }: Expression, isColumn: ColumnTest): Bound[] {
  const both = (from: Expression, to: Expression): Bound[] => [
    { side: "from", value: from, inclusive: true },
    { side: "to", value: to, inclusive: true },
  ];
  if (type === "COMPARE_BETWEEN") return lower && upper && isColumn(input) ? both(lower, upper) : [];
  const value = isColumn(left) ? right : isColumn(right) ? left : undefined;
  if (!value) return [];
  if (type === "COMPARE_EQUAL") return both(value, value);
  const [, direction, orEqual] = /^COMPARE_(GREATER|LESS)THAN(OREQUALTO)?$/.exec(type) ?? [];
  if (!direction) return [];
  const side = (direction === "GREATER") === (value === right) ? "from" : "to";
  return [{ side, value, inclusive: orEqual !== undefined }];
}

/** The text of a string literal or parameter, `null` for NULL, and `undefined` for anything else. */
export function constantText(expression: Expression, params: Parameters): string | null | undefined {
  const { literal, identifier, child, type_expr } = expression;
  if (child && type_expr?.type_name.toUpperCase() === "VARCHAR") return constantText(child, params);
  if (literal) return literal.kind === "STRING" ? literal.text : literal.kind === "NULL_LITERAL" ? null : undefined;
  const value = identifier === undefined ? undefined : parameter(params, identifier);
  return typeof value === "string" || value === null ? value : undefined;
}

/** The column and the members of `column IN (a, b)` and of `column IN [a, b]`. */
export function membership(condition: Expression): [Expression, ...Expression[]] | undefined {
  const [first, ...members] = condition.children ?? [];
  if (condition.type === "COMPARE_IN" && first) return [first, ...members];
  const [list, member] = condition.arguments?.map(({ expression }) => expression) ?? [];
  if (condition.function_name !== "contains" || list?.function_name !== "list_value" || !member) return undefined;
  return [member, ...(list.arguments?.map(({ expression }) => expression) ?? [])];
}
