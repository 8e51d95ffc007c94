import { discardDeadLetters } from "@pulsekit/dead-letters";
import { counted } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import { LetterTable } from "./letter-table.ts";
import { type LetterFlags, withQuery } from "./query.ts";

export interface DiscardFlags extends LetterFlags {
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

export async function discardLetters(topic: string, flags: DiscardFlags, signal: AbortSignal): Promise<void> {
  const { all, dryRun, id, key, property, reason } = flags;
  if (!all && [id, key, property, reason].every((flag) => flag === undefined))
    throw new UsageError("Pick the letters with --id, --key, --property, --reason or --no-reason, or give --all");
  const action = `discard dead letters of ${topic}`;
  const approved = dryRun ? flags : await approveChange(flags, { action, topic, signal });
  const discarded = new LetterTable();
  try {
    await withQuery(topic, approved, signal, async (client, query) => {
      await discardDeadLetters(client, { ...query, all, dryRun, onDiscarded: (letter) => discarded.add(letter) });
    });
    if (dryRun) await discarded.print();
  } finally {
    writeNote(`${dryRun ? "Would discard" : "Discarded"} ${counted(discarded.total, "dead letter")}`);
  }
}
