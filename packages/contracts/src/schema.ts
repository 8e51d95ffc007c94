import type { EncodedMessage } from "./message.ts";
import type { WaitOptions } from "./resource.ts";

/** The kinds of schema that Pulsar's registry knows. */
export type SchemaType =
  | "None"
  | "String"
  | "Json"
  | "Protobuf"
  | "Avro"
  | "Bool"
  | "Int8"
  | "Int16"
  | "Int32"
  | "Int64"
  | "Float"
  | "Double"
  | "Date"
  | "Time"
  | "Timestamp"
  | "KeyValue"
  | "Instant"
  | "LocalDate"
  | "LocalTime"
  | "LocalDateTime"
  | "ProtobufNative"
  | "AutoConsume"
  | "External";

/** A schema as the registry stores it. */
export interface SchemaInfo {
  readonly name: string;
  readonly type: SchemaType;
  /** Empty for primitives; an Avro schema document for Avro and JSON. */
  readonly definition: Uint8Array;
  readonly properties: Readonly<Record<string, string>>;
}

/** Where writers' schemas come from. `Client` is one. */
export interface SchemaRegistry {
  /** The given version of a topic's schema, by default the latest, or `undefined` if there is none. */
  getSchema(
    topic: string,
    options?: WaitOptions & { readonly version?: Uint8Array | undefined },
  ): Promise<SchemaInfo | undefined>;
}

/**
 * The method `(value: Input) => Result`. The extra signature that takes `never` makes any schema that decodes to `T`
 * assignable to `Schema<T>`, even if a transform makes it encode a different type.
 */
type Encoder<Input, Result> = { method(value: never): Result }["method"] & { method(value: Input): Result }["method"];

/**
 * Turns values into payloads and back. Neither direction is called for a tombstone. `T` is the type that it decodes to.
 * `Input` is the type that it encodes, which may be wider: a record may leave out a field that has a default, for
 * example. `Input` is `T` by default. That default is written so that a function that takes a `Schema<T>` infers `T`
 * only from the decoded type.
 */
export interface Schema<T, Input = [T][T extends unknown ? 0 : never]> {
  /** What producers and consumers declare to the broker. `undefined` declares nothing. */
  readonly info: SchemaInfo | undefined;
  /**
   * True if decoded values never share memory with the payload. A table view then keeps them as they are; otherwise it
   * decodes a copy, so that a kept value does not pin a network buffer. Default false.
   */
  readonly detaches?: boolean | undefined;
  /**
   * Names any option that makes the schema decode to other values than `info` implies, such as Dates instead of
   * numbers. A stored table is rebuilt when this changes. Default: none.
   */
  readonly variant?: string | undefined;
  /** A string is sent as UTF-8, and `null` as a tombstone. Messages keep their order when this returns a promise. */
  encode: Encoder<Input, Uint8Array | string | null | Promise<Uint8Array | string | null>>;
  /** For a schema that keeps part of the value in the message's key. */
  encodeKey?: Encoder<Input, Uint8Array | null>;
  /** Returns a promise only when it has to wait, as for a writer's schema that it has not loaded yet. */
  decode(message: EncodedMessage, registry: SchemaRegistry): T | Promise<T>;
}

/**
 * Whether a user's value is a schema with this method. Zod's validators also have `encode` and `decode`, but are
 * refused because they would fail on every message.
 */
export function isSchema(value: unknown, method: "encode" | "decode"): boolean {
  const given: object = Object(value);
  return typeof Reflect.get(given, method) === "function" && ("info" in given || !("~standard" in given));
}
