import { PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { replayDeadLetters } from "@pulsekit/dead-letters";
import { counted, printable } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import { LetterTable } from "./letter-table.ts";
import { inFlagWords, type LetterFlags, withQuery } from "./query.ts";

export interface ReplayFlags extends LetterFlags {
  readonly to?: string;
  readonly onlyFailed?: boolean;
  readonly retryTopic?: string;
  readonly dryRun?: boolean;
}

export async function replayLetters(topic: string, flags: ReplayFlags, signal: AbortSignal): Promise<void> {
  const { onlyFailed, retryTopic, dryRun } = flags;
  if (retryTopic !== undefined && !onlyFailed) throw new UsageError("--retry-topic needs --only-failed");
  const to = flags.to === undefined ? undefined : parseTopicName(flags.to).fullName;
  const action = `replay dead letters of ${topic}`;
  const approved = dryRun ? flags : await approveChange(flags, { action, topic, signal });
  const replayed = new LetterTable();
  let failed = 0;
  try {
    await withQuery(topic, approved, signal, async (client, query) => {
      const result = await replayDeadLetters(client, {
        ...query,
        ...{ to, onlyFailed, retryTopic, dryRun },
        onTarget: (target, subscriptions) => writeNote(printable(whoGetsThem(target, subscriptions, to === undefined))),
        onReplayed: (letter) => replayed.add(letter),
        onFailed: ({ message }, error) =>
          writeNote(`warning: letter ${message.id.toString()} stays: ${inFlagWords(error)}`),
      });
      failed = result.failed;
    });
    if (dryRun) await replayed.print();
  } finally {
    writeNote(`${dryRun ? "Would replay" : "Replayed"} ${counted(replayed.total, "dead letter")}`);
  }
  if (failed > 0) throw new PulsekitError("REPLAY_FAILED", `${counted(failed, "dead letter")} could not be replayed`);
}

function whoGetsThem(topic: string, subscriptions: readonly string[] | undefined, isOrigin: boolean): string {
  if (subscriptions?.length === 0)
    return `warning: ${topic} has no subscription, so only a retention policy keeps the replayed messages`;
  const every = `Every subscription of ${topic} gets the replayed messages`;
  const who = subscriptions ? `${every}: ${subscriptions.join(", ")}` : every;
  return isOrigin && subscriptions?.length !== 1 ? `${who}. With --only-failed, just the one that failed does` : who;
}
