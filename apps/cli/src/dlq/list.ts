import type { SchemaRegistry } from "@pulsekit/contracts";
import { type DeadLetter, groupByReason, listDeadLetters } from "@pulsekit/dead-letters";
import { counted, printableJson } from "@pulsekit/support";
import { MessagePrinter } from "../consume/message-printer.ts";
import { alignedTable } from "../terminal/aligned-table.ts";
import { printJsonLines } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { LetterTable } from "./letter-table.ts";
import { type LetterFlags, suggestSubscriptions, withQuery } from "./query.ts";

export interface ListFlags extends LetterFlags {
  readonly format: "table" | "json" | "ndjson";
  readonly groupBy?: "reason";
}

type Letters = AsyncIterable<readonly DeadLetter[]>;

/** How many letters there were, and what the output leaves out. */
interface Printed {
  readonly total: number;
  readonly remark?: string | undefined;
}

export function listLetters(topic: string, flags: ListFlags, signal: AbortSignal): Promise<void> {
  return withQuery(topic, flags, signal, async (client, query) => {
    const letters = listDeadLetters(client, query);
    const print = (): Promise<Printed> => {
      if (flags.groupBy) return printGroups(letters, flags.format);
      return flags.format === "table" ? printTable(letters) : printMessages(letters, client, flags.format);
    };
    const { total, remark } = await print();
    // A live topic whose messages have all been consumed and deleted looks like an empty dead-letter topic.
    if (total === 0 && flags.subscription === undefined && !topic.endsWith("-DLQ"))
      for (const line of await suggestSubscriptions(client, query)) writeNote(line);
    writeNote(`${counted(total, "dead letter")}${remark === undefined ? "" : `; ${remark}`}`);
  });
}

async function printTable(list: Letters): Promise<Printed> {
  const table = new LetterTable();
  for await (const letters of list) for (const letter of letters) table.add(letter);
  await table.print();
  return { total: table.total, remark: table.isCut ? "--format ndjson prints them all" : undefined };
}

async function printMessages(list: Letters, registry: SchemaRegistry, format: ListFlags["format"]): Promise<Printed> {
  const printer = new MessagePrinter(registry);
  let total = 0;
  async function* runs(): AsyncGenerator<string> {
    for await (const letters of list) {
      total += letters.length;
      yield printer.ndjson(letters.map(({ message }) => message));
    }
  }
  if (format === "json") await printJsonLines(runs());
  else for await (const lines of runs()) await writeOut(lines);
  return { total };
}

async function printGroups(list: Letters, format: ListFlags["format"]): Promise<Printed> {
  const { groups, ungrouped } = await groupByReason(list);
  if (format !== "table") {
    const lines = groups.map((group) => `${JSON.stringify({ ...group, reason: group.reason ?? null })}\n`);
    const text = printableJson(lines.join(""));
    await (format === "json" ? printJsonLines([text]) : writeOut(text));
  } else if (groups.length > 0) {
    const rows = groups.map(({ count, oldestTime, newestTime, reason = "(none)" }) => [
      count,
      new Date(oldestTime).toISOString(),
      new Date(newestTime).toISOString(),
      reason,
    ]);
    await writeOut(alignedTable(["letters", "oldest", "newest", "reason"], rows));
  }
  const remark = `${ungrouped.toLocaleString("en-US")} of them have further reasons, which --reason can pick`;
  return {
    total: groups.reduce((sum, { count }) => sum + count, ungrouped),
    remark: ungrouped > 0 ? remark : undefined,
  };
}
