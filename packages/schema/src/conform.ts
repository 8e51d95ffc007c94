import { isDate } from "node:util/types";
import { checkBoolean, checkBytes, checkInt64, checkInteger, checkNumber, checkString, Mismatch } from "./mismatch.ts";
import {
  branchName,
  convertedJsType,
  type EnumShape,
  isObject,
  jsTypeOf,
  logicalOf,
  mapValues,
  namesBranch,
  type RecordShape,
  type Shape,
  setField,
  type UnionShape,
} from "./shape.ts";

const SURROGATE = /[\ud800-\udfff]/;

/**
 * Checks a value against its shape and returns it as the format's encoder wants it. The encoders themselves would
 * coerce a wrong value or drop an unknown field without a word.
 */
export function conform(shape: Shape, given: unknown, format: "binary" | "json"): unknown {
  const logical = logicalOf(shape);
  const value = logical ? logical.write(given) : given;
  switch (shape.kind) {
    case "any":
      return value;
    case "null":
      if (value === null) return null;
      throw Mismatch.expected("null", value);
    case "boolean":
      return checkBoolean(value);
    case "string":
      return format === "binary" ? wellFormed(checkString(value)) : checkString(value);
    case "int32":
    case "uint32":
      return checkInteger(value, 32, shape.kind === "int32");
    case "int64":
    case "uint64": {
      const long = checkInt64(isLong(value) ? BigInt(value.toString()) : value, shape.kind === "int64");
      // One bigint makes the whole value's JSON take three times as long.
      return format === "json" ? numberIfSafe(long) : long;
    }
    case "float":
    case "double":
      return Number.isFinite(checkNumber(value)) || format === "binary" ? value : String(value);
    case "bytes":
    case "fixed": {
      const bytes = checkBytes(value);
      if (shape.kind === "fixed" && bytes.length !== shape.size) throw Mismatch.expected(`${shape.size} bytes`, value);
      return format === "json" ? bytes.toString("base64") : bytes;
    }
    case "enum":
      return conformEnum(shape, value);
    case "list":
      if (!Array.isArray(value)) throw Mismatch.expected("an array", value);
      return Array.from(value, (item, index) => conformPart(index, shape.items, item, format));
    case "map":
      return mapValues(checkObject(value), (item, key) => {
        shape.checkKey?.(key);
        if (format === "binary" && wellFormed(key) !== key) throw new Mismatch("a map's key has half a surrogate pair");
        if (key === "__proto__" && format === "binary") throw new Mismatch('a map cannot hold the key "__proto__"');
        return conformPart(key, shape.values, item, format);
      });
    case "record":
      return conformRecord(shape, checkObject(value), format);
    case "union":
      return conformUnion(shape, value ?? null, format);
  }
}

function conformPart(step: string | number, shape: Shape, value: unknown, format: "binary" | "json"): unknown {
  try {
    return conform(shape, value, format);
  } catch (error) {
    throw Mismatch.under(step, error);
  }
}

function numberIfSafe(long: bigint): number | bigint {
  const number = Number(long);
  return Number.isSafeInteger(number) ? number : long;
}

function conformEnum(shape: EnumShape, value: unknown): unknown {
  if (typeof value === "string" && shape.symbols.includes(value)) return value;
  if (typeof value === "number" && shape.takesNumber?.(value)) return value;
  throw Mismatch.expected(`one of ${shape.symbols.join(", ")}`, value);
}

function conformRecord(shape: RecordShape, value: Record<string, unknown>, format: "binary" | "json"): unknown {
  const result: Record<string, unknown> = {};
  let oneofs: Map<string, string> | undefined;
  let known = 0;
  for (const field of shape.fields) {
    const present = Object.hasOwn(value, field.name);
    if (present) known++;
    let item = present ? value[field.name] : undefined;
    if (item == null && field.optional) {
      // protobufjs would take an inherited member, such as `constructor`, for the field's value.
      if (field.name in result) setField(result, field.name, undefined);
      continue;
    }
    if (item === undefined) item = field.makeDefault?.();
    if (field.oneof !== undefined) {
      oneofs ??= new Map();
      const rival = oneofs.get(field.oneof);
      if (rival !== undefined) throw new Mismatch(`${rival} and ${field.name} are both in the oneof ${field.oneof}`);
      oneofs.set(field.oneof, field.name);
    }
    setField(result, field.name, conformPart(field.name, field.shape, item, format));
  }
  const names = Object.keys(value);
  if (names.length === known) return result;
  for (const name of names) {
    if (value[name] === undefined || shape.fields.some((field) => field.name === name)) continue;
    if (format === "binary") throw Mismatch.under(name, new Mismatch(`${shape.name} has no such field`));
    setField(result, name, value[name]);
  }
  return result;
}

function conformUnion(union: UnionShape, value: unknown, format: "binary" | "json"): unknown {
  const { branches } = union;
  if (namesBranch(union) && value !== null) {
    const [entry, other] = isObject(value) ? Object.entries(value) : [];
    const branch = branches.find((candidate) => candidate.kind !== "null" && branchName(candidate) === entry?.[0]);
    if (entry && !other && branch) return inBranch(union, branch, conformPart(entry[0], branch, entry[1], format));
    throw Mismatch.expected(`an object with one of the keys ${branches.map(branchName).join(", ")}`, value);
  }
  const type = typeof value === "object" && isDate(value) ? "date" : jsTypeOf(value);
  const branch =
    branches.find((candidate) => convertedJsType(candidate) === type) ??
    branches.find(
      (candidate) => candidate.kind === "any" || (type === "number" && convertedJsType(candidate) === "bigint"),
    );
  if (branch) return inBranch(union, branch, conform(branch, value, format));
  throw Mismatch.expected(branches.map(describeBranch).join(" or "), value);
}

function inBranch({ wrapped }: UnionShape, branch: Shape, value: unknown): unknown {
  return wrapped && value !== null ? { [branchName(branch)]: value } : value;
}

function describeBranch(branch: Shape): string {
  const logical = logicalOf(branch);
  if (!logical) return branchName(branch);
  return logical.jsType === "date" ? "a Date" : `a ${logical.family}${logical.jsType === "string" ? " as text" : ""}`;
}

/**
 * Replaces lone surrogates. In a short string, both avsc and protobufjs would write them as invalid UTF-8, which other
 * readers refuse.
 */
function wellFormed(text: string): string {
  return SURROGATE.test(text) ? text.replace(/\p{Cs}/gu, "\ufffd") : text;
}

function checkObject(value: unknown): Record<string, unknown> {
  // A Map or a Date has no own properties, and would pass for an empty object.
  if (isObject(value) && Object.prototype.toString.call(value) === "[object Object]") return value;
  throw Mismatch.expected("a plain object", value);
}

/** Whether the value is a `Long`, which protobufjs itself uses for 64-bit integers. */
function isLong(value: unknown): value is { toString(): string } {
  return typeof value === "object" && value !== null && "__isLong__" in value;
}
