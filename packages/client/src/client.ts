import { parseTopicName, type Resource, type SchemaInfo, type Segment, type WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, warnOfUnknownOptions, withSignals } from "@pulsekit/support";
import { schemaVersionOf, signalOf } from "./call-options.ts";
import { OwnSlots } from "./connection/own-slots.ts";
import { ProducerSlots } from "./connection/producer-slots.ts";
import type { Consumer } from "./consumer/consumer.ts";
import { nameRetryTopics } from "./consumer/consumer-plan.ts";
import { type ConsumerOptions, readConsumerOptions } from "./consumer/options.ts";
import { PartitionedConsumer } from "./consumer/partitioned-consumer.ts";
import type { ClientContext } from "./context.ts";
import { clientError, closedError } from "./errors.ts";
import { type ConsumerEvents, Emitter, type EventSource } from "./events.ts";
import { Catalog } from "./lookup/catalog.ts";
import { ClusterSet } from "./lookup/cluster-set.ts";
import { type ClientOptions, type ClientSettings, prefixed, readClientOptions } from "./options.ts";
import { MemoryBudget } from "./producer/memory-budget.ts";
import { type ProducerOptions, readProducerOptions } from "./producer/options.ts";
import { PartitionedProducer } from "./producer/partitioned-producer.ts";
import type { Producer } from "./producer/producer.ts";
import { PartitionedReader } from "./reader/partitioned-reader.ts";
import { type CheckpointReaderOptions, type Reader, type ReaderOptions, readReaderOptions } from "./reader/reader.ts";
import { parseScalableName, watchSegments } from "./scalable/segment-calls.ts";
import { OwnTransactions } from "./transaction/own-transactions.ts";
import type { Transaction, TransactionOptions } from "./transaction/transaction.ts";
import { Transactions } from "./transaction/transactions.ts";

/** A snapshot of a client. */
export interface ClientStats {
  /** The service URL in use, which changes on a failover. */
  readonly url: string;
  readonly connections: number;
  readonly producers: number;
  /** The number of open consumers and readers. */
  readonly consumers: number;
  /** The number of bytes that unconfirmed sends hold, out of `memoryLimitBytes`. */
  readonly pendingBytes: number;
}

/** A Pulsar client. Its listeners are called for the events of all of its producers, consumers and readers. */
export interface Client extends Resource, EventSource<ConsumerEvents> {
  createProducer<T = Uint8Array | string, Input = T>(options: ProducerOptions<T, Input>): Promise<Producer<Input>>;
  subscribe<T = Buffer>(options: ConsumerOptions<T>): Promise<Consumer<T>>;
  createReader<T = Buffer>(options: CheckpointReaderOptions<T>): Promise<Reader<T>>;
  createReader<T = Buffer>(options: ReaderOptions<T>): Promise<Reader<T>>;
  /**
   * The full names of a topic's partitions. For a non-partitioned or scalable topic, the list has only the topic's own
   * name. With `createTopic: false`, it rejects if the topic does not exist.
   */
  getPartitions(
    topic: string,
    options?: WaitOptions & { readonly createTopic?: boolean | undefined },
  ): Promise<string[]>;
  /**
   * The segments of a scalable topic in order of id, so parents come before their children. With `createTopic: false`,
   * it rejects if the topic does not exist.
   */
  getSegments(
    topic: string,
    options?: WaitOptions & { readonly createTopic?: boolean | undefined },
  ): Promise<Segment[]>;
  /**
   * Calls `listener` with all segments of a scalable topic, once at the start and again after each change, until
   * `signal` aborts. It does not create the topic.
   */
  watchSegments(topic: string, listener: (segments: Segment[]) => void, options?: WaitOptions): Promise<void>;
  /**
   * The full names of the persistent topics of `tenant/namespace`, sorted. A partitioned topic appears once. With
   * `scalable: true`, the list also includes the namespace's scalable topics.
   */
  listTopics(namespace: string, options?: WaitOptions & { readonly scalable?: boolean | undefined }): Promise<string[]>;
  /** The given version of a topic's schema, by default the latest, or `undefined` if there is none. */
  getSchema(
    topic: string,
    options?: WaitOptions & { readonly version?: Uint8Array | undefined },
  ): Promise<SchemaInfo | undefined>;
  /** Runs `work` in a new transaction. Commits when `work` returns, and aborts if `work` throws. */
  transaction<T>(work: (transaction: Transaction) => T | Promise<T>, options?: TransactionOptions): Promise<T>;
  /** Begins a transaction, which the caller must commit or abort. */
  beginTransaction(options?: TransactionOptions): Promise<Transaction>;
  /** `<subscriptionPrefix>-<name>`, or `name` itself if the client has no prefix. */
  subscriptionName(name: string): string;
  stats(): ClientStats;
  /** Closes consumers and readers, then producers, then the connections. The process can then exit by itself. */
  close(): Promise<void>;
}

