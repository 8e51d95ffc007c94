import { type MaybeAsync, partOf } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { MAX_NESTING } from "../envelope/limits.ts";
import { type Fields, findDifference, hasFields, isPlain } from "./json-values.ts";

/** For each object of an input, the keys that the validator read. */
type Reads = Map<object, Set<string>>;

/**
 * The input without the fields that the validator drops, such as the password in a database row. If they were sent, a
 * receiver that does not run the validator, such as an HTTP client, would see them.
 */
export function withoutUndeclared(schema: StandardSchemaV1, input: unknown, output: unknown): MaybeAsync<unknown> {
  return mayHaveExtra(input, output, 0) ? leaveOutUnread(schema, input, output) : input;
}

/**
 * A field that is missing from the output may have been used by a transform. So a field is left out only if the
 * validator never reads it.
 */
async function leaveOutUnread(schema: StandardSchemaV1, input: unknown, output: unknown): Promise<unknown> {
  // A transform may throw when it gets a proxy or a copy instead of the user's own object.
  const run = async (value: unknown): Promise<StandardSchemaV1.Result<unknown>> => {
    try {
      return await schema["~standard"].validate(value);
    } catch {
      return { issues: [] };
    }
  };
  const reads: Reads = new Map();
  if ((await run(watched(input, reads))).issues) return input;
  const bare = onlyRead(input, output, reads, 0);
  const result = await run(bare);
  if (result.issues) return input;
  if (findDifference(output, result.value) === undefined) return bare;
  const again = await run(input);
  return !again.issues && findDifference(output, result.value, again.value) === undefined ? bare : input;
}

function mayHaveExtra(input: unknown, output: unknown, depth: number): boolean {
  if (input === output || typeof input !== "object" || depth > MAX_NESTING) return false;
  if (Array.isArray(input)) return input.some((item, at) => mayHaveExtra(item, itemOf(output, at), depth + 1));
  if (!hasFields(input)) return false;
  // An instance of a class may have getters, which JSON would not see.
  if (!isPlain(input)) return true;
  for (const key in input) {
    const part = partOf(output, key);
    if (part === undefined ? input[key] !== undefined : mayHaveExtra(input[key], part, depth + 1)) return true;
  }
  return false;
}

function watched(input: unknown, reads: Reads): unknown {
  if (Array.isArray(input)) return input.map((item) => watched(item, reads));
  if (!hasFields(input)) return input;
  // The target is a copy, since a proxy of a frozen object must give the very values that it holds.
  return new Proxy(Object.setPrototypeOf({ ...input }, Object.getPrototypeOf(input) as object | null) as Fields, {
    get(_copy, key) {
      const part: unknown = Reflect.get(input, key);
      if (typeof key === "symbol" || typeof part === "function") return part;
      reads.set(input, (reads.get(input) ?? new Set<string>()).add(key));
      return watched(part, reads);
    },
  });
}

function onlyRead(input: unknown, output: unknown, reads: Reads, depth: number): unknown {
  if (input === output || depth > MAX_NESTING) return input;
  if (Array.isArray(input)) return input.map((item, at) => onlyRead(item, itemOf(output, at), reads, depth + 1));
  if (!hasFields(input)) return input;
  const read = reads.get(input);
  // A value that the validator used as a whole, such as a decimal object, is kept unchanged.
  if (!isPlain(output) && (read === undefined || typeof input.toJSON === "function")) return input;
  const isKept = (key: string): boolean =>
    key in input && (read?.has(key) === true || partOf(output, key) !== undefined);
  const keys = [...new Set([...Object.keys(input), ...(read ?? [])])].filter(isKept);
  return Object.fromEntries(keys.map((key) => [key, onlyRead(input[key], partOf(output, key), reads, depth + 1)]));
}

function itemOf(list: unknown, index: number): unknown {
  return Array.isArray(list) ? list[index] : undefined;
}
