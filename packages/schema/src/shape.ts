import type { ValueField, ValueType } from "./value-type.ts";

/** A parsed Avro, JSON or Protobuf definition. A recursive type is a cycle. */
export type Shape = ScalarShape | FixedShape | EnumShape | ListShape | MapShape | RecordShape | UnionShape;

export type IntegerKind = "int32" | "uint32" | "int64" | "uint64";

export interface ScalarShape {
  readonly kind: IntegerKind | "null" | "boolean" | "float" | "double" | "string" | "bytes" | "any";
  /** The type that its Avro logical type gives the value. */
  readonly meaning?: ValueType | undefined;
  readonly logical?: LogicalType | undefined;
  /** The type that the definition declares, in cases where decoded values are not converted to that type. */
  readonly declared?: ValueType | undefined;
}

/**
 * Converts between an Avro logical type's underlying value and the application's value. A shape has one only with the
 * option `logicalTypes`.
 */
export interface LogicalType {
  /** A value of any type of the same family can stand for a value of this one. */
  readonly family: "timestamp" | "time" | "decimal" | "uuid" | "duration";
  readonly jsType: JsType | "date";
  read(underlying: unknown): unknown;
  /** Throws a `Mismatch` for a value that would lose anything. */
  write(value: unknown): unknown;
  /** Rewrites a value from another type of the same family in this type's format, without losing a digit. */
  adopt?(value: unknown): unknown;
}

export interface Named {
  readonly name: string;
  readonly aliases: readonly string[];
}

export interface FixedShape extends Named {
  readonly kind: "fixed";
  readonly size: number;
  readonly meaning?: ValueType | undefined;
  readonly logical?: LogicalType | undefined;
}

export interface EnumShape extends Named {
  readonly kind: "enum";
  readonly symbols: readonly string[];
  /** Stands in for a writer's symbol that this enum lacks. */
  readonly fallback?: string | undefined;
  /** Protobuf keeps a number that it has no symbol for. */
  readonly takesNumber?: (value: number) => boolean;
}

export interface ListShape {
  readonly kind: "list";
  readonly items: Shape;
}

export interface MapShape {
  readonly kind: "map";
  readonly values: Shape;
  /** Throws for a key that a Protobuf map with numeric or boolean keys cannot hold. */
  readonly checkKey?: ((key: string) => void) | undefined;
}

export interface RecordShape extends Named {
  readonly kind: "record";
  readonly fields: FieldShape[];
}

export interface FieldShape extends Named {
  readonly shape: Shape;
  /** Makes the value of a field that is missing. */
  readonly makeDefault?: (() => unknown) | undefined;
  /** May be left out altogether. */
  readonly optional?: boolean;
  /** The Protobuf oneof that it belongs to. */
  readonly oneof?: string | undefined;
  /** Its Protobuf number, and what Protobuf reads where a message lacks it. */
  readonly protobuf?: { readonly number: number; readonly absent: () => unknown } | undefined;
}

export interface UnionShape {
  readonly kind: "union";
  readonly branches: readonly Shape[];
  /** Two branches look alike in JavaScript, so a value is `{ [branch name]: value }`. */
  readonly wrapped: boolean;
  /** Like `wrapped`, but for the application's values, which logical types can make differ from the underlying ones. */
  readonly convertedWrapped?: boolean;
}

export type JsType = "null" | "boolean" | "number" | "bigint" | "string" | "bytes" | "array" | "object";

const JS_TYPES: Record<Shape["kind"], JsType> = {
  null: "null",
  boolean: "boolean",
  int32: "number",
  uint32: "number",
  float: "number",
  double: "number",
  int64: "bigint",
  uint64: "bigint",
  string: "string",
  enum: "string",
  bytes: "bytes",
  fixed: "bytes",
  list: "array",
  map: "object",
  record: "object",
  union: "object",
  any: "object",
};

export function jsTypeOfShape(shape: Shape): JsType {
  return JS_TYPES[shape.kind];
}

export function meaningOfShape(shape: Shape): ValueType | undefined {
  return "meaning" in shape ? shape.meaning : undefined;
}

export function logicalOf(shape: Shape): LogicalType | undefined {
  return "logical" in shape ? shape.logical : undefined;
}

/** The type of the application's values, which a logical type may have converted. */
export function convertedJsType(shape: Shape): JsType | "date" {
  return logicalOf(shape)?.jsType ?? JS_TYPES[shape.kind];
}

/** Whether the application's values of this union name their branch. */
export function namesBranch(union: UnionShape): boolean {
  return union.convertedWrapped ?? union.wrapped;
}

export function jsTypeOf(value: unknown): string {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : ArrayBuffer.isView(value) ? "bytes" : "object";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return jsTypeOf(value) === "object";
}

const AVRO_NAMES: Partial<Record<Shape["kind"], string>> = { int32: "int", int64: "long", list: "array" };

/** Avro's name for a type, which also labels it in a wrapped union. */
export function branchName(shape: Shape): string {
  return "name" in shape ? shape.name : (AVRO_NAMES[shape.kind] ?? shape.kind);
}

/** Sets an own property, even one called `__proto__`. */
export function setField(target: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== "__proto__") target[name] = value;
  else Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues(
  source: Record<string, unknown>,
  convert: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  const result: Record<string, unknown> = {};
  for (const key of Object.keys(source)) setField(result, key, convert(source[key], key));
  return result;
}

// A few named types that each use the next one twice would otherwise unfold into millions of fields.
const MAX_DESCRIBED_FIELDS = 10_000;

/** Unfolds a shape into a finite tree. `detailed` adds the details that `ExactReader.type` has. */
export function describeShape(root: Shape, detailed = false): ValueType {
  const open = new Set<Shape>();
  let fields = 0;

  function describe(shape: Shape): ValueType {
    if ("meaning" in shape && shape.meaning) return shape.meaning;
    if (detailed && "declared" in shape && shape.declared) return shape.declared;
    switch (shape.kind) {
      case "null":
        return { kind: "any" };
      case "enum":
        return { kind: "string" };
      case "fixed":
        return { kind: "bytes" };
      case "list":
        return { kind: "list", items: describe(shape.items) };
      case "map":
        return { kind: "map", values: describe(shape.values) };
      case "union": {
        const [only, other] = shape.branches.filter((branch) => branch.kind !== "null");
        if (only && !other) return describe(only);
        if (!detailed || !shape.wrapped) return { kind: "any" };
        return {
          kind: "any",
          branches: shape.branches.map((type) => ({ name: branchName(type), type: describe(type) })),
        };
      }
      case "record": {
        if (open.has(shape) || fields > MAX_DESCRIBED_FIELDS) return { kind: "any" };
        fields += shape.fields.length;
        open.add(shape);
        const described = shape.fields.map((field) => ({
          name: field.name,
          type: describe(field.shape),
          ...(detailed ? detailsOf(field) : {}),
        }));
        open.delete(shape);
        return { kind: "record", fields: described, ...(detailed ? { name: shape.name } : {}) };
      }
      default:
        return { kind: shape.kind };
    }
  }
  return describe(root);
}

function detailsOf({ aliases, protobuf, makeDefault }: FieldShape): Partial<ValueField> {
  return { aliases, number: protobuf?.number, default: (protobuf?.absent ?? makeDefault)?.() };
}
