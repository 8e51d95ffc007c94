import { isNumberName } from "@pulsekit/support";
import { detach } from "../codec.ts";
import type { DateUnit, JsonDates } from "../json-dates.ts";
import { isObject, meaningOfShape, type Shape, setField } from "../shape.ts";
import { branchesForJson, fieldIn, fitsValue, fullest } from "./fits.ts";
import { ANY, type Form, type ObjectForm, restFor, type UnionForm } from "./form.ts";

/**
 * Makes the validator's input from parsed JSON. It restores the types that JSON lacks, and drops undeclared fields. A
 * part that does not fit is left unchanged, so that the validator refuses it with its own message. `declared` is the
 * matching part of the user's own definition, if there is one. It gives the unit of a date that is written as an
 * integer.
 */
export function revive(form: Form, json: unknown, dates: JsonDates, declared: Shape | undefined): unknown {
  if (json == null) return json;
  switch (form.kind) {
    case "double":
      return isNumberName(json) || (typeof json === "bigint" && isDouble(json)) ? Number(json) : json;
    case "bigint":
      return Number.isSafeInteger(json) ? BigInt(json as number) : json;
    case "date":
      return dates.revive(json, unitOf(declared));
    case "bytes": {
      const bytes = typeof json === "string" ? Buffer.from(json, "base64") : undefined;
      if (!bytes || bytes.toString("base64") !== json) return json;
      return form.plain ? new Uint8Array(bytes) : detach(bytes);
    }
    case "array":
    case "set": {
      if (!Array.isArray(json)) return json;
      const inner = partOf(declared, undefined);
      const items = json.map((item, index) => revive(form.first[index] ?? form.rest ?? ANY, item, dates, inner));
      return form.kind === "set" ? new Set(items) : items;
    }
    case "object":
      return isObject(json) ? reviveObject(form, json, dates, declared) : json;
    case "map":
      return isObject(json) ? new Map(Object.entries(reviveObject(form, json, dates, declared))) : json;
    case "nullable":
      return revive(form.inner, json, dates, declared);
    case "union":
      return reviveUnion(form, json, dates, declared);
    case "lazy":
      return revive(form.get(), json, dates, declared);
    default:
      return json;
  }
}

/** The shape that a definition gives to an object's `key`. Without a key, the shape of an array's items. */
function partOf(shape: Shape | undefined, key: string | undefined): Shape | undefined {
  if (shape?.kind === "union") return shape.branches.map((branch) => partOf(branch, key)).find(Boolean);
  if (key === undefined) return shape?.kind === "list" ? shape.items : undefined;
  if (shape?.kind === "record") return shape.fields.find(({ name }) => name === key)?.shape;
  return shape?.kind === "map" ? shape.values : undefined;
}

function unitOf(shape: Shape | undefined): DateUnit | undefined {
  if (shape?.kind === "union") return shape.branches.map(unitOf).find(Boolean);
  const meaning = shape && meaningOfShape(shape);
  if (meaning?.kind === "date") return "days";
  return meaning?.kind === "timestamp" ? meaning.unit : undefined;
}

/** Whether these digits are a double, written exactly or as JavaScript prints it. Any other digits would be rounded. */
function isDouble(digits: bigint): boolean {
  const number = Number(digits);
  return Number.isFinite(number) && (BigInt(number) === digits || String(number) === String(digits));
}

function reviveObject(
  form: ObjectForm,
  json: Record<string, unknown>,
  dates: JsonDates,
  declared: Shape | undefined,
): Record<string, unknown> {
  const object: Record<string, unknown> = {};
  for (const [name, field] of form.fields) {
    let item = fieldIn(json, name);
    // Python writes null for a field that it has no value for, and Java leaves out one that is null.
    if (item === null && !fitsValue(field.form, null) && (field.optional || fitsValue(field.form, undefined))) {
      item = undefined;
    }
    item = item === undefined ? field.assume?.() : revive(field.form, item, dates, partOf(declared, name));
    if (item !== undefined) setField(object, name, item);
    else if (field.optional) continue;
    else if (fitsValue(field.form, undefined)) setField(object, name, undefined);
    else if (fitsValue(field.form, null)) setField(object, name, null);
  }
  if (form.rest.length === 0) return object;
  for (const key of Object.keys(json)) {
    const rest = form.fields.has(key) ? undefined : restFor(form, key);
    if (rest) setField(object, key, revive(rest, json[key], dates, partOf(declared, key)));
  }
  return object;
}

function reviveUnion(union: UnionForm, json: unknown, dates: JsonDates, declared: Shape | undefined): unknown {
  const branches = branchesForJson(union, json);
  const accepted: unknown[] = [];
  for (const { form, accepts } of branches) {
    const value = revive(form, json, dates, declared);
    if (branches.length === 1) return value;
    if (!(accepts?.(value) ?? fitsValue(form, value))) continue;
    if (!union.unordered) return value;
    accepted.push(value);
  }
  return fullest(accepted) ?? accepted[0] ?? json;
}
