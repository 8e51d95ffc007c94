import type { Client } from "@pulsekit/client";
import { type EncodedMessage, isPulsekitError, PulsekitError, type Schema } from "@pulsekit/contracts";
import type { RowSchema } from "@pulsekit/ingest";
import { writeNote } from "../terminal/output.ts";

/** How rows are written on a topic. */
export interface TopicSchema {
  /** Checks rows, and turns them into payloads. */
  readonly rows?: RowSchema;
  /** The schema that the producer declares, so that each message carries its version. */
  readonly declared?: Schema<unknown>;
  /** The schema to declare only if the broker refuses a producer without a schema. */
  readonly ifRequired?: Schema<unknown>;
}

/**
 * Fetches the topic's latest schema. With `isUsed` false, a JSON or string schema is ignored. Any other schema is then
 * an error, because the topic's consumers could not read text.
 */
export async function topicSchema(
  client: Client,
  topic: string,
  isUsed: boolean,
  signal: AbortSignal,
): Promise<TopicSchema> {
  const info = await client.getSchema(topic, { signal });
  if (!info || info.type === "None") return {};
  if (!isUsed) {
    if (info.type === "Json" || info.type === "String") return {};
    const message = `${topic} has a schema of type ${info.type}, whose consumers could not read JSON or text. Leave out --no-schema`;
    throw new PulsekitError("INCOMPATIBLE_SCHEMA", message);
  }
  const { rowEncoder, schemaFromInfo } = await import("@pulsekit/schema");
  if (info.type === "String") {
    // Every row is already a valid string, so avoid declaring a UTF-8 schema. If it were declared, `consume` and
    // `table` would print a row of JSON as text.
    const isUtf8 = /^utf-?8$/i.test(info.properties.__charset ?? "UTF-8");
    return isUtf8 ? { ifRequired: schemaFromInfo(info) } : { declared: schemaFromInfo(info) };
  }
  const declared = {
    info,
    encode: (payload: Uint8Array | string) => payload,
    decode: ({ data }: EncodedMessage) => data,
  };
  try {
    return { rows: rowEncoder(info), declared };
  } catch (error) {
    // Older brokers also accept JSON Schema documents as definitions. JSON rows can be sent without parsing one.
    if (info.type !== "Json" || !isPulsekitError(error, "INVALID_SCHEMA")) throw error;
    writeNote(`warning: the rows are not checked, as the schema of ${topic} cannot be read. ${error.message}`);
    return {};
  }
}
