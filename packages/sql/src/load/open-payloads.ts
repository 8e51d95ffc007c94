import { isPulsekitError, type SchemaInfo, type SchemaRegistry } from "@pulsekit/contracts";
import { exactReader, type ValueType } from "@pulsekit/schema";
import type { UsedColumns } from "../plan/used-columns.ts";
import type { FoundTopic } from "./find-topic.ts";
import { ColumnTree } from "./payloads/column-tree.ts";
import { InferredPayloads } from "./payloads/inferred-payloads.ts";
import { RegisteredPayloads } from "./payloads/registered-payloads.ts";
import type { Payloads } from "./payloads.ts";

/**
 * Creates the `Payloads` of a topic. The rows that it stages serve every query, as long as the topic's latest schema
 * stays the same. With `only`, the rows serve just a query that uses those columns, and may be quicker to stage.
 */
export function openPayloads(topic: string, found: FoundTopic, registry: SchemaRegistry, only?: UsedColumns): Payloads {
  if (!found.schema) return new InferredPayloads(topic, registry);
  return new RegisteredPayloads(topic, found.schema, columnTree(found.schema, found), registry, only);
}

/** Throws `INVALID_SCHEMA` if the latest version is invalid. An invalid earlier version just adds no columns. */
export function columnTree(latest: SchemaInfo, { earlierSchemas = [] }: FoundTopic): ColumnTree {
  return new ColumnTree(exactReader(latest).type, earlierSchemas.flatMap(typeIfValid));
}

function typeIfValid(info: SchemaInfo): ValueType[] {
  try {
    return [exactReader(info).type];
  } catch (error) {
    if (isPulsekitError(error, "INVALID_SCHEMA")) return [];
    throw error;
  }
}
