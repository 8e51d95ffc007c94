import type { Schema } from "@pulsekit/client";
import { checkConfig, textProperties } from "./config-check.ts";
import { invalidOption } from "./errors.ts";

/** The kinds of schema. Only String, Json, Avro, Protobuf, ProtobufNative and KeyValue are told to the broker. */
// biome-ignore format: one line for each of the two groups
export type SchemaType =
  | "String" | "Json" | "Avro" | "Protobuf" | "ProtobufNative" | "KeyValue"
  | "None" | "Bytes" | "Boolean" | "Int8" | "Int16" | "Int32" | "Int64" | "Float32" | "Float64" | "AutoConsume" | "AutoPublish";

/** A schema to declare. The application still encodes and decodes its payloads. */
export interface SchemaInfo {
  schemaType: SchemaType;
  /** Default: the type. */
  name?: string;
  /** The definition. Default: empty. */
  schema?: string;
  properties?: Record<string, string>;
}

const DECLARED = ["String", "Json", "Avro", "Protobuf", "ProtobufNative", "KeyValue"] as const;
/** pulsar-client connects as if these were plain bytes. Declaring them would change what a topic accepts. */
const UNDECLARED = /^(None|Bytes|Boolean|Int(8|16|32|64)|Float(32|64)|Auto(Consume|Publish))$/;

/** A schema that declares `info` and leaves payloads as they are. */
export function schemaOf(info: SchemaInfo | undefined): Schema<Buffer> | undefined {
  if (!info) return undefined;
  checkConfig("schema", info, { schemaType: "string", name: "string", schema: "string", properties: "object" });
  const given = info.schemaType ?? "Bytes";
  if (UNDECLARED.test(given)) return undefined;
  const type = DECLARED.find((each) => each === given);
  if (!type) throw invalidOption(`Unknown schemaType: ${given}`);
  return {
    info: {
      type,
      name: info.name ?? type,
      definition: Buffer.from(info.schema ?? ""),
      properties: textProperties(info.properties) ?? {},
    },
    encode: (value) => value,
    decode: (message) => message.data,
  };
}
