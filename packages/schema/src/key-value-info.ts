import type { EncodedMessage, SchemaInfo, SchemaType } from "@pulsekit/contracts";
import { asBuffer } from "./codec.ts";
import { parsing } from "./errors.ts";
import { isObject } from "./shape.ts";

export type Side = "key" | "value";

/** Java's names for the types, by which a key/value schema refers to its halves. */
const JAVA_NAMES: Partial<Record<SchemaType, string>> = {
  None: "BYTES",
  String: "STRING",
  Json: "JSON",
  Protobuf: "PROTOBUF",
  Avro: "AVRO",
  Bool: "BOOLEAN",
  Int8: "INT8",
  Int16: "INT16",
  Int32: "INT32",
  Int64: "INT64",
  Float: "FLOAT",
  Double: "DOUBLE",
  Date: "DATE",
  Time: "TIME",
  Timestamp: "TIMESTAMP",
  KeyValue: "KEY_VALUE",
  Instant: "INSTANT",
  LocalDate: "LOCAL_DATE",
  LocalTime: "LOCAL_TIME",
  LocalDateTime: "LOCAL_DATE_TIME",
  ProtobufNative: "PROTOBUF_NATIVE",
  AutoConsume: "AUTO_CONSUME",
  External: "EXTERNAL",
};

const BYTES: SchemaInfo = { name: "Bytes", type: "None", definition: new Uint8Array(), properties: {} };

/** Each part after its length, which is -1 for null. Inline payloads and the definition share this layout. */
export function joinPair(key: Uint8Array | null, value: Uint8Array | null): Buffer {
  const valueAt = 4 + (key?.length ?? 0);
  const pair = Buffer.allocUnsafe(valueAt + 4 + (value?.length ?? 0));
  pair.writeInt32BE(key?.length ?? -1);
  if (key) pair.set(key, 4);
  pair.writeInt32BE(value?.length ?? -1, valueAt);
  if (value) pair.set(value, valueAt + 4);
  return pair;
}

export function splitPair(pair: Buffer): Record<Side, Buffer | null> {
  let position = 0;
  const next = (): Buffer | null => {
    const length = position + 4 <= pair.length ? pair.readInt32BE(position) : Infinity;
    position += 4 + Math.max(length, 0);
    if (length < -1 || position > pair.length) throw new Error("a length does not match the bytes that follow it");
    return length === -1 ? null : pair.subarray(position - length, position);
  };
  const parts = { key: next(), value: next() };
  if (position < pair.length) throw new Error(`${pair.length - position} bytes follow the value`);
  return parts;
}

/** The key and value bytes of a message whose key is separated. A received tombstone has only the key. */
export function separatedPair(message: EncodedMessage & { readonly value?: unknown }): Record<Side, Buffer | null> {
  const { key, keyIsBase64, data } = message;
  return {
    key: key === undefined ? null : Buffer.from(key, keyIsBase64 ? "base64" : "utf8"),
    value: data.length === 0 && message.value === null ? null : data,
  };
}

export function keyValueInfo(
  key: SchemaInfo | undefined,
  value: SchemaInfo | undefined,
  separated: boolean,
): SchemaInfo {
  const properties: Record<string, string> = { "kv.encoding.type": separated ? "SEPARATED" : "INLINE" };
  for (const [side, info = BYTES] of Object.entries({ key, value })) {
    properties[`${side}.schema.name`] = info.name;
    properties[`${side}.schema.type`] = JAVA_NAMES[info.type] ?? "BYTES";
    properties[`${side}.schema.properties`] = JSON.stringify(info.properties);
  }
  const definition = joinPair((key ?? BYTES).definition, (value ?? BYTES).definition);
  return { name: "KeyValue", type: "KeyValue", definition, properties };
}

export function isSeparated(info: SchemaInfo): boolean {
  return info.properties["kv.encoding.type"] === "SEPARATED";
}

/** The schema of one half of a registered key/value schema. */
export function sideInfo({ definition, properties }: SchemaInfo, side: Side): SchemaInfo {
  return parsing("the key/value definition", () => {
    const javaName = properties[`${side}.schema.type`];
    const own: unknown = JSON.parse(properties[`${side}.schema.properties`] || "{}");
    return {
      name: properties[`${side}.schema.name`] ?? "",
      type: (Object.keys(JAVA_NAMES) as SchemaType[]).find((type) => JAVA_NAMES[type] === javaName) ?? "None",
      definition: (definition.length > 0 ? splitPair(asBuffer(definition))[side] : null) ?? BYTES.definition,
      properties: isObject(own) ? (own as Record<string, string>) : {},
    };
  });
}
