import { createHash } from "node:crypto";
import type { Schema, TableSource } from "@pulsekit/contracts";
import type { ViewSettings } from "../options.ts";
import type { Doubt } from "../rows.ts";
import type { Origin } from "./layout.ts";

export function originOf<Row>(source: TableSource, settings: ViewSettings<Row>): Origin {
  const { topic, schema, version, map, indexes } = settings;
  return {
    topic,
    schema: hashOf(schema) + (schema?.variant ?? ""),
    version,
    hasMap: map !== undefined,
    indexes: indexes.names,
    url: source.stats?.().url,
  };
}

/** The reason why rows built from `stored` differ from the rows that `wanted` would give, or `undefined` if none. */
export function compareOrigins(stored: Origin, wanted: Origin): Doubt | undefined {
  const quote = (version: string | undefined): string => (version === undefined ? "none" : JSON.stringify(version));
  if (stored.topic !== wanted.topic) return { reason: "topic", explanation: `It holds another topic, ${stored.topic}` };
  if (stored.schema !== wanted.schema) return { reason: "schema", explanation: "The schema has changed" };
  if (stored.version !== wanted.version) {
    const explanation = `The version has changed from ${quote(stored.version)} to ${quote(wanted.version)}`;
    return { reason: "version", explanation };
  }
  if (stored.hasMap !== wanted.hasMap || JSON.stringify(stored.indexes) !== JSON.stringify(wanted.indexes))
    return { reason: "version", explanation: "A map or an index was added or removed" };
  return undefined;
}

function hashOf(schema: Schema<unknown> | undefined): string {
  if (!schema?.info) return schema ? "undeclared" : "none";
  const { type, definition, properties } = schema.info;
  const sorted = Object.entries(properties).sort(([a], [b]) => (a < b ? -1 : 1));
  return createHash("sha256")
    .update(JSON.stringify([type, sorted]))
    .update(definition)
    .digest("hex");
}
