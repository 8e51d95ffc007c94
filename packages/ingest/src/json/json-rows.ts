import { describeError } from "@pulsekit/contracts";
import { IngestError, type IngestErrorDetails, quoted } from "../error.ts";
import { mapBatches } from "../map-batches.ts";
import { matchName, unknownName } from "../names.ts";
import type { PickedRow, ReadPlan } from "../read-plan.ts";
import type { Row } from "../types.ts";
import { compactJson, parseKeepingDigits } from "./json-text.ts";

/** Matches JSON in which a number may be written differently from how JavaScript prints it. */
const UNUSUAL_NUMBER = /\d[.eE]|-0/;

interface ParsedRow {
  readonly parsed: unknown;
  readonly json: string;
}

/**
 * Checks rows of JSON text, removes their whitespace and finds their keys. The first row must have the member that
 * `key` names.
 */
export function jsonRows(
  texts: AsyncIterable<readonly Row[]>,
  { key: keyName, picks }: ReadPlan,
): AsyncGenerator<PickedRow[]> {
  let isFirst = true;
  return mapBatches(texts, ({ value: text, line }): PickedRow => {
    // Joining files leaves byte-order marks at the start of lines.
    const json = text.trim();
    const row = { parsed: parse(json, line), json };
    const key = keyName === undefined ? undefined : textAt(row, keyName, { line, option: "key" });
    if (isFirst && keyName !== undefined && key === undefined)
      throw unknownName(keyName, Object.keys(membersOf(row.parsed)), { line, option: "key" });
    isFirst = false;
    const result = { value: compactJson(json), key: key || undefined, line };
    return picks ? { ...result, picked: picks.map(({ name, option }) => textAt(row, name, { line, option })) } : result;
  });
}

function parse(json: string, line: number): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    // The reason may quote several lines of the row.
    const reason = describeError(cause).replace(/\s+/g, " ");
    throw new IngestError("BAD_JSON", `the row that starts here is not JSON: ${reason}`, { line, cause });
  }
}

/** The value at a path, as it is written. */
function textAt({ parsed, json }: ParsedRow, path: string, details: IngestErrorDetails): string | null | undefined {
  const value = valueAt(parsed, path, details);
  if (value === undefined || value === null || typeof value === "string") return value;
  if (typeof value === "boolean" || (Number.isSafeInteger(value) && !UNUSUAL_NUMBER.test(json)))
    return JSON.stringify(value);
  if (typeof value === "number") return valueAt(parseKeepingDigits(json), path, details) as string;
  const role = details.option === "key" ? "a key" : "taken as text";
  throw new IngestError("BAD_JSON", `${quoted(path)} holds an object or an array, which cannot be ${role}`, details);
}

/** The value at a path. A member that is literally named `a.b` takes precedence over `b` inside `a`. */
function valueAt(value: unknown, path: string, details: IngestErrorDetails): unknown {
  const members = typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
  const find = (wanted: string): string | undefined => {
    if (Array.isArray(value)) return /^\d+$/.test(wanted) ? wanted : undefined;
    return Object.hasOwn(members, wanted) ? wanted : matchName(wanted, Object.keys(members), details);
  };
  const whole = find(path);
  if (whole !== undefined) return members[whole];
  for (let dot = path.indexOf("."); dot > 0; dot = path.indexOf(".", dot + 1)) {
    const name = find(path.slice(0, dot));
    if (name !== undefined) return members[name] === null ? null : valueAt(members[name], path.slice(dot + 1), details);
  }
  return undefined;
}

function membersOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}
