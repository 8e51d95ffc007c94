import type { Unchecked } from "./unchecked.js";

/** The kinds of schema. Only String, Json, Avro, Protobuf, ProtobufNative and KeyValue are declared to the broker. */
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

/** Describes protobufjs types as a schema. */
export declare namespace ProtobufNativeSchema {
  /** Names a message type in a protobufjs `Root`. */
  interface CreateSchemaInfoFromRootOptions {
    /** From `createRootFromJson`, or from any version of protobufjs. */
    root: Unchecked;
    /** With its package, as in `shop.Order`. */
    rootMessageTypeName: string;
    /** The name of the `.proto` file that defines it. */
    rootFileDescriptorName: string;
    schemaType?: "ProtobufNative";
    /** Default "proto3". */
    syntax?: string;
    /** Default: `rootMessageTypeName`. */
    name?: string;
    properties?: Record<string, string>;
  }

  /** A protobufjs `Root` from the JSON that `pbjs -t json` writes. */
  function createRootFromJson(rootJson: Record<string, unknown>): Unchecked;
  /** The `schema` option for a ProtobufNative topic. */
  function createSchemaInfoFromRoot(options: CreateSchemaInfoFromRootOptions): SchemaInfo;
}
