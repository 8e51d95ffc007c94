import { isDeepStrictEqual } from "node:util";
import { isDate } from "node:util/types";
import { partOf } from "@pulsekit/support";
import { MAX_NESTING } from "../envelope/limits.ts";

export type Fields = Record<string, unknown>;

/** Whether an object is described by its own fields, unlike an array, a Date or a Map. */
export function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]";
}

/** Whether the value is a plain object, not an instance of a class. */
export function isPlain(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  // Another realm, such as Jest's, has an Object.prototype of its own.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether the value survives a round trip through JSON unchanged, apart from fields that are undefined. */
export function isJson(value: unknown, depth = 0): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return typeof value === "string" || typeof value === "boolean";
  if (value === null) return true;
  if (depth > MAX_NESTING) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!isJson(item, depth + 1)) return false;
    return true;
  }
  if (!isPlain(value)) return false;
  for (const key in value) {
    const field = value[key];
    if (field !== undefined && !isJson(field, depth + 1)) return false;
  }
  return true;
}

/** What a receiver would parse. A bigint becomes its digits as a string, since MSB's peers would round a number. */
export function throughJson(value: unknown): unknown {
  const text: string | undefined = JSON.stringify(value, (_key, part: unknown) =>
    typeof part === "bigint" ? String(part) : part,
  );
  return text === undefined ? undefined : JSON.parse(text);
}

/**
 * The path to the first part in which `other` differs from `value`. `again` is a second result of whatever produced
 * `value`. A part in which `again` and `value` differ, such as a random default, cannot be compared and is skipped.
 */
export function findDifference(value: unknown, other: unknown, again: unknown = value): string[] | undefined {
  if (value === other) return undefined;
  const areLists = Array.isArray(value) && Array.isArray(other) && value.length === other.length;
  if (!areLists && !(hasFields(value) && hasFields(other)))
    return isSame(value, other) || !isSame(value, again) ? undefined : [];
  for (const key of new Set([...Object.keys(value), ...Object.keys(other)])) {
    const path = findDifference(partOf(value, key), partOf(other, key), partOf(again, key));
    if (path !== undefined) return [key, ...path];
  }
  return undefined;
}

function isSame(first: unknown, second: unknown): boolean {
  if (!isDate(first) || !isDate(second)) return isDeepStrictEqual(first, second);
  // A subclass, such as PreciseDate, may hold more than its time.
  return first.getTime() === second.getTime() && isDeepStrictEqual(Object.entries(first), Object.entries(second));
}
