import {
  isPulsekitError,
  type Message,
  type PulsekitError,
  parseTopicName,
  type TableSource,
} from "@pulsekit/contracts";
import { createMessageId } from "@pulsekit/messageid";
import {
  deletedSegments,
  deletedSegmentsWarning,
  encryptedBatchesWarning,
  GROUP_SIZE,
  hasLostStart,
  listPartitions,
  lostDeletesWarning,
  missingPartitionsWarning,
  openTransactionWarning,
  Scanner,
  type ScanOptions,
  TimeSlice,
  type TopicPartition,
} from "@pulsekit/scan";
import { fetchPartition, reportLost } from "./fetch-partition.ts";
import { endsWith, type Indexed, indexPartition } from "./index-partition.ts";
import { KeyIndex } from "./key-index.ts";
import { placeOf } from "./messages.ts";
import { type CompactedKey, type CompactedReadOptions, checkOptions } from "./options.ts";
import { type Partition } from "./partition.ts";

const PARALLEL_PARTITIONS = 8;

/**
 * The winners of a topic: the latest message of each key, as found by the first pass over all partitions. They can be
 * iterated only once. The caller must call `close`.
 */
export class Winners {
  readonly #source: TableSource;
  readonly #options: CompactedReadOptions<unknown>;
  readonly #scanner: Scanner;
  readonly #index = new KeyIndex();
  readonly #partitions: readonly Partition[];
  readonly #chosen: readonly Partition[];
  readonly #indexed: Indexed[] = [];
  #slots: number[][] = [];
  #live: number | undefined;
  #scanned = 0;
  #delivered = 0;

  private constructor(source: TableSource, options: CompactedReadOptions<unknown>, listed: readonly TopicPartition[]) {
    const { signal, partitions, decryption } = options;
    const onScanned = (messages: number): void => this.#progress(messages);
    this.#source = source;
    this.#options = options;
    const scanner = new Scanner(source, { signal, decryption, deletedIsEmpty: true });
    this.#scanner = scanner;
    this.#partitions = listed.map((partition, rank) => ({ ...partition, scanner, rank, onScanned }));
    this.#chosen = this.#partitions.filter(({ index }) => partitions?.includes(index) ?? true);
  }

