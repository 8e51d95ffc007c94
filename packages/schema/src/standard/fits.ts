import { isDeepStrictEqual } from "node:util";
import { isDate, isMap, isSet, isUint8Array } from "node:util/types";
import { dateFromText, isNumberName } from "@pulsekit/support";
import { isObject } from "../shape.ts";
import { type Branch, type Form, type ObjectForm, restFor, type UnionForm } from "./form.ts";

// The checks here look only at a value's outline: its type, its required keys and its literal fields. That chooses the
// branch of most unions without running the validators of the branches.

/** Whether the application's value has the outline of this form. */
export function fitsValue(form: Form, value: unknown): boolean {
  return ("coerce" in form && form.coerce !== undefined && value != null) || isOfType(form, value);
}

/** Like `fitsValue`, but ignores the form's own `coerce`. */
export function isOfType(form: Form, value: unknown): boolean {
  switch (form.kind) {
    case "any":
      return true;
    case "string":
    case "boolean":
    case "bigint":
      return typeof value === form.kind;
    case "double":
      return typeof value === "number";
    case "int":
    case "long":
      return Number.isSafeInteger(value);
    case "date":
      return typeof value === "object" && isDate(value);
    case "bytes":
      return isUint8Array(value);
    case "literal":
      return form.values.has(value);
    case "array":
      return Array.isArray(value);
    case "set":
      return isSet(value);
    case "map":
      return isMap(value);
    case "object":
      return hasFields(value) && hasOutline(form, value);
    case "nullable":
      return (
        (value === null ? form.takesNull : value === undefined && form.takesUndefined) || fitsValue(form.inner, value)
      );
    case "union":
      return form.branches.some((branch) => fitsValue(branch.form, value));
    case "lazy":
      return fitsValue(form.get(), value);
  }
}

/** A Map or a Date keeps its contents elsewhere, and would pass for an empty object. */
export function hasFields(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return (
    Object.getPrototypeOf(value) === Object.prototype || Object.prototype.toString.call(value) === "[object Object]"
  );
}

/** A field's value. It may come from a class's getter, but not from what every object inherits. */
export function fieldIn(object: Record<string, unknown>, name: string): unknown {
  const value = object[name];
  const isInherited = (typeof value === "function" || name === "__proto__") && !Object.hasOwn(object, name);
  return isInherited ? undefined : value;
}

function hasOutline({ fields }: ObjectForm, object: Record<string, unknown>): boolean {
  for (const [name, { form, optional }] of fields) {
    if (optional) continue;
    const value = fieldIn(object, name);
    if (form.kind === "literal" && !form.values.has(value)) return false;
    if (value === undefined && !fitsValue(form, undefined) && !fitsValue(form, null)) return false;
  }
  return true;
}

const NO = 0;
/** The rank of JSON that another client, or another version of the schema, may have written for this form. */
const PERHAPS = 1;
const YES = 2;
/** The rank of text that looks like a date, which is rarely meant as a plain string. */
const SURELY = 3;

/** The branches that may have been written as this JSON, the likeliest first. */
export function branchesForJson({ branches }: UnionForm, json: unknown): Branch[] {
  const found: [Branch, number][] = [];
  for (const branch of branches) {
    const rank = rankJson(branch.form, json);
    if (rank !== NO) found.push([branch, rank]);
  }
  return found.sort((a, b) => b[1] - a[1]).map(([branch]) => branch);
}

function rankJson(form: Form, json: unknown): number {
  switch (form.kind) {
    case "double":
      if (typeof json === "number") return YES;
      return typeof json === "bigint" || isNumberName(json) ? PERHAPS : NO;
    case "bigint":
      return typeof json === "bigint" || Number.isSafeInteger(json) ? YES : NO;
    case "date":
      if (typeof json === "string") return dateFromText(json) ? SURELY : NO;
      return typeof json === "number" ? PERHAPS : NO;
    case "bytes":
      return typeof json === "string" ? YES : NO;
    case "set":
      return Array.isArray(json) ? YES : NO;
    case "map":
    case "object":
      if (!isObject(json) || !hasOutline(form, json)) return NO;
      return Object.keys(json).every((key) => form.fields.has(key) || restFor(form, key)) ? YES : PERHAPS;
    case "nullable":
      return json === null && form.takesNull ? YES : rankJson(form.inner, json);
    case "union":
      return Math.max(NO, ...form.branches.map((branch) => rankJson(branch.form, json)));
    case "lazy":
      return rankJson(form.get(), json);
    default:
      return isOfType(form, json) ? YES : NO;
  }
}

/**
 * Each candidate is what one branch keeps of the same value. Returns the candidate that has all the parts of the
 * others, if there is one.
 */
export function fullest(candidates: readonly unknown[]): unknown {
  return candidates.find((candidate) => candidates.every((other) => covers(candidate, other)));
}

function covers(whole: unknown, part: unknown): boolean {
  if (whole === part) return true;
  if (Array.isArray(whole) && Array.isArray(part)) return part.every((item, index) => covers(whole[index], item));
  if (!hasFields(whole) || !hasFields(part)) return isDeepStrictEqual(whole, part);
  return Object.keys(part).every((key) => covers(fieldIn(whole, key), part[key]) || part[key] === undefined);
}
