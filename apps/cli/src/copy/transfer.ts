import type { Client } from "@pulsekit/client";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { Progress, TransferOptions, TransferResult, WriteOptions } from "@pulsekit/dump";
import { counted } from "@pulsekit/support";
import type { ConnectionFlags } from "../connection/flags.ts";
import { KEEP_SUBSCRIPTION, keepingWarning, retentionWarning } from "../produce/retention.ts";
import { withFlagNames } from "../terminal/flag-words.ts";
import { writeNote } from "../terminal/output.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";

type Hooks = Pick<TransferOptions, "onProgress" | "onWarning">;

/** The flags that `restore` and `copy` share. */
export interface WriteFlags extends ConnectionFlags, Pick<WriteOptions, "keyHash" | "compression" | "markSource"> {
  readonly keep?: boolean;
  readonly batch?: boolean;
}

const FLAGS: Readonly<Record<string, string>> = {
  allowPartial: "--allow-partial",
  allowPlaintext: "--allow-plaintext",
  encryption: "--encryption-key",
  keyHash: "--key-hash",
};
/** Where there is no terminal for a bar, such as in a job's log, a line is written this often. */
const LOG_EVERY_MS = 10_000;

/**
 * Runs a dump, a restore or a copy with its progress and warnings on stderr. `outcome` says what a failure has left behind,
 * given the number of messages that had been moved.
 */
export async function transfer<Result extends TransferResult>(
  verb: string,
  outcome: (messages: number) => string,
  work: (hooks: Hooks) => Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar();
  let moved = 0;
  let loggedAt = performance.now();
  const onProgress = ({ messages, bytes, publishTime, total }: Progress): void => {
    moved = messages;
    const reached = total === undefined ? `, up to ${new Date(publishTime).toJSON()}` : "";
    const label = `${counted(messages, "message")} ${verb} (${(bytes / 2 ** 20).toFixed(1)} MiB${reached})`;
    bar.update(label, total === undefined ? undefined : messages / total);
    if (process.stderr.isTTY || performance.now() - loggedAt < LOG_EVERY_MS) return;
    loggedAt = performance.now();
    writeNote(label);
  };
  try {
    return await work({ onProgress, onWarning: (warning) => writeNote(`warning: ${inFlagWords(warning)}`) });
  } catch (error) {
    if (!isPulsekitError(error)) throw error;
    throw new PulsekitError(error.code, `${inFlagWords(error)}\n${outcome(moved)}`, { cause: error });
  } finally {
    bar.clear();
  }
}

/** A gap fails the command, so that a script cannot take a part for the whole. */
export function requireWhole({ whole }: TransferResult, what: string): void {
  if (!whole) throw new PulsekitError("NOT_WHOLE", `The ${what} is not whole: see the warnings above`);
}

export function writeOptionsOf(
  client: Client,
  { keep, batch, keyHash, compression, markSource }: WriteFlags,
): WriteOptions {
  const initialSubscription = keep ? client.subscriptionName(KEEP_SUBSCRIPTION) : undefined;
  return { initialSubscription, batching: batch, keyHash, compression, markSource };
}

/** Runs a restore or a copy. With `--keep`, a scalable target is told of that subscription as soon as it has messages. */
export async function whileKeeping<Result>(
  client: Client,
  topic: string,
  flags: WriteFlags,
  { onProgress, ...hooks }: Hooks,
  work: (hooks: Hooks) => Promise<Result>,
): Promise<Result> {
  let warning: Promise<string | undefined> | undefined;
  const progressed = (progress: Progress): void => {
    if (flags.keep) warning ??= keepingWarning(topic, client.subscriptionName(KEEP_SUBSCRIPTION), flags);
    onProgress?.(progress);
  };
  try {
    return await work({ ...hooks, onProgress: progressed });
  } finally {
    const text = await warning;
    if (text) writeNote(`warning: ${text}`);
  }
}

/** Says what differs from the source, and whether anything keeps the messages. */
export async function notePublished(topic: string, { messages }: TransferResult, flags: WriteFlags): Promise<void> {
  if (messages === 0) return;
  if (!flags.markSource)
    writeNote("They have new ids and publish times; --mark-source keeps the old ones as properties.");
  const warning = flags.keep ? undefined : await retentionWarning(topic, flags);
  if (warning) writeNote(`warning: ${warning}`);
}

function inFlagWords(error: unknown): string {
  return withFlagNames(describeError(error), FLAGS);
}
