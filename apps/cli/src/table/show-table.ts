import type { Client } from "@pulsekit/client";
import { isPulsekitError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { counted } from "@pulsekit/support";
import { createTableView, type TableView } from "@pulsekit/tableview";
import { decryptionOf } from "../connection/decryption.ts";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { withClient } from "../connection/open-client.ts";
import { withNearTopics } from "../consume/near-topics.ts";
import { MAX_TABLE_ROWS } from "../terminal/aligned-table.ts";
import { printJsonLines } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { type LogicalTypesFlags, showsLogicalTypes } from "./logical-types.ts";
import { changeAsText, type Entry, entriesAsTable, entryAsJson, sortedEntries } from "./render.ts";
import { valueSchema } from "./value-schema.ts";

export interface TableFlags extends ConnectionFlags, DecryptionFlags, LogicalTypesFlags {
  readonly watch?: boolean;
  readonly format: "table" | "json" | "ndjson";
}

const LINES_PER_WRITE = 1000;
/**
 * Errors after which the table still has every row that can be read. It then shows the state before an open
 * transaction, or the log that exists now.
 */
const HARMLESS = new Set(["LOG_REPLACED", "OPEN_TRANSACTION", "PARTITIONS_MISSING"]);
const RETENTION =
  "If it had messages, retention is the likely cause: by default Pulsar deletes a topic with no subscription within two minutes. `pulsekit produce --keep` prevents that.";

export async function showTable(topic: string, flags: TableFlags, signal: AbortSignal): Promise<void> {
  const decryption = await decryptionOf(flags);
  const show = async (client: Client): Promise<void> => {
    let problems = 0;
    const view = await createTableView(client, {
      topic,
      schema: valueSchema(showsLogicalTypes(flags)),
      decryption,
      createTopic: false,
      signal,
      onError: (error) => {
        if (!HARMLESS.has(error.code)) problems++;
        writeNote(`warning: ${error.message}`);
      },
    }).catch(async (error: unknown) => {
      if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
      // The client has found a scalable topic with this short name, and its error gives the full name to use.
      if (!parseTopicName(topic).scalable && error.message.includes("topic://")) throw error;
      const missing = await withNearTopics(client, topic, `There is no topic ${topic}`);
      throw new PulsekitError(error.code, `${missing}${missing.endsWith("?") ? "" : "."} ${RETENTION}`, {
        cause: error,
      });
    });
    try {
      await print(view, flags, signal);
    } finally {
      await view.close();
    }
    if (problems > 0)
      throw new PulsekitError(
        "TABLE_INCOMPLETE",
        `The table may lack rows: see the ${counted(problems, "warning")} above`,
      );
  };
  return withClient(flags, show, { signal });
}

async function print(view: TableView<unknown>, { watch, format }: TableFlags, signal: AbortSignal): Promise<void> {
  // Take the entries and subscribe to changes in the same turn of the event loop, so that no change is missed.
  const entries = sortedEntries(view);
  const changes = watch ? view.changes({ signal }) : [];

  const isCut = format === "table" && entries.length > MAX_TABLE_ROWS;
  if (format === "json") await printJsonLines(jsonRuns(entries, signal));
  else if (format === "ndjson") {
    for (const lines of jsonRuns(entries, signal)) await writeOut(lines);
  } else if (entries.length > 0) await writeOut(entriesAsTable(entries.slice(0, MAX_TABLE_ROWS)));
  if (entries.length === 0) writeNote(`The table is empty: only messages with a key make rows. ${RETENTION}`);
  else writeNote(`${counted(entries.length, "key")}${isCut ? "; --format ndjson prints them all" : ""}`);

  if (watch) writeNote("Watching for changes. Ctrl-C stops.");
  for await (const { key, value } of changes)
    await writeOut((format === "ndjson" ? entryAsJson : changeAsText)([key, value]));
}

function* jsonRuns(entries: readonly Entry[], signal: AbortSignal): Generator<string> {
  for (let at = 0; at < entries.length && !signal.aborted; at += LINES_PER_WRITE)
    yield entries
      .slice(at, at + LINES_PER_WRITE)
      .map(entryAsJson)
      .join("");
  signal.throwIfAborted();
}
