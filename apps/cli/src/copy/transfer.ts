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
/** How often progress is logged when there is no terminal for a progress bar, such as in a job's log. */
const LOG_EVERY_MS = 10_000;

/**
 * Runs a dump, a restore or a copy, with its progress and warnings on stderr. After a failure, `outcome` is called with
 * the number of messages moved so far, and describes what has been left behind.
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

/** Fails the command if the transfer has a gap, so that a script cannot mistake a partial result for a complete one. */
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

/**
 * Runs a restore or a copy. With `--keep` and a scalable target, it registers the keeping subscription through the
 * admin API as soon as the first messages are published. See `keepingWarning`.
 */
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

/** Tells the user how the published messages differ from the originals, and warns if nothing retains them. */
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
