import type { Command } from "@pulsekit/proto";
import { Refusal } from "../../refusal.ts";
import { acceptWriter } from "../../schemas/acceptance.ts";
import { encodeVersion } from "../../schemas/registry.ts";
import { fromWire } from "../../schemas/schema.ts";
import { topicName, topicNotFound } from "../../topics/catalog.ts";
import type { Session } from "../session.ts";

export function getSchema({ state, client }: Session, { requestId, topic, schemaVersion }: Command<"getSchema">): void {
  const name = topicName(topic);
  if (schemaVersion && schemaVersion.length !== 8)
    throw new Refusal("IncompatibleSchema", "A schema version has eight bytes; leave it out to get the latest");
  const version = schemaVersion && Number(Buffer.from(schemaVersion).readBigInt64BE());
  const found = state.catalog.schemas.find(name, version);
  if (!found) throw new Refusal("TopicNotFound", `Topic not found or no-schema ${name.fullName}`);
  const schema = { ...found, name: `${name.namespace}/${topicName(name.parent).localName}` };
  client.send({ type: "getSchemaResponse", requestId, schema, schemaVersion: encodeVersion(found.version) });
}

export function registerSchema({ state: { catalog }, client }: Session, command: Command<"registerSchema">): void {
  const name = topicName(command.topic);
  // Unlike the command that creates a producer, this command treats raw bytes as no schema.
  const schema = command.schema.type === "None" ? undefined : fromWire(command.schema);
  if (!catalog.exists(name)) throw topicNotFound(name);
  const schemaVersion = encodeVersion(acceptWriter(catalog, name, schema));
  client.send({ type: "registerSchemaResponse", requestId: command.requestId, schemaVersion });
}
