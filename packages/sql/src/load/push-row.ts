import { blobValue } from "@duckdb/node-api";
import type { Message } from "@pulsekit/contracts";
import { type MetadataColumn, textLength } from "./metadata.ts";
import type { StagedPayload } from "./payloads.ts";
import type { StagingTable } from "./staging-table.ts";

/** Adds a row to a table whose first columns are `metadata`, followed by the payload's. Returns the row's size. */
export function pushRow(
  table: StagingTable,
  metadata: readonly MetadataColumn[],
  message: Message,
  payload: StagedPayload | undefined,
): number {
  const { columns } = table;
  let index = 0;
  let bytes = (payload?.json?.length ?? 0) + (payload?.bytes?.length ?? 0);
  for (const { read } of metadata) {
    const value = read(message);
    bytes += textLength(value);
    columns[index++]?.push(value);
  }
  if (payload) {
    columns[index]?.push(payload.json);
    columns[index + 1]?.push(payload.bytes && blobValue(payload.bytes));
  }
  table.endRow(bytes);
  return bytes;
}
