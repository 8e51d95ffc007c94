import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isPulsekitError, type Message, type TableSource, type TopicReader } from "@pulsekit/contracts";
import { compareEntries, type MessageId } from "@pulsekit/messageid";

const PARALLEL_PARTITIONS = 16;
const GROUP_SIZE = 2048;
const PREFETCH = 10_000;

export interface RetainedRead {
  readonly partitions: readonly string[];
  readonly from: "earliest" | Date;
  readonly signal: AbortSignal;
  /** Takes the next messages of some partition, and says whether it wants more. */
  readonly take: (messages: readonly Message[]) => Promise<boolean>;
}

/**
 * Reads several partitions at once, each up to the end that it has when its read starts. Returns those whose end was
 * removed before the read got there. Every reader is closed when this settles.
 */
export async function readRetained(source: TableSource, read: RetainedRead): Promise<string[]> {
  const stop = new AbortController();
  const signal = AbortSignal.any([read.signal, stop.signal]);
  setMaxListeners(0, signal);
  const queue = read.partitions.values();
  const trimmed: string[] = [];
  const failures: unknown[] = [];

  const work = async (): Promise<void> => {
    try {
      for (const topic of queue) {
        const outcome = await readPartition(source, topic, { ...read, signal });
        if (outcome === "enough") stop.abort();
        if (outcome === "trimmed") trimmed.push(topic);
        if (signal.aborted) return;
      }
    } catch (error) {
      if (!signal.aborted) failures.push(error);
      stop.abort();
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_PARTITIONS }, work));
  read.signal.throwIfAborted();
  if (failures.length > 0) throw failures[0];
  return trimmed;
}

type Outcome = "complete" | "enough" | "trimmed";

async function readPartition(source: TableSource, topic: string, read: RetainedRead): Promise<Outcome> {
  const { from, signal } = read;
  let reader: TopicReader | undefined;
  try {
    reader = await source.createReader({
      topic,
      from,
      createTopic: false,
      unreadable: "deliver",
      receiverQueueSize: PREFETCH,
      signal,
    });
    const [end] = await reader.lastMessageIds({ signal });
    return end && end.entryId >= 0n ? await readThrough(reader, end, read) : "complete";
  } catch (error) {
    // A partitioned topic outlives its deleted partitions.
    if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return reader ? "trimmed" : "complete";
    throw error;
  } finally {
    await reader?.close();
  }
}

async function readThrough(reader: TopicReader, end: MessageId, { signal, take }: RetainedRead): Promise<Outcome> {
  for (;;) {
    signal.throwIfAborted();
    const group: Message[] = [];
    let ended = false;
    while (!ended && group.length < GROUP_SIZE) {
      const message = reader.tryReceive();
      if (!message) break;
      const order = compareEntries(message.id, end);
      if (order <= 0) group.push(message);
      ended = order > 0 || (order === 0 && message.id.batchIndex + 1 >= message.id.batchSize);
    }
    if (group.length > 0 && !(await take(group))) return "enough";
    if (ended) return "complete";
    if (group.length > 0) await nextTurn();
    else if (!(await reader.hasMessageAvailable({ signal }))) {
      // The end may be something that is never delivered, such as an unfinished chunked message. Then it is still there.
      const [last] = await reader.lastMessageIds({ signal });
      return last && last.entryId >= 0n && compareEntries(last, end) >= 0 ? "complete" : "trimmed";
    }
  }
}
