import { type Message, type OpenStore, PulsekitError, type StoreChange } from "@pulsekit/contracts";
import { nextMicrotask } from "@pulsekit/support";
import type { Position } from "../position.ts";
import type { Checkpoint, Doubt, KnownSegment, Progress, Rows } from "../rows.ts";
import { checkpointChange, decodeCheckpoint, jsonChange, type Sections } from "./layout.ts";
import { decodeRow, decodeTerms, encodeRow } from "./row-codec.ts";

const MAX_BATCH_CHANGES = 500;
const NOTHING = Buffer.alloc(0);
/** This byte never occurs in UTF-8, so it sorts after every key. */
const AFTER_ALL_KEYS = Buffer.of(0xff);

/** A message that was not applied. */
export interface Skipped {
  readonly code: string;
  readonly message: string;
  readonly topic: string;
  readonly key?: string | undefined;
}

/**
 * One side of a stored table (see layout.ts). Changes are collected until the view waits, something is read or the
 * batch is full. They are then written as one batch, together with the checkpoints that they lead to. So after a crash,
 * the stored rows always match the stored checkpoints.
 */
export class StoredRows<Row> implements Rows<Row>, Progress {
  readonly progress: Progress = this;
  readonly #store: OpenStore;
  readonly #sections: Sections;
  readonly #hasIndexes: boolean;
  readonly #floors = new Map<string, Position | undefined>();
  readonly #checkpoints = new Map<string, Checkpoint>();
  /** For each partition, the last message that the unwritten changes cover. */
  readonly #passed = new Map<string, Message>();
  /** The segments' names by id. A segment's messages carry only the name of the scalable topic. */
  #segmentNames: ReadonlyMap<number, string> | undefined;
  #changes: StoreChange[] = [];
  #hasSkipped: boolean;
  #failure: { readonly error: unknown } | undefined;

  constructor(store: OpenStore, sections: Sections, hasIndexes: boolean) {
    this.#store = store;
    this.#sections = sections;
    this.#hasIndexes = hasIndexes;
    this.#hasSkipped = store.count(sections.skipped) > 0;
    for (const [partition, bytes] of store.range(sections.checkpoints)) {
      this.#checkpoints.set(partition.toString(), decodeCheckpoint(bytes));
    }
  }

  get size(): number {
    this.write();
    return this.#store.count(this.#sections.rows);
  }

  has(key: string): boolean {
    return this.#record(key) !== undefined;
  }

  get(key: string): Row | undefined {
    const record = this.#record(key);
    return record && (decodeRow(record) as Row);
  }

