import { conform } from "../conform.ts";
import { JsonNumber, parseJsonNumbers } from "../exact-json.ts";
import { Mismatch } from "../mismatch.ts";
import {
  branchName,
  type FieldShape,
  isObject,
  type LogicalType,
  logicalOf,
  mapValues,
  meaningOfShape,
  namesBranch,
  type RecordShape,
  type Shape,
  setField,
  type UnionShape,
} from "../shape.ts";
import type { ValueType } from "../value-type.ts";
import {
  expected,
  toBoolean,
  toBytes,
  toDay,
  toDecimal,
  toFloat,
  toText,
  toTime,
  toWholeNumber,
  wholeNumberOf,
} from "./scalars.ts";

const ISO_LOCAL_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?$/;
const ISO_INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)$/;

/** How to convert one row. */
export interface Coercion {
  /** "json" gives what `rowJson` writes, and "binary" what the schema's `encode` takes. */
  readonly format: "binary" | "json";
  /** Whether the row comes from a table. Its cells then have no types of their own, and null means an empty cell. */
  readonly cells: boolean;
  readonly utc: boolean;
  /** Called for each member that the record has no field for. Returns whether to keep the member. */
  readonly keepsExtra: (name: string, record: RecordShape) => boolean;
}

/** Converts a row's value to the type that its shape requires. `conform` checks the ranges afterwards. */
export function coerce(shape: Shape, value: unknown, how: Coercion): unknown {
  if (shape.kind === "union") return coerceUnion(shape, value, how);
  if (value === null) return null;
  const logical = logicalOf(shape);
  if (logical) return coerceLogical(logical, meaningOfShape(shape), value, how);
  switch (shape.kind) {
    case "any":
      return coerceDeclared(shape.meaning ?? shape.declared, value, how);
    case "null":
      return value;
    case "boolean":
      return toBoolean(value);
    case "string":
      return shape.declared ? toDecimal(value) : toText(value);
    case "enum":
      return typeof value === "number" && shape.takesNumber ? value : toText(value);
    case "int32":
    case "uint32":
      return Number(toWholeNumber(value));
    case "int64":
    case "uint64":
      return toWholeNumber(value);
    case "float":
    case "double": {
      const number = toFloat(value, shape.kind);
      if (how.format === "binary") return number;
      return Number.isFinite(number) ? new JsonNumber(toDecimal(value)) : String(number);
    }
    case "bytes":
    case "fixed":
      return how.format === "binary" ? toBytes(value) : toBytes(value).toString("base64");
    case "list": {
      const list = unpacked(value, how);
      if (!Array.isArray(list)) throw expected("an array", value);
      return list.map((item, index) => coercePart(index, shape.items, item, inside(how)));
    }
    case "map":
      return mapValues(objectOf(value, how), (item, key) => coercePart(key, shape.values, item, inside(how)));
    case "record":
      return coerceRecord(shape, value, how);
  }
}

/**
 * Finds the field for a column by its name or an alias. Failing that, it ignores case and punctuation, provided that
 * only one field then matches.
 */
export function fieldNamed({ fields }: RecordShape, name: string): FieldShape | undefined {
  const exact = fields.find((field) => field.name === name) ?? fields.find(({ aliases }) => aliases.includes(name));
  if (exact) return exact;
  const near = fields.filter((field) => folded(field.name) === folded(name));
  return near.length === 1 ? near[0] : undefined;
}

export function folded(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, "");
}

function coercePart(step: string | number, shape: Shape, value: unknown, how: Coercion): unknown {
  try {
    return coerce(shape, value, how);
  } catch (error) {
    throw Mismatch.under(step, error);
  }
}

function coerceRecord(shape: RecordShape, value: unknown, how: Coercion): unknown {
  if (shape.name === "google.protobuf.Timestamp" && typeof value === "string") {
    const time = toTime(value, false, how.utc);
    const seconds = Math.floor(time.getTime() / 1000);
    return { seconds, nanos: (time.getTime() - seconds * 1000) * 1_000_000 + time.extraNanoseconds };
  }
  const members = objectOf(value, how);
  const within = members === value ? how : inside(how);
  const record: Record<string, unknown> = {};
  for (const [name, item] of Object.entries(members)) {
    const field = fieldNamed(shape, name);
    // JSON can hold "Name" beside the field "name".
    if (!field || (how.format === "json" && field.name !== name && Object.hasOwn(members, field.name))) {
      if (how.keepsExtra(name, shape)) setField(record, name, item);
      continue;
    }
    if (Object.hasOwn(record, field.name)) throw Mismatch.under(field.name, new Mismatch("the row has it twice"));
    const isEmptyCell = within.cells && item === null && !takesNull(field.shape);
    if (isEmptyCell && isPlainString(field.shape) && !field.optional) setField(record, field.name, "");
    // The field's default stands in for an empty cell.
    else if (!isEmptyCell) setField(record, field.name, coercePart(field.name, field.shape, item, within));
  }
  const missing = shape.fields.find(
    (field) => !Object.hasOwn(record, field.name) && !field.optional && !field.makeDefault && !takesNull(field.shape),
  );
  if (missing) throw Mismatch.under(missing.name, new Mismatch("it is missing or empty, and has no default"));
  return record;
}

