import { type Message, parseTopicName } from "@pulsekit/contracts";
import { inWaves, openTransactionWarning, type Scan, Scanner } from "@pulsekit/scan";
import { MessageSieve } from "./message-sieve.ts";
import { PartitionCursor } from "./partition-cursor.ts";
import { PartitionRead } from "./read-partition.ts";
import type { TakeMessages, TopicRead } from "./topic-read.ts";

const PARALLEL_PARTITIONS = 16;
/** How many of each partition's last messages give the columns, when a time window holds none. */
const EMPTY_WINDOW_SAMPLE = 10;
/** A read that wastes fewer messages than this is too quick to be worth a warning. */
const MIN_WASTED_MESSAGES = 10_000;

/**
 * Hands over the retained messages that the query can need. Those of a partition are in order, unless `top`
 * reads backwards, and a segment's come after those of its ancestors.
 */
export async function readRetained(read: TopicRead, take: TakeMessages): Promise<void> {
  const { narrowing, warnings, sample } = read;
  const sieve = new MessageSieve(read, take);
  const { from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY } = narrowing.withClockSkew ?? {};
  let [count, outside] = [0, 0];
  const { trimmed, heldBack } = await readPartitions(read, sieve, (messages) => {
    count += messages.length;
    read.onProgress(count);
    if (narrowing.withClockSkew)
      for (const { publishTime } of messages) if (publishTime < from || publishTime > to) outside++;
  });
  if (trimmed.length > 0) warnings.trimmed(trimmed.sort());
  if (heldBack.length > 0) warnings.openTransaction(openTransactionWarning(heldBack.sort()));
  adviseOnClockSkew(warnings, narrowing, { partitions: read.partitions.length, count, outside });

  if (!sample || !sieve.isEmpty || (narrowing.fromTime ?? narrowing.toTime) === undefined) return;
  // Without a message there would be no columns, and the query would then read the whole topic to find them.
  const last: TopicRead = {
    ...read,
    narrowing: { top: { end: "last", count: EMPTY_WINDOW_SAMPLE } },
    sample: undefined,
  };
  const takeSample: TakeMessages = async (messages) => {
    for (const message of messages) await sample(message);
    return true;
  };
  await readPartitions(last, new MessageSieve(last, takeSample), ({ length }) => read.onProgress((count += length)));
}

/** Warns if a clock skew would have spared most of `count` messages, of which `outside` lie outside the time window. */
export function adviseOnClockSkew(
  warnings: TopicRead["warnings"],
  { withClockSkew }: TopicRead["narrowing"],
  { partitions, count, outside }: { partitions: number; count: number; outside: number },
): void {
  const wasted = withClockSkew?.newest === undefined ? outside : count - withClockSkew.newest * partitions;
  if (wasted >= Math.max(MIN_WASTED_MESSAGES, count / 2)) warnings.noClockSkew(count, wasted);
}

async function readPartitions(
  { catalog, signal, decryption, narrowing, partitions, onSkip }: TopicRead,
  sieve: MessageSieve,
  onRead: (messages: readonly Message[]) => void,
): Promise<{ trimmed: string[]; heldBack: string[] }> {
  const partitionRead = new PartitionRead(narrowing, sieve);
  const samples = sieve.wantsSample;
  const start = partitionRead.start();
  const scanner = new Scanner(catalog, { signal, decryption, deletedIsEmpty: true });
  const trimmed: string[] = [];
  const heldBack: string[] = [];
  let hasEnough = false;
  const readOne = async (scan: Scan): Promise<boolean> => {
    const cursor = new PartitionCursor(scanner, { scan, from: start.from, end: await scan.findEnd() }, onRead);
    const outcome = await partitionRead.read(cursor, samples);
    if (outcome !== "whole") onSkip?.();
    if (await cursor.wasHeldBack()) heldBack.push(scan.topic);
    // A listed segment has existed, whereas a partition may never have been created.
    const isGone = scan.missing && parseTopicName(scan.topic).scalable;
    if (outcome !== "enough" && (cursor.trimmed || isGone)) trimmed.push(scan.topic);
    await cursor.close();
    hasEnough ||= outcome === "enough";
    return outcome !== "enough";
  };
  try {
    for (const wave of inWaves(partitions)) {
      const scans = wave.map(({ name }) => ({ topic: name, ...start }));
      await scanner.forEach(scans, PARALLEL_PARTITIONS, readOne);
      if (hasEnough) break;
    }
  } finally {
    await scanner.close();
  }
  return { trimmed, heldBack };
}
