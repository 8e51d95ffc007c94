import {
  PulsekitError,
  partitionName,
  type TableSource,
  type TopicReader,
  type TopicReaderOptions,
} from "@pulsekit/contracts";
import { FakePartition } from "./partition.ts";
import { FakeReader } from "./reader.ts";
import { WatchingReader } from "./watching-reader.ts";

/** One topic in memory, and the client that reads it. */
export class FakeTopic implements TableSource {
  readonly name = "persistent://public/default/fake";
  /** The publish time of the next entry. Each entry adds one. */
  now = 1000;
  /** Runs each time that a reader is about to fetch an entry. */
  beforeFetch: (reader: TopicReaderOptions) => void = () => {};
  /** If true, readers lack the optional members of `TopicReader`, as a user's own reader may. */
  minimal = false;
  url = "pulsar://fake";
  /** The readers that are open. */
  readonly readers: Set<TopicReader> = new Set();
  readonly #partitions: FakePartition[] = [];

  /** With no partitions it is a plain topic, whose log is `partition(0)`. */
  constructor(partitions = 0) {
    if (partitions === 0) this.#partitions.push(new FakePartition(this.name, () => this.now++));
    this.growTo(partitions);
  }

  partition(index = 0): FakePartition {
    const partition = this.#partitions[index];
    if (!partition) throw new RangeError(`There is no partition ${index}`);
    return partition;
  }

  growTo(count: number): void {
    for (let index = this.#partitions.length; index < count; index++) {
      this.#partitions.push(new FakePartition(partitionName(this.name, index), () => this.now++));
    }
  }

  async getPartitions(): Promise<string[]> {
    return this.#partitions.map(({ name }) => name);
  }

  async createReader(options: TopicReaderOptions): Promise<TopicReader> {
    options.signal?.throwIfAborted();
    const partition = this.#partitions.find(({ name }) => name === options.topic);
    if (!partition) throw new PulsekitError("TOPIC_NOT_FOUND", `${options.topic} does not exist`);
    const reader: TopicReader = new (this.minimal ? FakeReader : WatchingReader)(partition, options, {
      beforeFetch: (fetching) => this.beforeFetch(fetching),
      closed: () => this.readers.delete(reader),
    });
    this.readers.add(reader);
    return reader;
  }

  stats(): { url: string } {
    return { url: this.url };
  }

  async getSchema(): Promise<undefined> {
    return undefined;
  }
}