  static async find(source: TableSource, given: CompactedReadOptions<unknown>): Promise<Winners> {
    const options = checkOptions(source, given);
    const { topic, signal } = options;
    signal?.throwIfAborted();
    const winners = new Winners(source, options, await listPartitions(source, topic, { signal }));
    try {
      if (winners.#chosen.length > 0) await winners.#indexAll();
      return winners;
    } catch (error) {
      await winners.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#scanner.close();
  }

  async *messages(partitions: readonly Partition[] = this.#chosen): AsyncGenerator<Message[]> {
    for (const { corrupt } of this.#indexed) if (corrupt.length > 0) yield this.#counted(corrupt);
    for await (const batch of this.#fetch(partitions)) if (batch.length > 0) yield this.#counted(batch);
    this.#progress(0);
  }

  async *keys(): AsyncGenerator<CompactedKey[]> {
    // Find the partitions from which compaction has removed nothing. On the others, it may have removed a tombstone
    // before the first pass reached it, and only the second pass can detect that.
    const whole = new Set<number>();
    for (const partition of this.#chosen) {
      const last = this.#indexed[partition.rank]?.unbrokenTo;
      if (last && (await endsWith(partition, last))) whole.add(partition.rank);
    }
    const places = this.#partitions.map(({ name }) => placeOf(name));
    const slice = new TimeSlice();
    let batch: CompactedKey[] = [];
    for (const { key, partition: rank, id, publishTime } of whole.size > 0 ? this.#index.wantedKeys(whole) : []) {
      const { ledgerId, entryId, batchIndex } = id;
      const [partition, topic] = [places[rank]?.partition, places[rank]?.topic];
      const fullId = createMessageId({ ledgerId, entryId, batchIndex, partition, topic });
      if (batch.push({ key, id: fullId, publishTime, error: undefined }) < GROUP_SIZE) continue;
      yield this.#counted(batch);
      batch = [];
      await slice.tick(GROUP_SIZE);
      this.#options.signal?.throwIfAborted();
    }
    if (batch.length > 0) yield this.#counted(batch);
    yield* this.messages(this.#chosen.filter(({ rank }) => !whole.has(rank)));
  }

  async *#fetch(partitions: readonly Partition[]): AsyncGenerator<Message[]> {
    let done = 0;
    try {
      for (const partition of partitions) {
        yield* fetchPartition(partition, this.#index, this.#slots[partition.rank] ?? []);
        done++;
      }
    } catch (error) {
      // A topic that retention has emptied can look as if it had been created again. If it is empty now, there are no
      // messages of another log to mix into the result, so report the remaining keys as lost.
      if (!isPulsekitError(error, "LOG_REPLACED") || !(await this.#isEmptyNow())) throw error;
      for (const partition of partitions.slice(done)) yield* reportLost(partition, this.#index);
    }
  }

  async #isEmptyNow(): Promise<boolean> {
    const scanner = new Scanner(this.#source, { signal: this.#options.signal, deletedIsEmpty: true });
    let isEmpty = true;
    try {
      await scanner.forEach(this.#compactedScans, PARALLEL_PARTITIONS, async (scan) => {
        if (await scan.lastEntry()) isEmpty = false;
        return isEmpty;
      });
      return isEmpty;
    } finally {
      await scanner.close();
    }
  }

  get #compactedScans(): ScanOptions[] {
    return this.#partitions.map(({ name }) => ({ topic: name, compacted: true }));
  }

  async #indexAll(): Promise<void> {
    const { topic } = this.#options;
    const { scalable } = parseTopicName(topic);
    const missing: number[] = [];
    await this.#scanner.forEach(this.#compactedScans, PARALLEL_PARTITIONS, async (scan, rank) => {
      const partition = this.#partitions[rank] as Partition;
      this.#indexed[rank] = await indexPartition(partition, scan, this.#index);
      // Even a segment that was listed as active can be sealed and deleted during a long read.
      if (scalable ? scan.deleted : scan.missing) missing.push(partition.index);
      return true;
    });
    const deleted = [...deletedSegments(this.#partitions), ...missing].sort((a, b) => a - b);
    if (scalable && deleted.length > 0) this.#warn(deletedSegmentsWarning(topic, deleted));
    else if (missing.length === this.#partitions.length) this.#warn(missingPartitionsWarning(topic));
    const heldBack = this.#partitions.filter(({ rank }) => this.#indexed[rank]?.openTransaction);
    if (heldBack.length > 0) this.#warn(openTransactionWarning(heldBack.map(({ name }) => name)));
    if (this.#indexed.some(({ hidesKeys }) => hidesKeys)) this.#warn(encryptedBatchesWarning(topic));
    this.#index.chooseWinners(this.#partitions);
    this.#slots = this.#index.wantedSlots(this.#partitions.length);
    await this.#warnOfLostDeletes();
    this.#live = this.#chosen.reduce((sum, { rank }) => sum + (this.#slots[rank]?.length ?? 0), 0);
  }

  /** A delete that a segment has lost matters only if the read returns a key from one of the segment's ancestors. */
  async #warnOfLostDeletes(): Promise<void> {
    const winning = new Set(this.#partitions.filter(({ rank }) => this.#slots[rank]?.length).map(({ index }) => index));
    const suspects = this.#partitions.filter(({ ancestors }) => ancestors.some((index) => winning.has(index)));
    for (let at = 0; at < suspects.length; at += PARALLEL_PARTITIONS) {
      const some = suspects.slice(at, at + PARALLEL_PARTITIONS);
      const lost = await Promise.all(some.map(({ name }) => hasLostStart(this.#scanner, name)));
      const first = some[lost.indexOf(true)];
      if (first) return this.#warn(lostDeletesWarning(first.name));
    }
  }

  #warn(warning: PulsekitError): void {
    const { onWarning } = this.#options;
    if (onWarning) onWarning(warning);
    else process.emitWarning(warning.message, { type: "CompactedReadWarning", code: warning.code });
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
