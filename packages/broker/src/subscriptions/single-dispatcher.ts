import { Refusal } from "../refusal.ts";
import type { Backlog } from "./backlog.ts";
import type { Consumer } from "./consumer.ts";
import type { Dispatcher } from "./dispatcher.ts";

/** Exclusive and failover: one active consumer reads in order, and any redelivery rewinds to the first unacked entry. */
export class SingleDispatcher implements Dispatcher {
  readonly delayed = 0;
  readonly #backlog: Backlog;
  readonly #partition: number;
  readonly #consumers: Consumer[] = [];
  readonly #unawareOfRole = new Set<Consumer>();
  #active: Consumer | undefined;
  #next = 0;

  constructor(backlog: Backlog, partition: number) {
    this.#backlog = backlog;
    this.#partition = partition;
  }

  add(consumer: Consumer): void {
    const { kind, subscription, topic } = consumer.request;
    if (kind === "Exclusive" && this.#active) {
      if (this.#active.link !== consumer.link) this.#active.link.probe();
      throw new Refusal("ConsumerBusy", `Exclusive consumer is already connected to ${subscription} on ${topic}`);
    }
    this.#consumers.push(consumer);
    if (kind === "Failover") this.#unawareOfRole.add(consumer);
    this.#elect();
  }

  remove(consumer: Consumer): void {
    this.#consumers.splice(this.#consumers.indexOf(consumer), 1);
    this.#unawareOfRole.delete(consumer);
    this.#elect();
  }

  dispatch(): void {
    this.#announceRoles();
    const consumer = this.#active;
    const backlog = this.#backlog;
    const { ledgerId, committedEnd } = backlog.log;
    this.#next = Math.max(this.#next, backlog.cursor.first);
    while (consumer?.canReceive && this.#next < committedEnd) {
      const entryId = this.#next++;
      const entry = backlog.deliverable(entryId, consumer.request.readCompacted);
      if (!entry) continue;
      const position = { ledgerId, entryId, partition: this.#partition };
      consumer.deliver(entry, { position, ackSet: backlog.ackSet(entryId, entry), epoch: consumer.epoch });
    }
  }

  receiverOf(): Consumer | undefined {
    return this.#active;
  }

  acked(): void {}

  redeliver(consumer: Consumer): void {
    if (consumer === this.#active) this.restore();
  }

  restore(): void {
    this.#next = 0;
  }

  close(): void {}

  #elect(): void {
    const elected = this.#partition < 0 ? this.#consumers[0] : this.#ownerOfPartition();
    if (elected === this.#active) return;
    this.#active = elected;
    this.restore();
    for (const consumer of this.#consumers) if (consumer.request.kind === "Failover") this.#unawareOfRole.add(consumer);
  }

  /** Partitions are dealt out among the consumers of the highest priority, in the order of their names. */
  #ownerOfPartition(): Consumer | undefined {
    const highest = this.#consumers.reduce((best, { priority }) => Math.min(best, priority), Number.POSITIVE_INFINITY);
    const candidates = this.#consumers
      .filter(({ priority }) => priority === highest)
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    return candidates[this.#partition % candidates.length];
  }

  #announceRoles(): void {
    if (this.#unawareOfRole.size === 0) return;
    for (const consumer of this.#unawareOfRole) {
      const { consumerId } = consumer.request;
      consumer.link.send({ type: "activeConsumerChange", consumerId, active: consumer === this.#active });
    }
    this.#unawareOfRole.clear();
  }
}