function coerceUnion(union: UnionShape, value: unknown, how: Coercion): unknown {
  if (value === null) return null;
  const branches = union.branches.filter(({ kind }) => kind !== "null");
  const [only, other] = branches;
  if (only && !other) return coerce(only, value, how);
  const wrap = (branch: Shape, inner: unknown): unknown =>
    namesBranch(union) ? { [branchName(branch)]: inner } : inner;
  const [entry, second] = isMembers(value) ? Object.entries(value) : [];
  const named = namesBranch(union) && !second && branches.find((branch) => branchName(branch) === entry?.[0]);
  if (named) return wrap(named, coercePart(branchName(named), named, entry?.[1], how));
  // Prefer a branch that needs no conversion: for "12", a string branch is tried before an int branch.
  const isText = (shape: Shape): boolean => isPlainString(shape) || shape.kind === "enum";
  const rank = (shape: Shape): number =>
    (isText(shape) === (typeof value === "string") ? 0 : 2) +
    ((shape.kind === "boolean") === (typeof value === "boolean") ? 0 : 1);
  for (const branch of branches.toSorted((a, b) => rank(a) - rank(b))) {
    try {
      const inner = coerce(branch, value, how);
      conform(branch, inner, "binary");
      return wrap(branch, inner);
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
    }
  }
  throw expected(branches.map(branchName).join(" or "), value);
}

/**
 * For a time or a timestamp, a whole number is taken as the underlying count. That is also what a reader without
 * logical types prints.
 */
function coerceLogical(logical: LogicalType, meaning: ValueType | undefined, value: unknown, how: Coercion): unknown {
  if (meaning?.kind === "date") return toDay(value, how.cells);
  if (logical.family === "decimal") return toDecimal(value);
  if (logical.family === "duration") return objectOf(value, how);
  const count = logical.family === "uuid" ? undefined : wholeNumberOf(value);
  if (count !== undefined) return logical.read(count);
  return meaning?.kind === "timestamp" ? toTime(value, meaning.local, how.utc) : toText(value).trim();
}

/**
 * JSON has no dates, and clients write them in many ways. Every client can read ISO text, so other text is converted to
 * ISO.
 */
function coerceDeclared(declared: ValueType | undefined, value: unknown, how: Coercion): unknown {
  if (declared?.kind === "decimal") return new JsonNumber(toDecimal(value));
  if (typeof value !== "string") return value;
  if (declared?.kind === "date") return toDay(value, true).toISOString().slice(0, 10);
  if (declared?.kind === "time" && !/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?$/.test(value))
    throw expected("a time of day such as 09:30:00", value);
  if (declared?.kind !== "timestamp") return value;
  const count = wholeNumberOf(value);
  if (count !== undefined) return count;
  const time = toTime(value, declared.local, how.utc);
  if ((declared.local ? ISO_LOCAL_TIME : ISO_INSTANT).test(value)) return value;
  return time.toISOString().slice(0, declared.local ? -1 : undefined);
}

/** A cell holds a nested value as JSON. */
function unpacked(value: unknown, { cells }: Coercion): unknown {
  if (!cells || typeof value !== "string") return value;
  try {
    return parseJsonNumbers(value, true);
  } catch {
    return value;
  }
}

function inside(how: Coercion): Coercion {
  return how.cells ? { ...how, cells: false } : how;
}

function objectOf(value: unknown, how: Coercion): Record<string, unknown> {
  const members = unpacked(value, how);
  if (isMembers(members)) return members;
  throw expected("an object", value);
}

export function isMembers(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !(value instanceof JsonNumber);
}

function takesNull(shape: Shape): boolean {
  return shape.kind === "union" ? shape.branches.some(takesNull) : shape.kind === "null" || shape.kind === "any";
}

function isPlainString(shape: Shape): boolean {
  return shape.kind === "string" && !shape.logical && !shape.declared;
}
