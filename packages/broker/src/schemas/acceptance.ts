// Applies a topic's schema policies to the schema that a producer or a consumer declares.

import type { TopicName } from "@pulsekit/contracts";
import { Refusal } from "../refusal.ts";
import { consumersOf } from "../stats/figures.ts";
import type { Catalog } from "../topics/catalog.ts";
import type { Topic } from "../topics/topic.ts";
import type { Schema } from "./schema.ts";

/** Gives the version that a producer writes with, and adds the schema if it is new and may be added. */
export function acceptWriter(catalog: Catalog, name: TopicName, schema: Schema | undefined): number | undefined {
  const { schemas } = catalog;
  if (!schema) {
    if (!catalog.policy(name, "schemaValidation") || !schemas.find(name)) return undefined;
    throw new Refusal(
      "IncompatibleSchema",
      "Producers cannot connect or send message without a schema to topics with a schema when SchemaValidationEnforced is enabled",
    );
  }
  if (catalog.policy(name, "schemaAutoUpdate"))
    return schemas.register(name, schema, catalog.policy(name, "schemaStrategy"));
  const version = schemas.versionOf(name, schema);
  if (version !== undefined) return version;
  throw new Refusal("IncompatibleSchema", "Schema not found and schema auto updating is disabled.");
}

/** A consumer's schema becomes the topic's only if nothing has used the topic yet. */
export function acceptReader(catalog: Catalog, topic: Topic, schema: Schema): void {
  const consumers = consumersOf(topic);
  const isUsed =
    topic.log.count > 0 ||
    topic.producers.admitted.length > 0 ||
    consumers.some(({ request }) => request.schema?.type !== "AutoConsume");
  if (isUsed || catalog.schemas.find(topic.name))
    catalog.schemas.checkReader(topic.name, schema, topic.policy("schemaStrategy"));
  else acceptWriter(catalog, topic.name, schema);
}
