import { setImmediate as nextTurn } from "node:timers/promises";
import { isPulsekitError, type Message, type TableSource, type TopicReader } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";

export const GROUP_SIZE = 1000;
const PREFETCH = 10_000;
const TIME_SLICE_MS = 8;

/** One partition, as a read sees it. */
export interface Partition {
  readonly source: TableSource;
  readonly topic: string;
  /** Its place among the partitions that are read. */
  readonly rank: number;
  readonly signal: AbortSignal | undefined;
  readonly onScanned: (messages: number) => void;
}

/** A reader that goes up to a given end and no further. A deleted partition reads as empty. */
export class Scan {
  readonly #partition: Partition;
  readonly #reader: TopicReader | undefined;
  #last: Message["id"] | undefined;

  private constructor(partition: Partition, reader: TopicReader | undefined) {
    this.#partition = partition;
    this.#reader = reader;
  }

  /** Opens a scan that starts with the whole entry `from`, or with the next one that there is. */
  static async open(partition: Partition, view: "compacted" | "plain", from: MessageIdAdv | "earliest"): Promise<Scan> {
    const { source, topic, signal } = partition;
    const opening = source.createReader({
      topic,
      from,
      inclusive: true,
      readCompacted: view === "compacted",
      createTopic: false,
      unreadable: "deliver",
      receiverQueueSize: PREFETCH,
      signal,
    });
    return new Scan(partition, await unlessDeleted(opening));
  }

  /** The entry that is last at this moment, or `undefined` if there is none. */
  async end(): Promise<MessageIdAdv | undefined> {
    const [last] = (await unlessDeleted(this.#reader?.lastMessageIds({ signal: this.#partition.signal }))) ?? [];
    return last && last.entryId >= 0n ? { ledgerId: last.ledgerId, entryId: last.entryId } : undefined;
  }

  /** The messages through `end`, in groups; the last group may run past it. If `end` was removed, what there is. */
  async *through(end: MessageIdAdv | undefined): AsyncGenerator<Message[]> {
    const reader = this.#reader;
    const { signal, onScanned } = this.#partition;
    if (!reader || !end) return;
    let sliceEnd = performance.now() + TIME_SLICE_MS;
    while (!this.#hasPassed(end)) {
      signal?.throwIfAborted();
      const group = drain(reader);
      if (group.length === 0) {
        if (await unlessDeleted(reader.hasMessageAvailable({ signal }))) continue;
        return;
      }
      this.#last = group.at(-1)?.id;
      onScanned(group.length);
      yield group;
      if (performance.now() > sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + TIME_SLICE_MS;
      }
    }
  }

  async close(): Promise<void> {
    await this.#reader?.close();
  }

  #hasPassed(end: MessageIdAdv): boolean {
    const last = this.#last;
    return last !== undefined && (compareEntries(last, end) || last.batchIndex + 1 - last.batchSize) >= 0;
  }
}

function drain(reader: TopicReader): Message[] {
  const group: Message[] = [];
  try {
    while (group.length < GROUP_SIZE) {
      const message = reader.tryReceive();
      if (!message) break;
      group.push(message);
    }
  } catch (error) {
    if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
  }
  return group;
}

/** Everything from `from` to the present end, with a reader of its own. */
export async function* scanPlain(partition: Partition, from: MessageIdAdv | "earliest"): AsyncGenerator<Message[]> {
  const scan = await Scan.open(partition, "plain", from);
  try {
    yield* scan.through(await scan.end());
  } finally {
    await scan.close();
  }
}

export function hasMoved(end: MessageIdAdv | undefined, before: MessageIdAdv | undefined): end is MessageIdAdv {
  return end !== undefined && (before === undefined || compareEntries(end, before) > 0);
}

async function unlessDeleted<T>(pending: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await pending;
  } catch (error) {
    if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return undefined;
    throw error;
  }
}
