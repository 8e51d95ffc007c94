import type { EncodedMessage } from "@pulsekit/contracts";

/** The properties that say why and when a message was dead-lettered. The Java client sets neither. */
export const FAILURE_PROPERTIES = ["FAILURE_REASON", "FAILURE_TIME"] as const;

/**
 * The properties that identify the writer's schema. A copy has them if the topic it was sent to refused that schema.
 */
export const ORIGIN_SCHEMA_PROPERTIES = ["ORIGIN_SCHEMA_TOPIC", "ORIGIN_SCHEMA_VERSION"] as const;

const VERSION_BYTES = 8;
const VERSION = /^\d{1,18}$/;

type Copy = EncodedMessage & { readonly properties: Readonly<Record<string, string>> };

/**
 * The message to pass to a schema's `decode`. If the message is a copy that was stored without its schema, the result
 * has the original topic and schema version, so that the registry can find the schema. Any other message is returned as
 * it is.
 */
export function asWritten(message: Copy): EncodedMessage {
  if (message.schemaVersion !== undefined) return message;
  const { ORIGIN_SCHEMA_TOPIC: topic, ORIGIN_SCHEMA_VERSION: version } = message.properties;
  if (topic === undefined || version === undefined || !VERSION.test(version)) return message;
  const schemaVersion = Buffer.alloc(VERSION_BYTES);
  schemaVersion.writeBigInt64BE(BigInt(version));
  const { data, key, keyIsBase64 } = message;
  return { topic, data, key, keyIsBase64, schemaVersion };
}

/** The properties that `asWritten` reads. The version is written as `pulsar-admin schemas get --version` takes it. */
export function originSchemaProperties(topic: string, schemaVersion: Uint8Array): Record<string, string> {
  const version = BigInt(`0x${Buffer.from(schemaVersion).toString("hex")}`);
  return { ORIGIN_SCHEMA_TOPIC: topic, ORIGIN_SCHEMA_VERSION: String(version) };
}
