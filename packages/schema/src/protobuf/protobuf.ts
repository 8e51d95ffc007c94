import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import protobuf from "protobufjs";
import { avroInfo } from "../avro/parse.ts";
import { codecSchema, detach } from "../codec.ts";
import { conform } from "../conform.ts";
import { invalidSchema, parsing } from "../errors.ts";
import { avroForm, parsingInfo, typeFromParsingInfo } from "./avro-form.ts";
import { correctDefaults, keepDefaultLiterals } from "./defaults.ts";
import { nativeDefinition, typeFromNativeDefinition } from "./descriptor.ts";
import { messageShape, PLAIN, reachableMessages } from "./shape.ts";

/** A message type: one that protobufjs loaded, or the text of a `.proto` file and the name of a message in it. */
export type ProtobufMessage =
  | { readonly fullName: string; readonly filename: string | null; readonly root: { toJSON(): object } }
  | { readonly source: string; readonly message: string };

/**
 * What can be sent for a message that is read as `T`. Any field may be left out or null. A 64-bit field may be a
 * number, and a bytes field may be any Uint8Array.
 */
export type ProtobufInput<T> = T extends bigint
  ? bigint | number
  : T extends Uint8Array
    ? Uint8Array
    : T extends readonly (infer Item)[]
      ? readonly ProtobufInput<Item>[]
      : T extends object
        ? string extends keyof T
          ? { readonly [Key in keyof T]: ProtobufInput<T[Key]> }
          : { readonly [Key in keyof T]?: ProtobufInput<T[Key]> | null | undefined }
        : T;

const PARSING_INFO = "__PARSING_INFO__";

/**
 * Pulsar's ProtobufNative kind, which registers the full descriptors. Values are plain objects, with 64-bit fields as
 * bigints and enums as names. Throws `INVALID_SCHEMA`.
 */
export function protobufNativeSchema<T = Record<string, unknown>>(
  message: ProtobufMessage,
): Schema<T, T | ProtobufInput<T>> {
  const type = load(message);
  const definition = parsing("the Protobuf message", () => nativeDefinition(type));
  return protobufFromInfo({ name: "", type: "ProtobufNative", definition, properties: {} }, type);
}

/** Pulsar's older Protobuf kind, which registers an Avro description. Values are those of `protobufNativeSchema`. */
export function protobufSchema<T = Record<string, unknown>>(message: ProtobufMessage): Schema<T, T | ProtobufInput<T>> {
  const type = load(message);
  const info = avroInfo("Protobuf", avroForm(type, ("filename" in message && message.filename) || undefined));
  return protobufFromInfo({ ...info, properties: { [PARSING_INFO]: parsingInfo(type) } }, type);
}

export function protobufFromInfo<T>(info: SchemaInfo, type: protobuf.Type): Schema<T, unknown> {
  const shape = messageShape(type);
  // protobufjs returns bytes as views of the payload.
  const hasBytes = [...reachableMessages(type)].some(({ fieldsArray }) => fieldsArray.some((f) => f.type === "bytes"));
  return codecSchema<unknown>("Protobuf", info, {
    write: (value) => type.encode(type.fromObject(conform(shape, value, "binary") as object)).finish(),
    read: (data) => type.toObject(type.decode(hasBytes ? detach(data) : data), PLAIN),
  }) as Schema<T, unknown>;
}

/** The message type of a registered schema, or `undefined` if it was registered without field numbers. */
export function registeredType(info: SchemaInfo): protobuf.Type | undefined {
  const { type, definition, properties } = info;
  return parsing("the Protobuf definition", () => {
    if (type === "ProtobufNative") return typeFromNativeDefinition(definition);
    const fields = properties[PARSING_INFO];
    return fields === undefined ? undefined : typeFromParsingInfo(fields, info);
  });
}

function load(message: ProtobufMessage): protobuf.Type {
  return parsing("the Protobuf message", () => {
    if (typeof message === "object" && message !== null) {
      if ("source" in message) return correctDefaults(parseSource(message.source).lookupType(message.message), "file");
      if ("root" in message) {
        // Rebuilt, because the caller's protobufjs may be another copy or version than this one.
        const { root } = protobuf.Root.fromJSON(message.root.toJSON()).resolveAll();
        return correctDefaults(root.lookupType(message.fullName), "file");
      }
    }
    throw invalidSchema("expected { source, message }, or a Type from protobufjs's lookupType");
  });
}

function parseSource(source: string): protobuf.Root {
  const { root, imports = [] } = protobuf.parse(keepDefaultLiterals(source), { keepCase: true });
  for (const file of imports) {
    const wellKnown = protobuf.common.get(file)?.nested;
    if (!wellKnown) throw new Error(`it imports ${file}; load it with protobufjs and pass the Type instead`);
    root.addJSON(wellKnown);
  }
  root.resolveAll();
  return root;
}