  *keys(): MapIterator<string> {
    for (const [key] of this.#records()) yield key.toString();
  }

  *values(): MapIterator<Row> {
    for (const [, record] of this.#records()) yield decodeRow(record) as Row;
  }

  *entries(): MapIterator<[string, Row]> {
    for (const [key, record] of this.#records()) yield [key.toString(), decodeRow(record) as Row];
  }

  find(term: string): [string, Row][] {
    this.write();
    const { index, rows } = this.#sections;
    const from = Buffer.from(term);
    return Array.from(this.#store.range(index, { from, before: Buffer.concat([from, AFTER_ALL_KEYS]) }), ([entry]) => {
      const key = entry.subarray(from.length);
      const record = this.#store.get(rows, key);
      if (record) return [key.toString(), decodeRow(record) as Row];
      throw new PulsekitError(
        "STORE_DAMAGED",
        "An index names a row that the store lacks. Delete the store to rebuild it",
      );
    });
  }

  set(key: string, row: Row, terms: readonly string[] | undefined): void {
    this.#change(key, encodeRow(row, terms), terms);
  }

  delete(key: string): void {
    this.#change(key, undefined, undefined);
  }

  get checkpoints(): ReadonlyMap<string, Checkpoint> {
    this.#writeQuietly();
    return this.#checkpoints;
  }

  get segments(): readonly KnownSegment[] {
    this.write();
    const bytes = this.#store.get(this.#sections.segments, NOTHING);
    return bytes ? (JSON.parse(bytes.toString()) as KnownSegment[]) : [];
  }

  noteSegments(segments: readonly KnownSegment[]): void {
    this.#segmentNames = new Map(segments.map(({ index, name }) => [index, name]));
    this.#changes.push(jsonChange(this.#sections.segments, "", segments));
    this.#writeQuietly();
  }

  begin(partition: string, floor: Position | undefined): void {
    this.#floors.set(partition, floor);
  }

  passed(message: Message): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#passed.size === 0) nextMicrotask(() => this.#writeQuietly());
    this.#passed.set(this.#segmentNames?.get(message.id.partition) ?? message.topic, message);
    if (this.#changes.length >= MAX_BATCH_CHANGES) this.#writeQuietly();
  }

  skipped({ topic, key }: Message, { code, message }: PulsekitError): void {
    const skipped: Skipped = { code, message, topic, key };
    const change = jsonChange(this.#sections.skipped, key ?? "", skipped);
    // A message without a key is never known to be superseded, so the error of the last such message is kept for good.
    this.#add(change.section, key === undefined ? AFTER_ALL_KEYS : change.key, change.value);
    this.#hasSkipped = true;
  }

  /** The messages that earlier runs could not apply, and that nothing has replaced since. */
  listSkipped(limit: number): { readonly first: Skipped[]; readonly count: number } {
    const first: Skipped[] = [];
    for (const [, bytes] of this.#store.range(this.#sections.skipped)) {
      if (first.length === limit) break;
      first.push(JSON.parse(bytes.toString()) as Skipped);
    }
    return { first, count: this.#store.count(this.#sections.skipped) };
  }

  doubt(doubt: Doubt): void {
    this.#changes.push(jsonChange(this.#sections.doubt, "", doubt));
    if (this.#passed.size === 0) nextMicrotask(() => this.#writeQuietly());
  }

  readDoubt(): Doubt | undefined {
    const bytes = this.#store.get(this.#sections.doubt, NOTHING);
    return bytes && (JSON.parse(bytes.toString()) as Doubt);
  }

  /** Call it before this side is emptied. A paused loop over its rows then throws, instead of silently ending early. */
  retire(): void {
    const text = "The table view was rebuilt during this loop over its rows. Start the loop again";
    this.#failure = { error: new PulsekitError("LOG_REPLACED", text, { retriable: true }) };
  }

  /** Writes the collected changes to the store. */
  write(): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#changes.length === 0 && this.#passed.size === 0) return;
    const changes = this.#changes;
    this.#changes = [];
    for (const [partition, { id, publishTime, producerName, replicatedFrom }] of this.#passed) {
      const checkpoint = {
        after: { id, publishTime, producerName, replicatedFrom },
        floor: this.#floors.get(partition),
      };
      this.#checkpoints.set(partition, checkpoint);
      changes.push(checkpointChange(this.#sections.checkpoints, partition, checkpoint));
    }
    this.#passed.clear();
    try {
      this.#store.write(changes);
    } catch (error) {
      // No later batch may be written, because its checkpoint would skip the changes of this batch.
      this.#failure = { error };
      throw error;
    }
  }

  /** Writes without throwing. A failure is remembered, and the next read or message throws it. */
  #writeQuietly(): void {
    try {
      this.write();
    } catch {}
  }

  #record(key: string): Buffer | undefined {
    this.write();
    return typeof key === "string" ? this.#store.get(this.#sections.rows, Buffer.from(key)) : undefined;
  }

  *#records(): Generator<[Buffer, Buffer]> {
    this.write();
    for (const entry of this.#store.range(this.#sections.rows)) {
      yield entry;
      if (this.#failure) throw this.#failure.error;
    }
  }

  #change(key: string, record: Buffer | undefined, terms: readonly string[] | undefined): void {
    const { rows, index, skipped } = this.#sections;
    if (this.#hasIndexes) {
      const old = this.#record(key);
      const stale = new Set(old && decodeTerms(old));
      for (const term of new Set(terms)) if (!stale.delete(term)) this.#add(index, Buffer.from(term + key), NOTHING);
      for (const term of stale) this.#add(index, Buffer.from(term + key), undefined);
    }
    const bytes = Buffer.from(key);
    this.#add(rows, bytes, record);
    if (this.#hasSkipped) this.#add(skipped, bytes, undefined);
  }

  #add(section: string, key: Uint8Array, value: Uint8Array | undefined): void {
    this.#changes.push({ section, key, value });
  }
}
