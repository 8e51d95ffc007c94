import { detach } from "../codec.ts";
import type { JsonDates } from "../json-dates.ts";
import { isObject, setField } from "../shape.ts";
import { branchesForJson, fieldIn, fitsValue, fullest, isNumberName } from "./fits.ts";
import { ANY, type Form, type ObjectForm, restFor, type UnionForm } from "./form.ts";

/**
 * Makes the validator's input from parsed JSON: restores the types that JSON lacks, and drops
 * undeclared fields. What does not fit stays as it is, for the validator to refuse in its own words.
 */
export function revive(form: Form, json: unknown, dates: JsonDates): unknown {
  if (json == null) return json;
  switch (form.kind) {
    case "double":
      return isNumberName(json) || (typeof json === "bigint" && isDouble(json)) ? Number(json) : json;
    case "bigint":
      return Number.isSafeInteger(json) ? BigInt(json as number) : json;
    case "date":
      return dates.revive(json, form.perMs);
    case "bytes": {
      const bytes = typeof json === "string" ? Buffer.from(json, "base64") : undefined;
      if (!bytes || bytes.toString("base64") !== json) return json;
      return form.plain ? new Uint8Array(bytes) : detach(bytes);
    }
    case "array":
    case "set": {
      if (!Array.isArray(json)) return json;
      const items = json.map((item, index) => revive(form.first[index] ?? form.rest ?? ANY, item, dates));
      return form.kind === "set" ? new Set(items) : items;
    }
    case "object":
      return isObject(json) ? reviveObject(form, json, dates) : json;
    case "map":
      return isObject(json) ? new Map(Object.entries(reviveObject(form, json, dates))) : json;
    case "nullable":
      return revive(form.inner, json, dates);
    case "union":
      return reviveUnion(form, json, dates);
    case "lazy":
      return revive(form.get(), json, dates);
    default:
      return json;
  }
}

/** Whether these digits are how some writer spells a number. Any others would be rounded. */
function isDouble(digits: bigint): boolean {
  const number = Number(digits);
  return Number.isFinite(number) && (BigInt(number) === digits || String(number) === String(digits));
}

function reviveObject(form: ObjectForm, json: Record<string, unknown>, dates: JsonDates): Record<string, unknown> {
  const object: Record<string, unknown> = {};
  for (const [name, field] of form.fields) {
    let item = fieldIn(json, name);
    // Python writes null for a field that it has no value for, and Java leaves out one that is null.
    if (item === null && !fitsValue(field.form, null) && (field.optional || fitsValue(field.form, undefined))) {
      item = undefined;
    }
    item = item === undefined ? field.assume?.() : revive(field.form, item, dates);
    if (item !== undefined) setField(object, name, item);
    else if (field.optional) continue;
    else if (fitsValue(field.form, undefined)) setField(object, name, undefined);
    else if (fitsValue(field.form, null)) setField(object, name, null);
  }
  if (form.rest.length === 0) return object;
  for (const key of Object.keys(json)) {
    const rest = form.fields.has(key) ? undefined : restFor(form, key);
    if (rest) setField(object, key, revive(rest, json[key], dates));
  }
  return object;
}

function reviveUnion(union: UnionForm, json: unknown, dates: JsonDates): unknown {
  const branches = branchesForJson(union, json);
  const accepted: unknown[] = [];
  for (const { form, accepts } of branches) {
    const value = revive(form, json, dates);
    if (branches.length === 1) return value;
    if (!(accepts?.(value) ?? fitsValue(form, value))) continue;
    if (!union.unordered) return value;
    accepted.push(value);
  }
  return fullest(accepted) ?? accepted[0] ?? json;
}
