import { setMaxListeners } from "node:events";
import { type Message, parseTopicName, type TableSource } from "@pulsekit/contracts";
import { fetchPartition } from "./fetch-partition.ts";
import { indexPartition } from "./index-partition.ts";
import { KeyIndex } from "./key-index.ts";
import { decodeAll } from "./messages.ts";
import { type CompactedReadOptions, type CompactedReadProgress, checkOptions } from "./options.ts";
import type { Partition } from "./scan.ts";

const PARALLEL_PARTITIONS = 8;

/**
 * The latest message of each live key, no older than the start of the read, partition by partition. A key whose value
 * is lost or does not decode still has its message, with `error` set. Leaving the loop closes the readers.
 */
export async function* readCompacted<T = Buffer>(
  source: TableSource,
  options: CompactedReadOptions<T>,
): AsyncGenerator<Message<T>, void, undefined> {
  for await (const batch of readCompactedBatches(source, options)) {
    for (const message of batch) {
      options.signal?.throwIfAborted();
      yield message;
    }
  }
}

/** `readCompacted` in arrays of 1 to 1,000 messages, which spares an `await` for each. */
export async function* readCompactedBatches<T = Buffer>(
  source: TableSource,
  options: CompactedReadOptions<T>,
): AsyncGenerator<Message<T>[], void, undefined> {
  checkOptions(options);
  const { topic, schema, signal, onProgress } = options;
  signal?.throwIfAborted();
  const isChosen = (name: string): boolean => options.partitions?.includes(parseTopicName(name).partition) ?? true;
  const names = await source.getPartitions(topic, { createTopic: false, signal });
  if (!names.some(isChosen)) return;

  const index = new KeyIndex();
  let phase: CompactedReadProgress["phase"] = "index";
  let [scanned, live, delivered] = [0, 0, 0];
  const onScanned = (messages: number): void => {
    scanned += messages;
    onProgress?.({ phase, scanned, keys: phase === "index" ? index.size : live, delivered });
  };
  const partitions = names.map((name, rank): Partition => ({ source, topic: name, rank, signal, onScanned }));
  const corrupt = await indexAll(partitions, index, signal);

  index.chooseWinners();
  const slots = index.wantedSlots(names.length);
  const chosen = partitions.filter((partition) => isChosen(partition.topic));
  phase = "fetch";
  live = chosen.reduce((sum, { rank }) => sum + (slots[rank]?.length ?? 0), 0);

  async function* fetchAll(): AsyncGenerator<Message[]> {
    yield* corrupt;
    for (const partition of chosen) yield* fetchPartition(partition, index, slots[partition.rank] ?? []);
  }
  for await (const batch of fetchAll()) {
    if (batch.length === 0) continue;
    delivered += batch.length;
    // Without a schema, T is Buffer.
    yield schema ? await decodeAll(batch, schema, source, signal) : (batch as Message<T>[]);
  }
  onScanned(0);
}

/** Indexes a few partitions at a time. The first failure stops the others, and all have closed when it is thrown. */
async function indexAll(
  partitions: readonly Partition[],
  index: KeyIndex,
  outer: AbortSignal | undefined,
): Promise<Message[][]> {
  const failure = new AbortController();
  const signal = outer ? AbortSignal.any([outer, failure.signal]) : failure.signal;
  setMaxListeners(0, signal);
  const queue = partitions.values();
  const corrupt: Message[][] = [];
  const work = async (): Promise<void> => {
    try {
      for (const partition of queue) corrupt.push(await indexPartition({ ...partition, signal }, index));
    } catch (error) {
      failure.abort(error);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_PARTITIONS }, work));
  signal.throwIfAborted();
  return corrupt;
}
