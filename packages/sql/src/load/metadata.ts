import {
  BIGINT,
  DuckDBMapValue,
  type DuckDBType,
  type DuckDBValue,
  INTEGER,
  MAP,
  mapValue,
  TIMESTAMP,
  timestampValue,
  VARCHAR,
} from "@duckdb/node-api";
import type { CompactedKey } from "@pulsekit/compacted-reader";
import type { Message } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { MAX_DATE_MS } from "@pulsekit/support";
import { COMPACTED_FLAG, KEY, MESSAGE_ID, PARTITION, PUBLISH_TIME } from "../column-names.ts";

export interface MetadataColumn {
  readonly name: string;
  readonly type: DuckDBType;
  readonly read: (message: Message) => DuckDBValue;
  /** For a column that the index of a compacted read can fill, with no second pass. */
  readonly readIndexed?: (entry: CompactedKey) => DuckDBValue;
}

const NO_PROPERTIES = mapValue([]);

/** In the order of `SELECT *`. The flag, which is the same in every row, follows them. */
export const METADATA_COLUMNS: readonly MetadataColumn[] = [
  indexed(PARTITION, INTEGER, ({ id }) => id.partition),
  { name: "__event_time__", type: TIMESTAMP, read: ({ eventTime }) => timestamp(eventTime) },
  indexed(PUBLISH_TIME, TIMESTAMP, ({ publishTime }) => timestamp(publishTime)),
  indexed(MESSAGE_ID, VARCHAR, ({ id }) => sqlMessageId(id)),
  { name: "__sequence_id__", type: BIGINT, read: ({ sequenceId }) => BigInt.asIntN(64, sequenceId) },
  { name: "__producer_name__", type: VARCHAR, read: ({ producerName }) => producerName },
  indexed(KEY, VARCHAR, ({ key }) => key ?? null),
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

/** How much text a metadata value holds. Properties can be as large as a payload. */
export function textLength(value: DuckDBValue): number {
  if (typeof value === "string") return value.length;
  if (!(value instanceof DuckDBMapValue)) return 0;
  return value.entries.reduce((sum, entry) => sum + textLength(entry.key) + textLength(entry.value), 0);
}

function indexed(name: string, type: DuckDBType, read: (entry: CompactedKey) => DuckDBValue): MetadataColumn {
  return { name, type, read, readIndexed: read };
}

// A producer can send any number as a time, such as nanoseconds. One that no Date can hold is NULL.
function timestamp(epochMs: number | undefined): DuckDBValue {
  return epochMs !== undefined && Math.abs(epochMs) <= MAX_DATE_MS ? timestampValue(BigInt(epochMs) * 1000n) : null;
}

function propertyMap(properties: Record<string, string>): DuckDBValue {
  const entries = Object.entries(properties);
  return entries.length === 0 ? NO_PROPERTIES : mapValue(entries.map(([key, value]) => ({ key, value })));
}
