import { type Message, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import type { Scan, Scanner, ScanPosition, TopicPartition } from "@pulsekit/scan";

/** The context of one catch-up, which brings a cached topic up to date. */
export interface CatchUp {
  readonly scanner: Scanner;
  readonly partitions: readonly TopicPartition[];
  /** Runs `work` for each partition, a few at a time and parents first. `rank` is the index in `partitions`. */
  readonly eachPartition: (work: (topic: string, rank: number) => Promise<void>) => Promise<void>;
  /** Called for each group of messages that is read. */
  readonly onRead: (messages: number) => void;
  /** Called for each partition on which an open transaction holds messages back. */
  readonly onHeldBack: (partition: string) => void;
}

/** Keeps cached rows equal to one view of a topic. */
export interface Follower {
  /** About how much memory it holds between queries. */
  readonly bytes: number;
  /** Applies what has changed. After a failure, it can be called again only if it had read no message. */
  catchUp(catchUp: CatchUp): Promise<void>;
  /** Called with the new number of each row, after the dropped rows have been removed. */
  renumber(numbers: Int32Array): void;
}

/** The topic has something that the cache cannot hold, so queries read it without the cache. */
export class NotCacheable extends Error {}

/** The error for when the topic may not continue from its cached rows, so the rows have to be read afresh. */
export function discontinuity(partition: string): PulsekitError {
  return new PulsekitError("LOG_REPLACED", `${partition} does not continue its cached rows`, { retriable: true });
}

/** Reads an open scan of the plain log to its end, and closes it. */
export async function readToEnd(
  { onRead, onHeldBack }: CatchUp,
  scan: Scan,
  take: (messages: readonly Message[]) => Promise<void>,
): Promise<void> {
  const end = await scan.findEnd();
  for await (const messages of scan.through(end.entry)) {
    if (scan.trimmed) break;
    onRead(messages.length);
    await take(messages);
  }
  if (await scan.wasHeldBack(end)) onHeldBack(scan.topic);
  // A listed segment has existed, so if it is missing, messages were lost. Only a read without the cache reports that.
  if (scan.trimmed || (scan.missing && parseTopicName(scan.topic).scalable)) throw discontinuity(scan.topic);
  await scan.close();
}

/** The position from which to resume after a message. It keeps no reference to the message's bytes. */
export function positionOf({ id, publishTime, producerName, replicatedFrom }: Message): ScanPosition {
  return { id, publishTime, producerName, replicatedFrom };
}

/** The first entry that a message needs. */
export function startOf({ id }: Message): MessageIdAdv {
  return id.firstChunkMessageId ?? id;
}

export function isSameEntry(a: MessageIdAdv | undefined, b: MessageIdAdv | undefined): boolean {
  return a && b ? compareEntries(a, b) === 0 : a === b;
}

/**
 * Throws `NotCacheable` for an unreadable message that a later read might be able to read, for example once its
 * decryption key is available.
 */
export function checkLasting({ error }: Message): void {
  if (error?.code === "DECRYPTION_FAILED" || error?.code === "CHECKSUM_MISMATCH") throw new NotCacheable(error.message);
}
