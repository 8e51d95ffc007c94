// The lines of a dump, as described in docs/reference/copying.md. Every later release must be able to read what a
// release has written.
import { isUtf8 } from "node:buffer";
import { PulsekitError, type SchemaType } from "@pulsekit/contracts";
import type { CarriedMessage, SchemaVersion, TopicOutline } from "../carried-message.ts";
import { JsonFields } from "./json-fields.ts";

export const DUMP_FORMAT = "pulsekit-dump";
export const DUMP_VERSION = 1;
/** JSON escaping can take six characters for one byte, so a payload above this size is always written as base64. */
const MAX_TEXT_BYTES = 1024 * 1024;

export function headerLine({ topic, partitions }: TopicOutline): string {
  return line({ format: DUMP_FORMAT, version: DUMP_VERSION, topic, partitions });
}

export function schemaLine({ version, info }: SchemaVersion): string {
  const { name, type: schemaType, definition, properties } = info;
  const bytes = Buffer.from(definition);
  return line({ type: "schema", version, name, schemaType, ...bytesMember("definition", bytes), properties });
}

export function parseSchema(fields: JsonFields): SchemaVersion {
  const info = {
    name: fields.text("name"),
    type: fields.text("schemaType") as SchemaType,
    definition: fields.bytes("definition") ?? Buffer.alloc(0),
    properties: fields.properties("properties"),
  };
  return { version: fields.text("version"), info };
}

export function messageLine(message: CarriedMessage): string {
  const { id, partition, publishTime, key, orderingKey, value, properties, eventTime, deliverAt } = message;
  return line({
    type: "message",
    id,
    partition,
    publishTime,
    key: typeof key === "string" ? key : undefined,
    keyBase64: typeof key === "object" ? key.toString("base64") : undefined,
    ...(orderingKey && bytesMember("orderingKey", orderingKey)),
    ...(value === null ? { value } : bytesMember("value", value)),
    properties: Object.keys(properties).length > 0 ? properties : undefined,
    eventTime,
    deliverAt,
    schema: message.schema?.version,
    encrypted: message.encrypted || undefined,
  });
}

export function parseMessage(fields: JsonFields, schemas: ReadonlyMap<string, SchemaVersion>): CarriedMessage {
  const value = fields.raw("value") === null ? null : fields.bytes("value");
  if (value === undefined) throw new Error('it has neither "value" nor "valueBase64"');
  const schema = fields.has("schema") ? schemas.get(fields.text("schema")) : undefined;
  if (fields.has("schema") && !schema) throw new Error("no earlier line has its schema");
  return {
    id: fields.text("id"),
    partition: fields.count("partition"),
    publishTime: fields.count("publishTime"),
    key: fields.has("key") ? fields.text("key") : fields.bytes("key"),
    orderingKey: fields.bytes("orderingKey"),
    value,
    properties: fields.properties("properties"),
    eventTime: fields.has("eventTime") ? fields.count("eventTime") : undefined,
    deliverAt: fields.has("deliverAt") ? fields.count("deliverAt") : undefined,
    schema,
    encrypted: fields.raw("encrypted") === true,
  };
}

export function endLine(messages: number, gaps: readonly PulsekitError[], sha256: string): string {
  return line({ type: "end", messages, gaps: gapsToJson(gaps), sha256 });
}

export function gapsToJson(gaps: readonly PulsekitError[]): object[] {
  return gaps.map(({ code, message }) => ({ code, message }));
}

export function parseGaps(fields: JsonFields): PulsekitError[] {
  return fields.list("gaps").map((json) => {
    const gap = new JsonFields(json);
    return new PulsekitError(gap.text("code"), gap.text("message"));
  });
}

function bytesMember(name: string, bytes: Buffer): Record<string, string> {
  return bytes.length <= MAX_TEXT_BYTES && isUtf8(bytes)
    ? { [name]: bytes.toString() }
    : { [`${name}Base64`]: bytes.toString("base64") };
}

function line(members: object): string {
  return `${JSON.stringify(members)}\n`;
}
