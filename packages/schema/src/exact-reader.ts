import type { EncodedMessage, SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";
import { decodeWith } from "./codec.ts";
import { parseJsonNumbers } from "./exact-json.ts";
import { readText } from "./json.ts";
import { isSeparated, separatedPair, sideInfo, splitPair } from "./key-value-info.ts";
import { registeredType } from "./protobuf/protobuf.ts";
import { readWithUnknownFields } from "./protobuf/unknown-fields.ts";
import { checked, describe, schemaFromInfo } from "./registered.ts";
import type { ValueType } from "./value-type.ts";

/** Reads the messages of one version of a schema as they were written. */
export interface ExactReader {
  /**
   * The type that `describeSchema` returns, plus the details that show how versions relate to each other. For JSON, it
   * also has the dates, times and decimals that the definition declares. Such a decimal has the precision `Infinity`,
   * and its values may have more digits after the point than its `scale`.
   */
  readonly type: ValueType;
  /** The schema of the message's payload. For a key/value schema with a separated key, this is the value's schema. */
  readonly payload: SchemaInfo;
  /**
   * Reads a message with this version, whatever the message's `schemaVersion`. Throws `DECODE_FAILED`.
   *
   * - JSON values are not converted. A number is a `JsonNumber` where its exact digits may matter.
   * - A Protobuf field that this version lacks gets a name such as `#7`.
   * - With a separated key, an empty payload that cannot be decoded gives the key with a null value.
   * - Bytes may be views of the payload rather than copies.
   */
  read(message: EncodedMessage): unknown;
}

// A message without a version is never looked up.
const NO_REGISTRY: SchemaRegistry = { getSchema: () => Promise.resolve(undefined) };

/**
 * Makes a reader for one version of a schema. It is for tools that combine many versions and must lose no data, as SQL
 * does. Throws `INVALID_SCHEMA`.
 */
export function exactReader(info: SchemaInfo): ExactReader {
  const type = describe(checked(info), true);
  if (info.type === "KeyValue") return { type, ...pairReader(info) };
  if (info.type === "Json") {
    const fractions = hasExactFractions(type);
    const parse = (data: Buffer): unknown => parseJsonNumbers(readText(data), fractions);
    return { type, payload: info, read: (message) => decodeWith("JSON", parse, message) };
  }
  const message = info.type === "Protobuf" || info.type === "ProtobufNative" ? registeredType(info) : undefined;
  if (message) {
    const decode = (data: Buffer): unknown => readWithUnknownFields(message, data);
    return { type, payload: info, read: (encoded) => decodeWith("Protobuf", decode, encoded) };
  }
  const schema = schemaFromInfo(info);
  return { type, payload: info, read: ({ topic, data }) => schema.decode(bare(topic, data), NO_REGISTRY) };
}

function pairReader(info: SchemaInfo): Omit<ExactReader, "type"> {
  const [key, value] = [exactReader(sideInfo(info, "key")), exactReader(sideInfo(info, "value"))];
  const separated = isSeparated(info);
  return {
    payload: separated ? value.payload : info,
    read(message) {
      const { topic } = message;
      const parts = separated ? separatedPair(message) : decodeWith("key/value", splitPair, message);
      const pair = { key: parts.key && key.read(bare(topic, parts.key)), value: null as unknown };
      try {
        pair.value = parts.value && value.read(bare(topic, parts.value));
      } catch (error) {
        if (message.data.length > 0) throw error;
      }
      return pair;
    },
  };
}

function bare(topic: string, data: Buffer): EncodedMessage {
  return { topic, data, key: undefined, keyIsBase64: false, schemaVersion: undefined };
}

/**
 * Whether the exact digits after a decimal point matter in this type. The trailing zero of 9.50 gives a decimal its
 * scale, and the zeros of 5.000000000 show that Java wrote seconds rather than milliseconds.
 */
function hasExactFractions(type: ValueType): boolean {
  if (type.kind === "record") return type.fields.some((field) => hasExactFractions(field.type));
  if (type.kind === "list") return hasExactFractions(type.items);
  return type.kind === "map" ? hasExactFractions(type.values) : type.kind === "decimal" || type.kind === "timestamp";
}
