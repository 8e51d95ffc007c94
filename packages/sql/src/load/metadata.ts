import {
  BIGINT,
  type DuckDBType,
  type DuckDBValue,
  INTEGER,
  MAP,
  mapValue,
  TIMESTAMP,
  timestampValue,
  VARCHAR,
} from "@duckdb/node-api";
import type { Message } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { COMPACTED_FLAG, KEY, PARTITION, PUBLISH_TIME } from "../column-names.ts";

export interface MetadataColumn {
  readonly name: string;
  readonly type: DuckDBType;
  readonly read: (message: Message) => DuckDBValue;
}

const NO_PROPERTIES = mapValue([]);

/** In the order of `SELECT *`. The flag, which is the same in every row, follows them. */
export const METADATA_COLUMNS: readonly MetadataColumn[] = [
  { name: PARTITION, type: INTEGER, read: ({ id }) => id.partition },
  { name: "__event_time__", type: TIMESTAMP, read: ({ eventTime }) => timestamp(eventTime) },
  { name: PUBLISH_TIME, type: TIMESTAMP, read: ({ publishTime }) => timestamp(publishTime) },
  { name: "__message_id__", type: VARCHAR, read: ({ id }) => sqlMessageId(id) },
  { name: "__sequence_id__", type: BIGINT, read: ({ sequenceId }) => BigInt.asIntN(64, sequenceId) },
  { name: "__producer_name__", type: VARCHAR, read: ({ producerName }) => producerName },
  { name: KEY, type: VARCHAR, read: ({ key }) => key ?? null },
  { name: "__properties__", type: MAP(VARCHAR, VARCHAR), read: ({ properties }) => propertyMap(properties) },
];

export const METADATA_NAMES: ReadonlySet<string> = new Set([
  ...METADATA_COLUMNS.map(({ name }) => name),
  COMPACTED_FLAG,
]);

/** Pulsar SQL's spelling, in which a message outside a batch has index 0. */
export function sqlMessageId({ ledgerId, entryId, batchIndex = -1 }: MessageIdAdv): string {
  return `(${ledgerId},${entryId},${Math.max(batchIndex, 0)})`;
}

// A producer can send any number as a time, such as nanoseconds. One that no Date can hold is NULL.
function timestamp(epochMs: number | undefined): DuckDBValue {
  return epochMs !== undefined && Math.abs(epochMs) <= 8.64e15 ? timestampValue(BigInt(epochMs) * 1000n) : null;
}

function propertyMap(properties: Record<string, string>): DuckDBValue {
  const entries = Object.entries(properties);
  return entries.length === 0 ? NO_PROPERTIES : mapValue(entries.map(([key, value]) => ({ key, value })));
}
