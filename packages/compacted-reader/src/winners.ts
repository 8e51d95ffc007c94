import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Message, parseTopicName, type TableSource } from "@pulsekit/contracts";
import { createMessageId } from "@pulsekit/messageid";
import { fetchPartition } from "./fetch-partition.ts";
import { endsWith, type Indexed, indexPartition } from "./index-partition.ts";
import { KeyIndex } from "./key-index.ts";
import { type CompactedKey, type CompactedReadOptions, checkOptions } from "./options.ts";
import { GROUP_SIZE, type Partition } from "./scan.ts";

const PARALLEL_PARTITIONS = 8;

/** The outcome of the first pass over all partitions, which can be given out once. */
export class Winners {
  readonly #options: CompactedReadOptions<unknown>;
  readonly #index = new KeyIndex();
  readonly #partitions: readonly Partition[];
  readonly #chosen: readonly Partition[];
  readonly #indexed: Indexed[] = [];
  #slots: number[][] = [];
  #live: number | undefined;
  #scanned = 0;
  #delivered = 0;

  private constructor(source: TableSource, options: CompactedReadOptions<unknown>, names: readonly string[]) {
    const { signal, partitions } = options;
    const onScanned = (messages: number): void => this.#progress(messages);
    this.#options = options;
    this.#partitions = names.map((topic, rank) => ({ source, topic, rank, signal, onScanned }));
    this.#chosen = this.#partitions.filter(
      ({ topic }) => partitions?.includes(parseTopicName(topic).partition) ?? true,
    );
  }

  static async find(source: TableSource, options: CompactedReadOptions<unknown>): Promise<Winners> {
    checkOptions(source, options);
    const { topic, signal } = options;
    signal?.throwIfAborted();
    const winners = new Winners(source, options, await source.getPartitions(topic, { createTopic: false, signal }));
    if (winners.#chosen.length > 0) await winners.#indexAll();
    return winners;
  }

  async *messages(partitions: readonly Partition[] = this.#chosen): AsyncGenerator<Message[]> {
    for (const { corrupt } of this.#indexed) if (corrupt.length > 0) yield this.#counted(corrupt);
    for (const partition of partitions) {
      for await (const batch of fetchPartition(partition, this.#index, this.#slots[partition.rank] ?? [])) {
        if (batch.length > 0) yield this.#counted(batch);
      }
    }
    this.#progress(0);
  }

  async *keys(): AsyncGenerator<CompactedKey[]> {
    // Elsewhere a tombstone may have been compacted away ahead of the first pass, which only the second can tell.
    const whole = new Set<number>();
    for (const partition of this.#chosen) {
      const last = this.#indexed[partition.rank]?.unbrokenTo;
      if (last && (await endsWith(partition, last))) whole.add(partition.rank);
    }
    const names = this.#partitions.map(({ topic }) => parseTopicName(topic));
    let batch: CompactedKey[] = [];
    for (const { key, partition: rank, id, publishTime } of whole.size > 0 ? this.#index.wantedKeys(whole) : []) {
      const { ledgerId, entryId, batchIndex } = id;
      const [partition, topic] = [names[rank]?.partition, names[rank]?.fullName];
      const fullId = createMessageId({ ledgerId, entryId, batchIndex, partition, topic });
      if (batch.push({ key, id: fullId, publishTime, error: undefined }) < GROUP_SIZE) continue;
      yield this.#counted(batch);
      batch = [];
      await nextTurn();
      this.#options.signal?.throwIfAborted();
    }
    if (batch.length > 0) yield this.#counted(batch);
    yield* this.messages(this.#chosen.filter(({ rank }) => !whole.has(rank)));
  }

  /** Indexes a few partitions at a time. The first failure stops the others, and all have closed when it is thrown. */
  async #indexAll(): Promise<void> {
    const failure = new AbortController();
    const signal = this.#options.signal ? AbortSignal.any([this.#options.signal, failure.signal]) : failure.signal;
    setMaxListeners(0, signal);
    const queue = this.#partitions.values();
    const work = async (): Promise<void> => {
      try {
        for (const each of queue) this.#indexed[each.rank] = await indexPartition({ ...each, signal }, this.#index);
      } catch (error) {
        failure.abort(error);
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_PARTITIONS }, work));
    signal.throwIfAborted();
    this.#index.chooseWinners();
    this.#slots = this.#index.wantedSlots(this.#partitions.length);
    this.#live = this.#chosen.reduce((sum, { rank }) => sum + (this.#slots[rank]?.length ?? 0), 0);
  }

  #counted<T>(batch: T[]): T[] {
    this.#delivered += batch.length;
    return batch;
  }

  #progress(messages: number): void {
    this.#scanned += messages;
    this.#options.onProgress?.({
      phase: this.#live === undefined ? "index" : "fetch",
      scanned: this.#scanned,
      keys: this.#live ?? this.#index.size,
      delivered: this.#delivered,
    });
  }
}
