import { type DecryptionKeys, type Message, PulsekitError, type TableSource } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { listPartitions, openTransactionWarning, readDecryption, type Scan, Scanner } from "@pulsekit/scan";
import { Deque, readOptions } from "@pulsekit/support";
import { readTransferOptions, type TransferOptions } from "../options.ts";
import { type MessageFilter, matchesFilter } from "./message-filter.ts";

const MAX_COUNT = 100_000;
const MAX_BYTES = 256 * 1024 * 1024;
/** An entry can hold a thousand messages, so the first attempt reads only a few entries, whatever the count. */
const FIRST_ENTRIES = 16n;
const GROWTH = 4n;
const PARALLEL_PARTITIONS = 4;

/** The options of `readLastMessages`. */
export interface LastMessagesOptions extends Omit<TransferOptions, "onProgress"> {
  /** The number of messages to return, at most 100,000. */
  readonly count: number;
  /** Only messages that match this filter are counted and returned. Default: every message. */
  readonly filter?: MessageFilter | undefined;
  /**
   * The decryption keys for an encrypted topic. Default: none, and an encrypted message is left out, with a warning.
   */
  readonly decryption?: DecryptionKeys | undefined;
}

/** A message, with the time by which it is sorted among the messages of other partitions. */
interface Timed {
  readonly message: Message;
  readonly time: number;
}

interface Search {
  readonly scanner: Scanner;
  readonly count: number;
  readonly filter: MessageFilter;
  readonly onWarning: (warning: PulsekitError) => void;
}

/**
 * Reads the latest messages of a topic, and returns them oldest first. Partitions are merged by publish time, and each
 * partition keeps its own order. A segment's messages come after those of its ancestors.
 *
 * It reads back from the end only as far as necessary. A message that cannot be read is left out, with a warning.
 */
export async function readLastMessages(client: TableSource, options: LastMessagesOptions): Promise<Message[]> {
  const { topic, signal, decryption, ...settings } = readOptions("readLastMessages", options, (reader) => {
    if (reader.raw("count") === undefined) throw reader.invalid("count", "is required");
    return {
      ...readTransferOptions(reader),
      count: reader.integer("count", 1, 1, MAX_COUNT),
      filter: reader.raw("filter") ?? {},
      decryption: readDecryption(reader),
    };
  });
  const partitions = await listPartitions(client, topic, { signal });
  const scanner = new Scanner(client, { signal, decryption, deletedIsEmpty: partitions.length > 1 });
  const lastTimes = new Map<number, number>();
  let latest: Timed[] = [];
  try {
    for (let first = 0; first < partitions.length; first += PARALLEL_PARTITIONS) {
      const some = partitions.slice(first, first + PARALLEL_PARTITIONS);
      const tails = await Promise.all(some.map(({ name }) => tailOf(name, { ...settings, scanner })));
      for (const [at, { index, ancestors }] of some.entries()) {
        // The producers' clocks may differ, and a segment's messages must still follow those of its ancestors.
        const floor = ancestors.reduce((time, id) => Math.max(time, lastTimes.get(id) ?? 0), 0);
        const tail = (tails[at] ?? []).map((message) => ({ message, time: Math.max(floor, message.publishTime) }));
        lastTimes.set(
          index,
          tail.reduce((last, { time }) => Math.max(last, time), 0),
        );
        latest = lastOfBoth(latest, tail, settings.count);
      }
      checkSize(latest.reduce((sum, { message }) => sum + message.data.length, 0));
    }
    return latest.map(({ message }) => message);
  } finally {
    await scanner.close();
  }
}

/** Each attempt starts further back and reads through the same end, so chunks are never split between two reads. */
async function tailOf(topic: string, search: Search): Promise<Message[]> {
  const { scanner, count, onWarning } = search;
  let scan = await scanner.open({ topic, prefetch: 1 });
  const end = await scan.findEnd();
  let from = end.entry;
  let tail: Message[] = [];
  for (let entries = FIRST_ENTRIES; from; entries *= GROWTH) {
    from = await stepBack(scan, from, entries);
    await scan.close();
    scan = await scanner.open({ topic, from: from ?? "earliest", prefetch: 1000 });
    const read = await lastOf(scan, end.entry, search);
    tail = read.tail;
    if (from && (tail.length < count || read.unreadable?.code === "INCOMPLETE_CHUNKS")) continue;
    if (read.unreadable) onWarning(read.unreadable);
    break;
  }
  if (await scan.wasHeldBack(end)) onWarning(openTransactionWarning([topic]));
  await scan.close();
  return tail;
}

/** `undefined` stands for the start of the partition. */
async function stepBack(scan: Scan, from: MessageIdAdv, entries: bigint): Promise<MessageIdAdv | undefined> {
  let at: MessageIdAdv | undefined = from;
  let left = entries;
  while (at && at.entryId < left) {
    left -= at.entryId + 1n;
    at = await scan.entryBefore({ ledgerId: at.ledgerId, entryId: 0n });
  }
  return at && { ledgerId: at.ledgerId, entryId: at.entryId - left };
}

/** `unreadable` is the error of the latest unreadable message, if that message might have belonged in the tail. */
async function lastOf(
  scan: Scan,
  end: MessageIdAdv | undefined,
  { count, filter }: Search,
): Promise<{ tail: Message[]; unreadable: PulsekitError | undefined }> {
  const tail = new Deque<Message>();
  let bytes = 0;
  let unreadable: PulsekitError | undefined;
  let sinceUnreadable = 0;
  for (let message = end && (await scan.next(end)); message; message = scan.tryNext(end) ?? (await scan.next(end))) {
    if (message.error) [unreadable, sinceUnreadable] = [message.error, 0];
    if (message.error || !matchesFilter(message, filter)) continue;
    sinceUnreadable++;
    tail.push(message);
    bytes += message.data.length - (tail.length > count ? (tail.shift()?.data.length ?? 0) : 0);
    checkSize(bytes);
  }
  return { tail: tail.toArray(), unreadable: sinceUnreadable < count ? unreadable : undefined };
}

function lastOfBoth(a: readonly Timed[], b: readonly Timed[], count: number): Timed[] {
  const merged: Timed[] = [];
  for (let [inA, inB] = [a.length - 1, b.length - 1]; merged.length < count && (inA >= 0 || inB >= 0); ) {
    const isFromA = (a[inA]?.time ?? -1) > (b[inB]?.time ?? -1);
    merged.push((isFromA ? a[inA--] : b[inB--]) as Timed);
  }
  return merged.reverse();
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new PulsekitError("MESSAGE_TOO_LARGE", "The last messages are over 256 MiB together. Ask for fewer");
}
