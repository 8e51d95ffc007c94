import { PulsekitError } from "@pulsekit/contracts";
import { compareEntries } from "@pulsekit/messageid";
import { ID_FUNCTION, type LogPosition, NOT_AN_ID, positionIn } from "../ids/spellings.ts";
import type { Parameters } from "../parameters.ts";
import type { IdRange } from "../read/narrowing.ts";
import { argumentsOf, type Expression, functionOf } from "./ast.ts";
import { boundsOf, type ColumnTest, constantText, membership } from "./bounds.ts";

const BEFORE_ALL: LogPosition = { ledgerId: -1n, entryId: -1n, batchIndex: 0 };
const MAX_QUOTED_LENGTH = 100;

/** Exactly the ids that meet a condition, or `undefined` if it does anything but compare the id with constants. */
export function idRangesOf(condition: Expression, isColumn: ColumnTest, params: Parameters): IdRange[] | undefined {
  const isId: ColumnTest = (expression) => expression !== undefined && isColumn(withoutIdFunction(expression));
  if (condition.class === "CONJUNCTION") {
    const parts = (condition.children ?? []).map((child) => idRangesOf(child, isColumn, params));
    if (!parts.every((part) => part !== undefined)) return undefined;
    return condition.type === "CONJUNCTION_OR" ? unite(parts.flat()) : parts.reduce(intersect);
  }
  const [column, ...members] = membership(condition) ?? [];
  if (isId(column)) {
    const ids = members.map((member) => constantId(member, params));
    return ids.includes(undefined) ? undefined : unite(ids.flatMap((id) => (id ? [{ from: id, to: id }] : [])));
  }
  let ranges: IdRange[] | undefined;
  for (const { side, value, inclusive } of boundsOf(condition, isId)) {
    const id = constantId(value, params);
    if (id === undefined) return undefined;
    const step = inclusive ? 0 : side === "from" ? 1 : -1;
    ranges = intersect(ranges ?? [{}], id ? [{ [side]: { ...id, batchIndex: id.batchIndex + step } }] : []);
  }
  return ranges;
}

/**
 * The id in a literal or a parameter, `null` for NULL, and `undefined` for anything else. Throws for text that is not a
 * message id.
 */
export function constantId(expression: Expression, params: Parameters): LogPosition | null | undefined {
  const text = constantText(withoutIdFunction(expression), params);
  if (typeof text !== "string") return text;
  const position = text === "" ? BEFORE_ALL : positionIn(text);
  if (position) return position;
  throw new PulsekitError(
    "INVALID_QUERY",
    `${JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH))} ${NOT_AN_ID}. To match part of an id's text, use LIKE.`,
  );
}

/** Unwraps `message_id(x)` to `x`. The two behave the same in a comparison with an id. */
export function withoutIdFunction(expression: Expression): Expression {
  const [only, other] = functionOf(expression) === ID_FUNCTION ? argumentsOf(expression) : [];
  return only && !other ? only : expression;
}

export function intersect(a: readonly IdRange[], b: readonly IdRange[]): IdRange[] {
  const shared: IdRange[] = [];
  for (let [i, j] = [0, 0]; ; ) {
    const [left, right] = [a[i], b[j]];
    if (!left || !right) return shared;
    const leftEndsFirst = compare(left.to, right.to, 1) < 0;
    const from = compare(left.from, right.from, -1) > 0 ? left.from : right.from;
    const to = leftEndsFirst ? left.to : right.to;
    if (!from || !to || compare(from, to, 0) <= 0) shared.push({ from, to });
    if (leftEndsFirst) i++;
    else j++;
  }
}

function unite(ranges: readonly IdRange[]): IdRange[] {
  const united: IdRange[] = [];
  for (const range of ranges.toSorted((a, b) => compare(a.from, b.from, -1))) {
    const last = united.at(-1);
    if (!last || (last.to && range.from && compare(last.to, range.from, 0) < 0)) united.push(range);
    else if (compare(range.to, last.to, 1) > 0) united[united.length - 1] = { from: last.from, to: range.to };
  }
  return united;
}

/** An open end lies before every position if `open` is -1, and after if it is 1. */
function compare(a: LogPosition | undefined, b: LogPosition | undefined, open: number): number {
  if (a && b) return compareEntries(a, b) || a.batchIndex - b.batchIndex;
  return (a ? 0 : open) - (b ? 0 : open);
}
