import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import { andThen, warnOfUnknownOptions } from "@pulsekit/support";
import { type AvroOptions, avroFromInfo, readAvroOptions, usesLogicalTypes } from "./avro/avro.ts";
import { parseAvro } from "./avro/parse.ts";
import { codecSchema } from "./codec.ts";
import { invalidSchema, parsing } from "./errors.ts";
import { jsonFromInfo } from "./json.ts";
import { keyValueSchema } from "./key-value.ts";
import { isSeparated, sideInfo } from "./key-value-info.ts";
import { describePrimitive, isPrimitive, primitiveSchema } from "./primitive.ts";
import { protobufFromInfo, registeredType } from "./protobuf/protobuf.ts";
import { messageShape } from "./protobuf/shape.ts";
import { describeShape } from "./shape.ts";
import type { ValueType } from "./value-type.ts";
import { WriterSchemas } from "./writer-schemas.ts";

/** How `autoSchema` represents Avro values, and how it reads messages that have no schema. */
export interface AutoSchemaOptions extends AvroOptions {
  /** Reads a message whose producer had no schema. Default: its bytes. */
  readonly fallback?: Schema<unknown> | undefined;
}

/** Reads each message with the schema that wrote it, which it takes from the registry. It cannot write. */
export function autoSchema(options: AutoSchemaOptions = {}): Schema<unknown> {
  warnOfUnknownOptions("autoSchema", options, { fallback: true, logicalTypes: true });
  const logicalTypes = usesLogicalTypes(options);
  const { fallback = primitiveSchema("Bytes") } = options;
  const writers = new WriterSchemas(
    (info) => (info.type === "None" ? fallback : fromInfo(info, logicalTypes)),
    fallback,
  );
  return {
    detaches: fallback.detaches,
    info: { name: "", type: "AutoConsume", definition: new Uint8Array(), properties: {} },
    variant: JSON.stringify([logicalTypes, fallback.info?.type, fallback.variant]),
    encode() {
      throw invalidSchema("autoSchema() only reads; to write, use schemaFromInfo(await client.getSchema(topic))");
    },
    decode: (message, registry) =>
      andThen(writers.for(message, registry), (writer) => writer.decode(message, registry)),
  };
}

/**
 * Makes a schema for reading and writing from the result of `getSchema`. Unlike `autoSchema`, it reads every message in
 * the form of this one version. `describeSchema` describes that form as it is without `logicalTypes`. Throws
 * `INVALID_SCHEMA`.
 */
export function schemaFromInfo(info: SchemaInfo, options: AvroOptions | undefined): Schema<unknown>;
/** Makes a schema for reading and writing from the result of `getSchema`, with the default options. */
export function schemaFromInfo(info: SchemaInfo): Schema<unknown>;
export function schemaFromInfo(info: SchemaInfo, options?: AvroOptions): Schema<unknown> {
  return fromInfo(checked(info), readAvroOptions("schemaFromInfo", options));
}

function fromInfo(info: SchemaInfo, logicalTypes: boolean): Schema<unknown> {
  switch (info.type) {
    case "Avro":
      return avroFromInfo(info, logicalTypes, true);
    case "Json":
      return jsonFromInfo(info);
    case "Protobuf":
    case "ProtobufNative": {
      const type = registeredType(info);
      return type ? protobufFromInfo(info, type) : { ...primitiveSchema("Bytes"), info };
    }
    case "KeyValue": {
      const key = fromInfo(sideInfo(info, "key"), logicalTypes);
      const value = fromInfo(sideInfo(info, "value"), logicalTypes);
      return { ...keyValueSchema({ key, value, encoding: isSeparated(info) ? "separated" : "inline" }), info };
    }
    case "String":
      return stringFromInfo(info);
    default:
      return isPrimitive(info.type) ? { ...primitiveSchema(info.type), info } : primitiveSchema("Bytes");
  }
}

/**
 * Describes the values that `schemaFromInfo(info)` reads. JSON payloads are not checked against this description.
 * Throws `INVALID_SCHEMA`.
 */
export function describeSchema(info: SchemaInfo): ValueType {
  return describe(checked(info), false);
}

/** `detailed` adds the details that `ExactReader.type` has. */
export function describe(info: SchemaInfo, detailed: boolean): ValueType {
  switch (info.type) {
    case "Avro":
    case "Json":
      return describeShape(parseAvro(info), detailed);
    case "Protobuf":
    case "ProtobufNative": {
      const type = registeredType(info);
      return type ? describeShape(messageShape(type), detailed) : { kind: "bytes" };
    }
    case "KeyValue":
      return {
        kind: "record",
        fields: (["key", "value"] as const).map((name) => ({ name, type: describe(sideInfo(info, name), detailed) })),
      };
    default:
      return describePrimitive(isPrimitive(info.type) ? info.type : "Bytes");
  }
}

export function checked(info: SchemaInfo | undefined): SchemaInfo {
  if (typeof info?.type === "string") return info;
  throw invalidSchema("expected what getSchema returns for a topic that has a schema");
}

function stringFromInfo(info: SchemaInfo): Schema<unknown> {
  const charset = info.properties.__charset ?? "UTF-8";
  if (/^utf-?8$/i.test(charset)) return { ...primitiveSchema("String"), info };
  const decode = parsing("the charset", () => decoderFor(charset));
  return codecSchema<unknown>("String", info, {
    read: decode,
    write() {
      throw new Error(`the topic's strings are in ${charset}, and only UTF-8 can be written`);
    },
  });
}

// Where Java's names and TextDecoder's differ: Latin-1 is not Windows-1252, and UTF-16 is big-endian unless marked.
function decoderFor(charset: string): (data: Buffer) => string {
  if (/^iso-8859-1$/i.test(charset)) return (data) => data.toString("latin1");
  if (/^utf-16$/i.test(charset)) {
    return (data) => new TextDecoder(data[0] === 0xff && data[1] === 0xfe ? "utf-16le" : "utf-16be").decode(data);
  }
  const decoder = new TextDecoder(charset);
  return (data) => decoder.decode(data);
}
