import { type ClientOptions, type Client as PulsekitClient } from "@pulsekit/client";
import { describeError, type Logger, PulsekitError } from "@pulsekit/contracts";
import { MAX_DELAY_MS } from "@pulsekit/support";
import { nonNegative, positive } from "../config-check.ts";
import { type ConsumerConfig, consumerOptionsOf, queueShare } from "../consumer/config.ts";
import { type Consumer, SubscribedConsumer } from "../consumer/consumer.ts";
import { ListenerLanes } from "../consumer/listener-lanes.ts";
import { attempt, invalidOption, refusal } from "../errors.ts";
import { createLogger, type LogHandler, LogLevel, setLogHandler } from "../log.ts";
import { type ProducerConfig, producerOptionsOf } from "../producer/config.ts";
import { OpenProducer, type Producer } from "../producer/producer.ts";
import { type ReaderConfig, readerOptionsOf } from "../reader/config.ts";
import { OpenReader, type Reader } from "../reader/reader.ts";
import type { Session } from "../session.ts";
import type { ClientConfig } from "./config.ts";
import { connectOptionsOf, operationTimeoutOf } from "./connect-options.ts";
import { connectPatiently } from "./connect-patiently.ts";

/** A Pulsar client. It connects on first use. A failure reads "Failed to ...: Word"; its `cause` says more. */
export class Client {
  readonly #loadOptions: () => Promise<ClientOptions>;
  readonly #logger: Logger;
  readonly #session: Session;
  readonly #stop = new AbortController();
  readonly #statsIntervalMs: number;
  readonly #maxOpening: number;
  #opening = 0;
  #connecting: Promise<PulsekitClient> | undefined;
  #statsTimer: NodeJS.Timeout | undefined;

  /** Sends the log of every client in the process to `logHandler`; `null` stops that. Default: nothing is logged. */
  static setLogHandler(logHandler: LogHandler | null): void {
    if (logHandler !== null && typeof logHandler !== "function")
      throw invalidOption("Client log handler must be a function or null");
    setLogHandler(logHandler);
  }

  /** Has nothing to do. pulsar-client copies Node's authorities to a file here, and this package uses them directly. */
  static genCertFile(): void {}

  constructor(config: ClientConfig) {
    this.#loadOptions = connectOptionsOf(config);
    this.#logger = createLogger(config.logLevel ?? LogLevel.INFO);
    this.#statsIntervalMs = Math.min((nonNegative(config.statsIntervalInSeconds) ?? 600) * 1000, MAX_DELAY_MS);
    this.#maxOpening = positive(config.concurrentLookupRequest) ?? 50_000;
    this.#session = {
      lanes: new ListenerLanes(positive(config.messageListenerThreads) ?? 1, this.#logger),
      operationTimeoutMs: operationTimeoutOf(config),
      closed: this.#stop.signal,
      onClose: new Set(),
    };
    if (config.log) setLogHandler(config.log);
  }

  /** Opens a producer on a topic. */
  async createProducer(config: ProducerConfig): Promise<Producer> {
    const options = producerOptionsOf(config);
    const own = { ...config };
    const producer = await this.#open("create producer", (client) => client.createProducer(options));
    this.#logger.info({ topic: producer.topic, name: producer.name }, "Created producer");
    return new OpenProducer(producer, own, this.#session);
  }

  /** Opens a consumer on a topic, a list of topics or a pattern. */
  async subscribe(config: ConsumerConfig): Promise<Consumer> {
    const options = consumerOptionsOf(config);
    const own = { ...config };
    const consumer = await this.#open("create consumer", async (client) =>
      client.subscribe({ ...options, receiverQueueSize: await queueShare(client, options, own) }),
    );
    this.#logger.info({ topics: consumer.topics.join(), subscription: consumer.subscription }, "Created consumer");
    return new SubscribedConsumer(consumer, own, this.#session);
  }

  /** Opens a reader that begins after `startMessageId`. */
  async createReader(config: ReaderConfig): Promise<Reader> {
    const options = readerOptionsOf(config);
    const { listener } = config;
    const reader = await this.#open("create reader", (client) => client.createReader(options));
    this.#logger.info({ topic: reader.topic }, "Created reader");
    return OpenReader.start(reader, listener, this.#session);
  }

  /** The full names of a topic's partitions, or its own if it has none. */
  getPartitionsForTopic(topic: string): Promise<string[]> {
    return this.#open("GetPartitionsForTopic", (client) => client.getPartitions(topic));
  }

  /** Closes everything that the client opened. Until then, the process stays alive. */
  async close(): Promise<null> {
    if (this.#stop.signal.aborted) throw refusal("close client", "CLOSED", "The client is closed");
    this.#stop.abort(new PulsekitError("CLOSED", "The client is closed"));
    for (const release of this.#session.onClose) release();
    const client = await this.#connecting?.catch(() => undefined);
    clearInterval(this.#statsTimer);
    await client?.close();
    return null;
  }

  async #open<T>(action: string, work: (client: PulsekitClient) => Promise<T>): Promise<T> {
    if (this.#opening >= this.#maxOpening)
      throw refusal(
        action,
        "TOO_MANY_REQUESTS",
        `${this.#opening} lookups are under way. Raise concurrentLookupRequest`,
      );
    this.#opening++;
    try {
      return await attempt(action, async () => {
        this.#stop.signal.throwIfAborted();
        const opened = await work(await (this.#connecting ??= this.#connect()));
        this.#stop.signal.throwIfAborted();
        return opened;
      });
    } catch (error) {
      const { cause } = error as Error;
      this.#logger.error({}, `Failed to ${action}: ${describeError(cause)}`);
      throw error;
    } finally {
      this.#opening--;
    }
  }

  async #connect(): Promise<PulsekitClient> {
    const logger = this.#logger;
    try {
      const client = await connectPatiently({ ...(await this.#loadOptions()), logger }, this.#session);
      logger.info({ url: client.stats().url }, "Connected");
      if (this.#statsIntervalMs > 0)
        this.#statsTimer = setInterval(
          () => logger.info(client.stats(), "Client stats"),
          this.#statsIntervalMs,
        ).unref();
      return client;
    } catch (error) {
      // The next call tries again.
      this.#connecting = undefined;
      throw error;
    }
  }
}
