import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { describeError, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { andThen, isNumberName, type MaybeAsync, refuseUnknownOptions, withNearName } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { AvroDefinition, AvroInput, AvroValue } from "./avro/definition.ts";
import { avroInfo, parseAvro } from "./avro/parse.ts";
import { asBuffer, type Codec, codecSchema, detach } from "./codec.ts";
import { conform } from "./conform.ts";
import { decodeFailed, invalidSchema, invalidValue } from "./errors.ts";
import { createExactStringify, isJsonScalar, parseExactJson } from "./exact-json.ts";
import { JsonDates } from "./json-dates.ts";
import { holdsDecimals, withExactDecimals } from "./json-decimals.ts";
import { isObject, mapValues, type Shape, setField } from "./shape.ts";
import { failingAs, Validation } from "./validation.ts";

/** How a JSON schema checks its values, and what it registers. */
export interface JsonSchemaOptions<T = unknown> {
  /**
   * A Standard Schema validator, such as Zod's, run on every value sent and received. A value is sent as it is given,
   * even with fields that the validator strips; `standardSchema` leaves those out. Default: none.
   */
  readonly validator?: StandardSchemaV1<unknown, T> | undefined;
  /**
   * The Avro document that Pulsar registers for a JSON schema. Its longs are read as bigints and its bytes as Buffers.
   * Default: none, and nothing is registered.
   */
  readonly definition?: string | object | undefined;
}

/** A JSON schema whose value type is inferred from the definition. */
export function jsonSchema<const D extends AvroDefinition>(options: {
  readonly definition: D;
  readonly validator?: undefined;
}): Schema<AvroValue<D, "json">, AvroInput<D, "json">>;
/**
 * A JSON schema with a validator. You send the validator's input type and receive its output type. If the input type is
 * `unknown`, you send the output type too.
 */
export function jsonSchema<T, Input>(
  options: JsonSchemaOptions<T> & { readonly validator: StandardSchemaV1<Input, T> },
): Schema<T, unknown extends Input ? T : Input>;
/** A JSON schema. An integer too large for a number is a bigint, in both directions. Throws `INVALID_SCHEMA`. */
export function jsonSchema<T = unknown>(options?: JsonSchemaOptions<T>): Schema<T>;
export function jsonSchema(options: JsonSchemaOptions = {}): Schema<unknown> {
  // A validator or a definition in place of the options would otherwise be ignored.
  const usage = "jsonSchema takes { validator, definition }";
  if (!isObject(options as unknown)) throw invalidSchema(usage);
  refuseUnknownOptions(options, { validator: true, definition: true }, (name) =>
    invalidSchema(withNearName(usage, name, ["validator", "definition"])),
  );
  const { validator, definition } = options;
  const info = definition === undefined ? undefined : avroInfo("Json", definition);
  return validator === undefined ? jsonFromInfo(info) : validated(info, validator);
}

export function jsonFromInfo(info: SchemaInfo | undefined): Schema<unknown> {
  return codecSchema("JSON", info, jsonCodec(info));
}

function jsonCodec(info: SchemaInfo | undefined): Codec<unknown> {
  const shape: Shape = info ? parseAvro(info) : { kind: "any" };
  const stringify = createExactStringify();
  const hasDecimals = holdsDecimals(shape);
  return {
    write: (value) => stringify(conform(shape, value, "json")),
    read(data) {
      const text = readText(data);
      const value = parse(shape, text);
      return hasDecimals ? withExactDecimals(shape, value, text) : value;
    },
  };
}

/** Throws if JSON text does not follow a definition. */
export function checkJson(shape: Shape, text: string): void {
  conform(shape, parse(shape, text), "json");
}

function parse(shape: Shape, text: string): unknown {
  return revive(shape, parseExactJson(text), new JsonDates(text));
}

export function readText(data: Buffer): string {
  const text = data.toString();
  if (text.includes("\uFFFD") && !isUtf8(data)) throw new Error("it is not UTF-8");
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/**
 * Restores the types that JSON lacks. It refuses nothing, because clients differ in how closely their JSON follows the
 * definition.
 */
function revive(shape: Shape, value: unknown, dates: JsonDates): unknown {
  if (value === null) return null;
  switch (shape.kind) {
    case "any":
      return shape.meaning?.kind === "timestamp" ? dates.revive(value) : value;
    case "int64":
      return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
    case "float":
    case "double":
      return typeof value === "bigint" || isNumberName(value) ? Number(value) : value;
    case "bytes":
    case "fixed":
      return typeof value === "string" ? reviveBytes(value) : value;
    case "list":
      return Array.isArray(value) ? value.map((item) => revive(shape.items, item, dates)) : value;
    case "map":
      return isObject(value) ? mapValues(value, (item) => revive(shape.values, item, dates)) : value;
    case "union": {
      const branch = shape.branches.find(({ kind }) => kind !== "null");
      return branch ? revive(branch, value, dates) : value;
    }
    case "record":
      if (!isObject(value)) return value;
      for (const { name, shape: field, makeDefault } of shape.fields) {
        // Java leaves out a field that is null.
        const parsed = Object.hasOwn(value, name) ? value[name] : undefined;
        const item = parsed === undefined ? (makeDefault?.() ?? nullIn(field)) : revive(field, parsed, dates);
        if (item !== parsed) setField(value, name, item);
      }
      return value;
    default:
      return value;
  }
}

function nullIn(shape: Shape): null | undefined {
  return shape.kind === "union" && shape.branches.some(({ kind }) => kind === "null") ? null : undefined;
}

// Decoding text that is not base64 would drop characters, so such text is kept as its own bytes.
function reviveBytes(text: string): Buffer {
  const bytes = Buffer.from(text, "base64");
  return detach(bytes.toString("base64") === text ? bytes : Buffer.from(text));
}

function validated(info: SchemaInfo | undefined, validator: StandardSchemaV1): Schema<unknown> {
  const validation = new Validation(validator);
  const { write, read } = jsonCodec(info);
  const outputOf = (json: unknown): unknown => validation.runOnJson(json, info !== undefined);
  // The value is sent as it was given: the reader runs the validator too, and a transform must apply only once.
  const writeReadable = (value: unknown): MaybeAsync<Uint8Array | string> => {
    const payload = write(value);
    if (!info && isPlainJson(value)) return payload;
    const back = read(asBuffer(payload));
    if (isDeepStrictEqual(back, value)) return payload;
    const unreadable = (cause: unknown): Error =>
      new Error(`it would not be read back from its JSON (${describeError(cause)}). Use standardSchema`, { cause });
    return andThen(
      failingAs(unreadable, () => outputOf(back)),
      () => payload,
    );
  };
  return {
    info,
    detaches: true,
    encode: (value) =>
      failingAs(
        (cause) => invalidValue("JSON", cause),
        () => andThen(validation.run(value), () => writeReadable(value)),
      ),
    decode: (message) =>
      failingAs(
        (cause) => decodeFailed("JSON", message, cause),
        () => outputOf(read(message.data)),
      ),
  };
}

/** Whether a value is sure to come back from its JSON as it is. */
function isPlainJson(value: unknown): boolean {
  if (typeof value !== "object") return isJsonScalar(value);
  if (value === null) return true;
  if (Array.isArray(value)) return value.findIndex((item) => !isPlainJson(item)) < 0;
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isPlainJson);
}
