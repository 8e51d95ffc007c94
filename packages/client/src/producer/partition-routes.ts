import type { OutgoingMessage, TopicName } from "@pulsekit/contracts";
import { asPulsekitError } from "../errors.ts";
import { openAll } from "../link/open-all.ts";
import { poll } from "../link/polling.ts";
import { PartitionProducer } from "./partition-producer.ts";
import { PartitionRouter } from "./router.ts";
import type { Route, Routes, RoutesParts } from "./routes.ts";
import type { SealTools } from "./seal.ts";

/** The partitions of a classic topic, whose number can only grow. A non-partitioned topic counts as one partition. */
export class PartitionRoutes<T> implements Routes<T> {
  producers: readonly PartitionProducer[] = [];
  readonly #parts: RoutesParts<T>;
  readonly #router: PartitionRouter<T>;

  constructor(parts: RoutesParts<T>) {
    this.#parts = parts;
    this.#router = new PartitionRouter(parts.settings);
  }

  async open(tools: SealTools, signal: AbortSignal): Promise<void> {
    const { context, settings, emit, stop } = this.#parts;
    const { pollClock, topicRefreshMs } = context.settings;
    const { fullName } = settings.topic;
    await this.#addPartitions(tools, true, signal);
    if (this.producers[0]?.topic.fullName === fullName) return;
    const failed = (error: unknown): void =>
      emit("error", asPulsekitError(error, "LOOKUP_FAILED", `Cannot add the new partitions of ${fullName}`));
    void poll(pollClock, topicRefreshMs, stop, () => this.#addPartitions(tools, false, stop), failed);
  }

  routeOf(message: OutgoingMessage<T>, key: string | undefined): Route {
    return this.producers[this.#router.route(message, key, this.producers.length)] as PartitionProducer;
  }

  flush(signal: AbortSignal | undefined): Promise<unknown> {
    return Promise.all(this.producers.map((partition) => partition.flush(signal)));
  }

  watchReceipts(listener: () => void): void {
    for (const partition of this.producers) partition.watchReceipts(listener);
  }

  close(): Promise<unknown> {
    return Promise.all(this.producers.map((partition) => partition.close()));
  }

  /** Keys move to the new partitions only once all of them are attached. */
  async #addPartitions(tools: SealTools, create: boolean, signal: AbortSignal): Promise<void> {
    const { context, settings } = this.#parts;
    const names = await context.catalog.partitionsOf(settings.topic, create, signal);
    const known = this.producers.length;
    const added = names.slice(known).map((name, index) => this.#createPartition(name, known + index, tools));
    await openAll(added, signal);
    this.producers = [...this.producers, ...added];
    if (signal.aborted) await Promise.all(added.map((partition) => partition.close()));
  }

  #createPartition(topic: TopicName, index: number, tools: SealTools): PartitionProducer {
    const { context, settings, admission, emit } = this.#parts;
    return new PartitionProducer(context, settings, topic, tools, {
      emit,
      entryClosed: () => {
        admission.chargeEntry();
        this.#router.entryClosed(index, this.producers.length);
      },
      entryDivided: () => admission.chargeEntry(),
      settled: (messages, stored) => this.#parts.settled(messages, stored),
    });
  }
}
