import type { Message } from "@pulsekit/contracts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { MessagePrinter } from "../consume/message-printer.ts";
import { alignedTable, type Cell, MAX_TABLE_ROWS } from "../terminal/aligned-table.ts";
import { counted, writeNote, writeOut } from "../terminal/output.ts";
import { type LetterFlags, waitingLetters } from "./letters.ts";

export interface ListFlags extends LetterFlags {
  readonly format: "table" | "ndjson";
}

const HEADER = ["dead since", "key", "bytes", "origin", "subscription", "origin id"];

export async function listLetters(topic: string, flags: ListFlags, signal: AbortSignal): Promise<void> {
  const rows: Cell[][] = [];
  let total = 0;
  await withClient(
    flags,
    async (client) => {
      noteTroubles(client);
      const printer = new MessagePrinter(client);
      for await (const { letters } of waitingLetters(client, topic, flags, signal)) {
        total += letters.length;
        if (flags.format === "ndjson") await writeOut(await printer.ndjson(letters));
        else rows.push(...letters.slice(0, MAX_TABLE_ROWS - rows.length).map(rowOf));
      }
    },
    { signal },
  );
  if (rows.length > 0) await writeOut(alignedTable(HEADER, rows));
  const isCut = flags.format === "table" && total > rows.length;
  writeNote(`${counted(total, "dead letter")}${isCut ? "; --format ndjson prints them all" : ""}`);
}

function rowOf({ publishTime, key = "", data, properties }: Message): Cell[] {
  const { REAL_TOPIC = "", REAL_SUBSCRIPTION = "", ORIGIN_MESSAGE_ID = "" } = properties;
  const origin = REAL_TOPIC.replace(/^persistent:\/\/(public\/default\/)?/, "");
  return [new Date(publishTime).toISOString(), key, data.length, origin, REAL_SUBSCRIPTION, ORIGIN_MESSAGE_ID];
}
