import type { Parameters } from "../parameters.ts";
import { argumentsOf, type Expression, functionOf } from "./ast.ts";
import { boundsOf, type ColumnTest, constantText, membership } from "./bounds.ts";

/** A condition's value for a key, with `null` for SQL's NULL. */
export type KeyTest = (key: string | undefined) => boolean | null;

type TextTest = (key: string) => boolean;

const startsWith =
  (text: string): TextTest =>
  (key) =>
    key.startsWith(text);
const endsWith =
  (text: string): TextTest =>
  (key) =>
    key.endsWith(text);
const TEXT_FUNCTIONS = new Map<string, (text: string) => TextTest>([
  ["~~", like],
  ["!~~", (pattern) => negated(like(pattern))],
  ["^@", startsWith],
  ["starts_with", startsWith],
  ["prefix", startsWith],
  ["ends_with", endsWith],
  ["suffix", endsWith],
  ["contains", (text) => (key) => key.includes(text)],
]);

/** A condition that compares the key with constant text, as a function. Anything else gives `undefined`. */
export function keyTestOf(condition: Expression, isKey: ColumnTest, params: Parameters): KeyTest | undefined {
  const { type, children = [] } = condition;
  if (condition.class === "CONJUNCTION" || type === "OPERATOR_NOT") {
    const tests = children.map((child) => keyTestOf(child, isKey, params));
    if (!tests.every((test) => test !== undefined)) return undefined;
    const decisive = type === "CONJUNCTION_OR";
    return (key) => {
      const values = tests.map((test) => test(key));
      const value = values.includes(decisive) ? decisive : values.includes(null) ? null : !decisive;
      return type === "OPERATOR_NOT" && value !== null ? !value : value;
    };
  }
  if (type === "OPERATOR_IS_NULL" && isKey(children[0])) return (key) => key === undefined;
  if (type === "OPERATOR_IS_NOT_NULL" && isKey(children[0])) return (key) => key !== undefined;
  const test = textTestOf(condition, isKey, (expression) => {
    const text = expression && constantText(expression, params);
    // A lone surrogate reaches DuckDB as a different character.
    return typeof text === "string" && !/\p{Surrogate}/u.test(text) ? text : undefined;
  });
  return test && ((key) => (key === undefined ? null : test(key)));
}

function textTestOf(
  condition: Expression,
  isKey: ColumnTest,
  textOf: (expression: Expression | undefined) => string | undefined,
): TextTest | undefined {
  const { type, left, right } = condition;
  if (type === "COMPARE_EQUAL" || type === "COMPARE_NOTEQUAL") {
    const text = textOf(isKey(left) ? right : isKey(right) ? left : undefined);
    return text === undefined ? undefined : (key) => (key === text) === (type === "COMPARE_EQUAL");
  }
  const [column, ...members] = membership(condition) ?? [];
  if (isKey(column)) {
    const texts = new Set(members.map(textOf));
    return texts.has(undefined) ? undefined : (key) => texts.has(key);
  }
  const [first, second, third] = argumentsOf(condition);
  if (isKey(first) && !third) {
    const text = textOf(second);
    return text === undefined ? undefined : TEXT_FUNCTIONS.get(functionOf(condition))?.(text);
  }
  const tests: TextTest[] = [];
  for (const { side, value, inclusive } of boundsOf(condition, isKey)) {
    const text = textOf(value);
    // JavaScript orders by UTF-16 and DuckDB by UTF-8. They agree as long as one side stays below the surrogates.
    if (text === undefined || /[\ud800-\uffff]/.test(text)) return undefined;
    tests.push((key) => (key === text ? inclusive : key > text === (side === "from")));
  }
  return tests.length > 0 ? (key) => tests.every((test) => test(key)) : undefined;
}

/**
 * Searches for each piece between `%` signs separately, because one regular expression with many wildcards can take
 * very long to fail.
 */
function like(pattern: string): TextTest {
  const sources = pattern
    .split("%")
    .map((piece) => piece.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("_", "."));
  const pieces = sources.map(
    (source, index) =>
      new RegExp(`${index === 0 ? "^" : ""}${source}${index === sources.length - 1 ? "$" : ""}`, "gsu"),
  );
  return (key) => {
    let offset = 0;
    for (const piece of pieces) {
      piece.lastIndex = offset;
      if (!piece.test(key)) return false;
      offset = piece.lastIndex;
    }
    return true;
  };
}

function negated(test: TextTest): TextTest {
  return (key) => !test(key);
}
