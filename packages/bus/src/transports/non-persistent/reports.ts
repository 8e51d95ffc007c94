import { randomBytes } from "node:crypto";
import { describeError, type Logger, type MessagingClient } from "@pulsekit/contracts";
import { nextMicrotask, noop } from "@pulsekit/support";
import { PublisherPool } from "../../channels/publisher-pool.ts";
import { busClosed, isDenied } from "../../errors.ts";
import { Activity } from "../../monitor/activity.ts";
import type { TransportConnection } from "../transport.ts";
import { type Question, type Report, readReport, reportTopic, writeReport } from "./flow.ts";
import { Intake } from "./intake.ts";

const PRODUCER_LIMITS = { maxProducers: 256, producerIdleMs: 30_000 };
/** After a failure to open a topic of reports, the next attempt waits this long. */
const RETRY_MS = 10_000;
const MAX_FAILED_ADDRESSES = 1000;

/**
 * Receives and sends the reports of one connection. Reports for its publishers arrive on a topic of its own. Reports
 * from its subscriptions go to the topic of the connection that asked.
 */
export class Reports {
  readonly #client: MessagingClient;
  readonly #locate: (topic: string) => string;
  readonly #logger: Logger;
  readonly #address = randomBytes(12).toString("hex");
  readonly #listeners = new Map<number, (report: Report) => void>();
  readonly #producers: PublisherPool;
  readonly #lifetime = new AbortController();
  /** When each address may be tried again, our own included. */
  readonly #retryAt = new Map<string, number>();
  readonly #due: { readonly question: Question; readonly arrived: () => number }[] = [];
  #opening: Promise<void> | undefined;
  #intake: Intake | undefined;
  #warned = false;

  constructor(client: MessagingClient, locate: (topic: string) => string, logger: Logger) {
    this.#client = client;
    this.#locate = locate;
    this.#logger = logger;
    const openPublisher: TransportConnection["openPublisher"] = async (topic, { signal }) => {
      const producer = await client.createProducer({ topic: locate(topic), batching: false, resend: false, signal });
      return { publish: (value) => producer.send({ value }).then(noop), close: () => producer.close() };
    };
    this.#producers = new PublisherPool({ openPublisher }, new Activity(), PRODUCER_LIMITS);
  }

  /**
   * The address to put in a question. The first call starts to open this connection's report topic, and the result is
   * `undefined` until that topic is open.
   */
  address(): string | undefined {
    if (this.#intake !== undefined) return this.#address;
    if (this.#mayTry(this.#address)) this.#opening ??= this.#open().finally(() => (this.#opening = undefined));
    return undefined;
  }

  listen(publisher: number, listener: (report: Report) => void): void {
    this.#listeners.set(publisher, listener);
  }

  unlisten(publisher: number): void {
    this.#listeners.delete(publisher);
  }

  /** Answers a question after the messages that arrived with it have been read, so that one report covers them all. */
  answer(question: Question, arrived: () => number): void {
    const previous = this.#due.at(-1)?.question;
    if (previous === undefined) nextMicrotask(() => this.#sendDue());
    else if (previous.address === question.address && previous.publisher === question.publisher) this.#due.pop();
    this.#due.push({ question, arrived });
  }

  async close(): Promise<void> {
    this.#lifetime.abort(busClosed());
    await this.#opening;
    await Promise.all([this.#intake?.close(), this.#producers.close(0)]);
  }

  #sendDue(): void {
    for (const { question, arrived } of this.#due.splice(0)) {
      const { address } = question;
      if (!this.#mayTry(address)) continue;
      this.#producers.publish(reportTopic(address), writeReport(question, arrived())).catch((error: unknown) => {
        // Other failures are ignored, because the sender asks again for a lost report.
        if (isDenied(error)) this.#failed(address, error);
      });
    }
  }

  async #open(): Promise<void> {
    const onFailure = (error: unknown): void => {
      void this.#intake?.close();
      this.#intake = undefined;
      this.#failed(this.#address, error);
    };
    await Intake.open(this.#client, {
      topic: this.#locate(reportTopic(this.#address)),
      signal: this.#lifetime.signal,
      onFailure,
      onMessage: (message) => {
        const report = readReport(message);
        if (report) this.#listeners.get(report.publisher)?.(report);
      },
    }).then((intake) => (this.#intake = intake), onFailure);
  }

  #mayTry(address: string): boolean {
    return !this.#lifetime.signal.aborted && (this.#retryAt.get(address) ?? 0) <= performance.now();
  }

  #failed(address: string, error: unknown): void {
    if (this.#retryAt.size >= MAX_FAILED_ADDRESSES) this.#retryAt.clear();
    this.#retryAt.set(address, performance.now() + RETRY_MS);
    if (this.#warned || this.#lifetime.signal.aborted) return;
    this.#warned = true;
    this.#logger.warn(
      { err: error },
      `The broker may drop messages in a burst, because the bus cannot use its topics of reports: ${describeError(error)}. With durable: false, let it create, read and write non-persistent topics in the reply namespace`,
    );
  }
}
