import { describeError } from "@pulsekit/contracts";
import { IngestError, quoted } from "../error.ts";
import { mapBatches } from "../map-batches.ts";
import { matchName, unknownName } from "../names.ts";
import type { Row } from "../types.ts";
import { compactJson, parseKeepingDigits } from "./json-text.ts";

/** Checks and compacts rows of JSON text, and finds their keys. The first row must have the key's member. */
export function jsonRows(texts: AsyncIterable<readonly Row[]>, keyName: string | undefined): AsyncGenerator<Row[]> {
  let isFirst = true;
  return mapBatches(texts, ({ value: text, line }) => {
    // Joining files leaves byte-order marks at the start of lines.
    const json = text.trim();
    const parsed = parse(json, line);
    const key = keyName === undefined ? undefined : keyOf({ parsed, json, line }, keyName, isFirst);
    isFirst = false;
    return { value: compactJson(json), key, line };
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

function keyOf(
  row: { parsed: unknown; json: string; line: number },
  wanted: string,
  isRequired: boolean,
): string | undefined {
  const details = { line: row.line, option: "key" } as const;
  const members = membersOf(row.parsed);
  const name = Object.hasOwn(members, wanted) ? wanted : matchName(wanted, Object.keys(members), details);
  if (name === undefined) {
    if (isRequired) throw unknownName(wanted, Object.keys(members), details);
    return undefined;
  }
  const key = members[name];
  if (key === null || key === "") return undefined;
  if (typeof key === "string") return key;
  if (typeof key === "boolean" || Number.isSafeInteger(key)) return JSON.stringify(key);
  if (typeof key === "number") return String(membersOf(parseKeepingDigits(row.json))[name]);
  throw new IngestError("BAD_JSON", `${quoted(name)} holds an object or an array, which cannot be a key`, details);
}

function membersOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}
