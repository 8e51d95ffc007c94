import { isUtf8 } from "node:buffer";
import { isPromise, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { andThen, refuseUnknownOptions, withNearName } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { AvroDefinition, AvroInput, AvroValue } from "./avro/definition.ts";
import { avroInfo, parseAvro } from "./avro/parse.ts";
import { codecSchema, detach } from "./codec.ts";
import { conform } from "./conform.ts";
import { decodeFailed, invalidSchema, invalidValue } from "./errors.ts";
import { createExactStringify, parseExactJson } from "./exact-json.ts";
import { isObject, mapValues, type Shape, setField } from "./shape.ts";

/** How a JSON schema checks its values, and what it registers. */
export interface JsonSchemaOptions<T = unknown> {
  /** A Standard Schema validator, such as Zod's, run on every value sent and received. Default: none. */
  readonly validator?: StandardSchemaV1<unknown, T> | undefined;
  /**
   * The Avro document that Pulsar registers for a JSON schema. Its longs are read as bigints and its bytes as Buffers.
   * Default: none, and nothing is registered.
   */
  readonly definition?: string | object | undefined;
}

const MAX_ISSUES = 5;

/** A JSON schema whose value type is inferred from the definition. */
export function jsonSchema<const D extends AvroDefinition>(options: {
  readonly definition: D;
  readonly validator?: undefined;
}): Schema<AvroValue<D, "json">, AvroInput<D, "json">>;
/** A JSON schema that writes the validator's input, or its output if the input has no type, and reads its output. */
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
  const schema = jsonFromInfo(definition === undefined ? undefined : avroInfo("Json", definition));
  return validator === undefined ? schema : { ...validated(schema, validator), detaches: true };
}

export function jsonFromInfo(info: SchemaInfo | undefined): Schema<unknown> {
  const shape: Shape = info ? parseAvro(info) : { kind: "any" };
  const stringify = createExactStringify();
  return codecSchema<unknown>("JSON", info, {
    write: (value) => stringify(conform(shape, value, "json")),
    read: (data) => revive(shape, parseExactJson(readText(data))),
  });
}

function readText(data: Buffer): string {
  const text = data.toString();
  if (text.includes("\uFFFD") && !isUtf8(data)) throw new Error("it is not UTF-8");
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** Restores what JSON has no type for. Clients disagree on how closely JSON follows its definition, so it refuses nothing. */
function revive(shape: Shape, value: unknown): unknown {
  if (value === null) return null;
  switch (shape.kind) {
    case "int64":
      return typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
    case "float":
    case "double":
      return typeof value === "bigint" || value === "NaN" || value === "Infinity" || value === "-Infinity"
        ? Number(value)
        : value;
    case "bytes":
    case "fixed":
      return typeof value === "string" ? reviveBytes(value) : value;
    case "list":
      return Array.isArray(value) ? value.map((item) => revive(shape.items, item)) : value;
    case "map":
      return isObject(value) ? mapValues(value, (item) => revive(shape.values, item)) : value;
    case "union": {
      const branch = shape.branches.find(({ kind }) => kind !== "null");
      return branch ? revive(branch, value) : value;
    }
    case "record":
      if (!isObject(value)) return value;
      for (const { name, shape: field, makeDefault } of shape.fields) {
        // Java leaves out a field that is null.
        const item = Object.hasOwn(value, name) ? revive(field, value[name]) : (makeDefault?.() ?? nullIn(field));
        if (item !== undefined) setField(value, name, item);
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

function validated(schema: Schema<unknown>, validator: StandardSchemaV1): Schema<unknown> {
  const standard = (validator as Partial<StandardSchemaV1> | null)?.["~standard"];
  if (typeof standard?.validate !== "function") {
    throw invalidSchema("the validator is not a Standard Schema; use one from Zod, Valibot, ArkType or the like");
  }
  const validate = (value: unknown, wrap: (cause: unknown) => Error): unknown => {
    const fail = (error: unknown): never => {
      throw wrap(error);
    };
    try {
      const result = standard.validate(value);
      return isPromise(result) ? result.then(outputOf).catch(fail) : outputOf(result);
    } catch (error) {
      return fail(error);
    }
  };
  return {
    info: schema.info,
    // The value is sent as it was given: the reader runs the validator too, and a transform must apply only once.
    encode: (value) =>
      andThen(
        validate(value, (cause) => invalidValue("JSON", cause)),
        () => schema.encode(value),
      ),
    decode: (message, registry) =>
      validate(schema.decode(message, registry), (cause) => decodeFailed("JSON", message, cause)),
  };
}

function outputOf(result: StandardSchemaV1.Result<unknown>): unknown {
  if (!result.issues) return result.value;
  const problems = result.issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
    const steps = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `${["value", ...steps].join(".")}: ${message}`;
  });
  throw new Error(problems.join("; "), { cause: result.issues });
}
