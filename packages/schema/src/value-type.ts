/**
 * What a schema's decoded values look like, whatever its format. Any value may also be null or absent.
 *
 * - `int64` and `uint64` are bigints, the other numeric kinds numbers, and `bytes` a Buffer. An enum is a `string`.
 * - `date` counts days from 1970-01-01, `time` units from midnight and `timestamp` units from 1970-01-01T00:00, each
 *   as a number or a bigint. The Date, Time and Timestamp primitives give their `timestamp` as a `Date`, and so does
 *   the JSON of a `standardSchema`.
 * - `decimal` is a Buffer: the unscaled value, big-endian in two's complement.
 * - `map` and `record` are plain objects.
 * - `any` has no single type: a union, a type inside itself, or JSON that its definition does not describe.
 */
export type ValueType =
  | {
      readonly kind: "boolean" | "string" | "bytes" | "date" | "any";
      /** From `exactReader`: whether this string holds a number, which is how Java's Avro writes a `BigDecimal`. */
      readonly numeric?: boolean | undefined;
      /** From `exactReader`: the branches of a union whose values are `{ [branch name]: value }`. */
      readonly branches?: readonly ValueField[] | undefined;
    }
  | { readonly kind: "int8" | "int16" | "int32" | "int64" | "uint32" | "uint64" | "float" | "double" }
  | { readonly kind: "time"; readonly unit: TimeUnit }
  | { readonly kind: "timestamp"; readonly unit: TimeUnit; readonly local: boolean }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  | { readonly kind: "list"; readonly items: ValueType }
  | { readonly kind: "map"; readonly values: ValueType }
  | {
      readonly kind: "record";
      readonly fields: readonly ValueField[];
      /** From `exactReader`: the record's full name. */
      readonly name?: string | undefined;
    };

/** One field of a record. */
export interface ValueField {
  readonly name: string;
  readonly type: ValueType;
  /** From `exactReader`: the names that the field had in earlier versions. */
  readonly aliases?: readonly string[] | undefined;
  /** From `exactReader`: the field's number in Protobuf, which stays the same when the field is renamed. */
  readonly number?: number | undefined;
  /** From `exactReader`: the value that the field has where a message lacks it. */
  readonly default?: unknown;
}

/** What a `time` or a `timestamp` counts. */
export type TimeUnit = "millis" | "micros" | "nanos";