/** Connects to Pulsar. It fails at once, naming the address, if no host of the URL answers or authentication fails. */
export function connect(urlOrOptions: string | ClientOptions): Promise<Client>;
export async function connect(urlOrOptions: string | ClientOptions, misplaced?: unknown): Promise<Client> {
  const client = new PulsarClient(readClientOptions(urlOrOptions, misplaced));
  await client.open(typeof urlOrOptions === "string" ? undefined : urlOrOptions.signal);
  return client;
}

interface Openable extends Resource {
  open(signal: AbortSignal | undefined): Promise<void>;
}

class PulsarClient extends Emitter implements Client {
  readonly #context: ClientContext;
  readonly #transactions: Transactions;
  readonly #producers = new Set<Resource>();
  readonly #consumers = new Set<Resource>();
  readonly #stop = new AbortController();
  #closing: Promise<void> | undefined;

  constructor(settings: ClientSettings) {
    super(settings.logger);
    const clusters = new ClusterSet(settings, settings.failover);
    let lastId = -1;
    const nextId = (): number => ++lastId;
    this.#context = {
      settings,
      clusters,
      producerSlots: new ProducerSlots(settings.connectionsPerBroker),
      ownSlots: new OwnSlots(),
      catalog: new Catalog(() => clusters.current.lookup, settings, this.#stop.signal, nextId),
      registry: this,
      memory: new MemoryBudget(settings.memoryLimitBytes),
      ownTransactions: new OwnTransactions(settings.clock),
      emit: this.emit,
      nextId,
    };
    this.#transactions = new Transactions(this.#context, this.#stop.signal, () => this.#usesScalableTopics());
  }

