import { createHash } from "node:crypto";
import {
  PulsekitError,
  type Segment,
  type TopicCatalog,
  type TopicReader,
  type TopicReaderOptions,
} from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { FakePartition } from "./partition.ts";
import { WatchingReader } from "./watching-reader.ts";

const HASHES = 0x10000;

interface FakeSegment extends Segment {
  sealed: boolean;
  readonly start: number;
  readonly end: number;
  readonly log: FakePartition;
}

/**
 * One scalable topic in memory, and the client that reads it. Publish times decrease, and a child segment's ledger id
 * is lower than its parents', so that only the layout gives the order of a key's messages.
 */
export class FakeScalableTopic implements TopicCatalog {
  readonly name = "topic://public/default/fake";
  /** The publish time of the next entry. Each entry lowers it by one. */
  now = 1_000_000;
  /** Runs each time that a reader is about to fetch an entry. */
  beforeFetch: (reader: TopicReaderOptions) => void = () => {};
  /** The readers that are open, each with the id of its segment. */
  readonly readers: Map<TopicReader, number> = new Map();
  readonly listeners: Set<(segments: Segment[]) => void> = new Set();
  #segments: FakeSegment[] = [];
  #nextId = 0;
  #createdAt = 0;

  /** With `migrated`, the topic starts with that many sealed segments, which were the partitions of a classic topic. */
  constructor(segments = 1, { migrated = 0 }: { migrated?: number } = {}) {
    for (let index = 0; index < migrated; index++) this.#add(0, HASHES - 1, [], true);
    this.#addEqualParts(segments);
  }

  /** The ids of the active segments, in the order of their ranges. */
  get active(): number[] {
    const active = this.#segments.filter(({ sealed }) => !sealed);
    return active.sort((a, b) => a.start - b.start).map(({ id }) => id);
  }

  get logs(): FakePartition[] {
    return this.#segments.map(({ log }) => log);
  }

  segment(id: number): FakePartition {
    return this.#find(id).log;
  }

  /** Writes to the active segment that has the key. `null` deletes it. */
  put(key: string, value: string | null): MessageId | undefined {
    const hash = createHash("sha256").update(key).digest().readUInt16BE();
    return this.#segments
      .find(({ sealed, start, end }) => !sealed && start <= hash && hash <= end)
      ?.log.write([key, value]);
  }

  split(id: number): void {
    const { start, end } = this.#seal(id);
    const middle = (start + end) >>> 1;
    this.#add(start, middle, [id]);
    this.#add(middle + 1, end, [id]);
    this.#announce();
  }

  merge(lower: number, upper: number): void {
    this.#add(this.#seal(lower).start, this.#seal(upper).end, [lower, upper]);
    this.#announce();
  }

  rebucket(id: number): void {
    const { start, end } = this.#seal(id);
    this.#add(start, end, [id]);
    this.#announce();
  }

  /** Deletes a sealed segment, as Pulsar does once its retention has passed. */
  prune(id: number): void {
    this.#delete(this.#find(id));
    this.#segments = this.#segments.filter((segment) => segment.id !== id);
    this.#announce();
  }

  /** Deletes the topic and creates it again. No listener is called. */
  remake(segments = 1): void {
    for (const segment of this.#segments) this.#delete(segment);
    [this.#segments, this.#nextId] = [[], 0];
    this.#addEqualParts(segments);
  }

  async getPartitions(topic: string): Promise<string[]> {
    return this.#check(topic, [this.name]);
  }

  async getSegments(topic: string): Promise<Segment[]> {
    return this.#check(topic, this.#layout);
  }

  async watchSegments(
    topic: string,
    listener: (segments: Segment[]) => void,
    { signal }: { signal: AbortSignal },
  ): Promise<void> {
    signal.throwIfAborted();
    listener(this.#check(topic, this.#layout));
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  async createReader(options: TopicReaderOptions): Promise<TopicReader> {
    options.signal?.throwIfAborted();
    const segment = this.#segments.find(({ name }) => name === options.topic);
    if (!segment) throw new PulsekitError("TOPIC_NOT_FOUND", `${options.topic} does not exist`);
    const reader: TopicReader = new WatchingReader(segment.log, options, {
      beforeFetch: (fetching) => this.beforeFetch(fetching),
      closed: () => this.readers.delete(reader),
    });
    this.readers.set(reader, segment.id);
    return reader;
  }

  async listTopics(_namespace: string, { scalable }: { scalable?: boolean | undefined } = {}): Promise<string[]> {
    return scalable ? [this.name] : [];
  }

  async getSchema(): Promise<undefined> {
    return undefined;
  }

  get #layout(): Segment[] {
    return this.#segments.map(({ id, name, parents, sealed, migrated, createdAt }) => {
      const left = parents.filter((parent) => this.#segments.some((other) => other.id === parent));
      return { id, name, parents: left, sealed, migrated, createdAt };
    });
  }

  #check<T>(topic: string, answer: T): T {
    if (topic === this.name) return answer;
    throw new PulsekitError("TOPIC_NOT_FOUND", `${topic} does not exist`);
  }

  #addEqualParts(count: number): void {
    const parents = this.#segments.map(({ id }) => id);
    const bound = (index: number): number => Math.floor((HASHES * index) / count);
    for (let index = 0; index < count; index++) this.#add(bound(index), bound(index + 1) - 1, parents);
  }

  #add(start: number, end: number, parents: number[], migrated = false): void {
    const id = this.#nextId++;
    const range = [start, end].map((hash) => hash.toString(16).padStart(4, "0")).join("-");
    const name = `segment://public/default/fake/${range}-${id}`;
    const log = new FakePartition(name, () => this.now--, 10n ** 9n - 1000n * BigInt(id));
    this.#segments.push({
      id,
      name,
      parents,
      sealed: migrated,
      migrated,
      createdAt: this.#createdAt++,
      start,
      end,
      log,
    });
  }

  #find(id: number): FakeSegment {
    const segment = this.#segments.find((other) => other.id === id);
    if (!segment) throw new RangeError(`There is no segment ${id}`);
    return segment;
  }

  #seal(id: number): FakeSegment {
    return Object.assign(this.#find(id), { sealed: true });
  }

  #delete({ log }: FakeSegment): void {
    log.deleted = true;
    log.wake();
  }

  #announce(): void {
    for (const listener of this.listeners) listener(this.#layout);
  }
}