  async open(signal: AbortSignal | undefined): Promise<void> {
    try {
      await withSignals([signal], (opening) => this.#context.clusters.open(opening, this.#stop.signal));
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async createProducer<T, Input>(options: ProducerOptions<T, Input>): Promise<Producer<Input>> {
    this.#throwIfClosing();
    return this.#openProducer(options);
  }

  async subscribe<T>(options: ConsumerOptions<T>): Promise<Consumer<T>> {
    const settings = await nameRetryTopics(readConsumerOptions(options), this.#context.catalog, options.signal);
    this.#throwIfClosing();
    const create = (forget: () => void): PartitionedConsumer =>
      new PartitionedConsumer(this.#context, settings, (copies) => this.#openProducer(copies), forget);
    return (await this.#adopt(this.#consumers, create, options.signal)) as Consumer<unknown> as Consumer<T>;
  }

  async createReader<T>(options: CheckpointReaderOptions<T>): Promise<Reader<T>> {
    const settings = readReaderOptions(options, this.#context.settings.subscriptionPrefix);
    this.#throwIfClosing();
    const create = (forget: () => void): PartitionedReader => new PartitionedReader(this.#context, settings, forget);
    return (await this.#adopt(this.#consumers, create, options.signal)) as Reader<unknown> as Reader<T>;
  }

  async getPartitions(
    topic: string,
    options: WaitOptions & { createTopic?: boolean | undefined } = {},
  ): Promise<string[]> {
    const createTopic = this.#readCreateTopic("getPartitions", options);
    const partitions = await this.#context.catalog.partitionsOf(parseTopicName(topic), createTopic, options.signal);
    return partitions.map(({ fullName }) => fullName);
  }

  async getSegments(
    topic: string,
    options: WaitOptions & { createTopic?: boolean | undefined } = {},
  ): Promise<Segment[]> {
    const createTopic = this.#readCreateTopic("getSegments", options);
    return (await this.#context.catalog.layoutOf(parseScalableName(topic), createTopic, options.signal)).toSegments();
  }

  async watchSegments(topic: string, listener: (segments: Segment[]) => void, options?: WaitOptions): Promise<void> {
    const signal = signalOf("watchSegments", options, this.#context.settings);
    if (typeof listener !== "function") throw clientError("INVALID_OPTION", "watchSegments takes a function");
    await watchSegments(this.#context, parseScalableName(topic), listener, [
      this.#stop.signal,
      ...(signal ? [signal] : []),
    ]);
  }

  async listTopics(namespace: string, options?: WaitOptions & { scalable?: boolean | undefined }): Promise<string[]> {
    if (typeof namespace !== "string" || !/^[-=:.\w]+\/[-=:.\w]+$/.test(namespace)) {
      throw clientError("INVALID_TOPIC_NAME", `Invalid namespace ${JSON.stringify(namespace)}: use tenant/namespace`);
    }
    const { catalog, settings } = this.#context;
    warnOfUnknownOptions("listTopics", options, { scalable: true, signal: true }, settings);
    const withScalable = looseBoolean("listTopics.scalable", options?.scalable, false, settings.logger);
    const { topics, unusable } = await catalog.topicsOf(namespace, true, options?.signal);
    const scalable = withScalable ? await catalog.scalableTopicsOf(namespace, options?.signal) : [];
    return [...new Set([...topics, ...unusable].map(({ parent }) => parent)), ...scalable].sort();
  }

  async getSchema(
    topic: string,
    options?: WaitOptions & { version?: Uint8Array | undefined },
  ): Promise<SchemaInfo | undefined> {
    warnOfUnknownOptions("getSchema", options, { version: true, signal: true }, this.#context.settings);
    return this.#context.catalog.schemaOf(parseTopicName(topic), schemaVersionOf(options?.version), options?.signal);
  }

  transaction<T>(work: (transaction: Transaction) => T | Promise<T>, options?: TransactionOptions): Promise<T> {
    return this.#transactions.run(work, options);
  }

  beginTransaction(options?: TransactionOptions): Promise<Transaction> {
    return this.#transactions.begin(options);
  }

  subscriptionName(name: string): string {
    return prefixed(this.#context.settings.subscriptionPrefix, name);
  }

  stats(): ClientStats {
    const { clusters, memory } = this.#context;
    return {
      url: clusters.current.url,
      connections: clusters.connectionCount,
      producers: this.#producers.size,
      consumers: this.#consumers.size,
      pendingBytes: memory.used,
    };
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Works while the client is closing too, because a closing consumer may still need to dead-letter a message. */
  #openProducer<T>(options: ProducerOptions<unknown, T>): Promise<PartitionedProducer<T>> {
    const settings = readProducerOptions(options);
    return this.#adopt(
      this.#producers,
      (forget) => new PartitionedProducer(this.#context, settings, forget),
      options.signal,
    );
  }

  async #adopt<Each extends Openable>(
    resources: Set<Resource>,
    create: (forget: () => void) => Each,
    signal: AbortSignal | undefined,
  ): Promise<Each> {
    const resource = create(() => resources.delete(resource));
    resources.add(resource);
    try {
      await resource.open(signal);
      return resource;
    } catch (error) {
      await resource.close();
      throw error;
    }
  }

  async #close(): Promise<void> {
    // Consumers go first: their handlers may still be sending.
    for (const resources of [this.#consumers, this.#producers])
      await Promise.all([...resources].map((resource) => resource.close()));
    this.#stop.abort(closedError("The client"));
    this.#context.clusters.close(closedError("The client"));
  }

  #readCreateTopic(call: string, options: WaitOptions & { createTopic?: boolean | undefined }): boolean {
    const { settings } = this.#context;
    warnOfUnknownOptions(call, options, { createTopic: true, signal: true }, settings);
    return looseBoolean(`${call}.createTopic`, options.createTopic, true, settings.logger);
  }

  #usesScalableTopics(): boolean {
    return [...this.#producers, ...this.#consumers].some((each) => "isScalable" in each && each.isScalable);
  }

  #throwIfClosing(): void {
    if (this.#closing) throw closedError("The client");
  }
}
