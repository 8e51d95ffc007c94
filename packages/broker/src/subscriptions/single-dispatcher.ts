import type { TopicName } from "@pulsekit/contracts";
import { murmur3Hash } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { Backlog } from "./backlog.ts";
import type { Consumer } from "./consumer.ts";
import type { Dispatcher } from "./dispatcher.ts";

const RING_POINTS = 100;

/** Exclusive and failover: one active consumer reads in order. Any redelivery rewinds to the first unacked entry. */
export class SingleDispatcher implements Dispatcher {
  readonly delayed = 0;
  readonly #backlog: Backlog;
  readonly #topic: TopicName;
  readonly #consumers: Consumer[] = [];
  readonly #unawareOfRole = new Set<Consumer>();
  #active: Consumer | undefined;
  #next = 0;

  constructor(backlog: Backlog, topic: TopicName) {
    this.#backlog = backlog;
    this.#topic = topic;
  }

  get readPosition(): number {
    return this.#next;
  }

  add(consumer: Consumer): void {
    const { kind, subscription, topic } = consumer.request;
    if (kind === "Exclusive" && this.#active) {
      if (this.#active.client !== consumer.client) this.#active.client.probe();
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
      const position = { ledgerId, entryId, partition: this.#topic.partition };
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
    const elected = this.#consumers.length > 1 ? this.#chooseAmongMany() : this.#consumers[0];
    if (elected === this.#active) return;
    this.#active = elected;
    this.restore();
    for (const consumer of this.#consumers) if (consumer.request.kind === "Failover") this.#unawareOfRole.add(consumer);
  }

  /** Among the consumers of the highest priority, partitions are dealt out in the order of their names. */
  #chooseAmongMany(): Consumer | undefined {
    const highest = this.#consumers.reduce((best, { priority }) => Math.min(best, priority), Number.POSITIVE_INFINITY);
    const candidates = this.#consumers
      .filter(({ priority }) => priority === highest)
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    const { partition, fullName } = this.#topic;
    return partition < 0 ? nextOnRing(candidates, fullName) : candidates[partition % candidates.length];
  }

  #announceRoles(): void {
    if (this.#unawareOfRole.size === 0) return;
    for (const consumer of this.#unawareOfRole) {
      const { consumerId } = consumer.request;
      consumer.client.send({ type: "activeConsumerChange", consumerId, active: consumer === this.#active });
    }
    this.#unawareOfRole.clear();
  }
}

/** Pulsar's choice for a topic that is not partitioned: the consumer whose name hashes next after the topic's. */
function nextOnRing(consumers: readonly Consumer[], topic: string): Consumer | undefined {
  const start = murmur3Hash(topic);
  let next: Consumer | undefined;
  let nearest = Number.POSITIVE_INFINITY;
  for (const consumer of consumers) {
    for (let point = 0; point < RING_POINTS; point++) {
      const distance = (murmur3Hash(`${consumer.name}${point}`) - start) & 0x7fffffff;
      if (distance > nearest) continue;
      nearest = distance;
      next = consumer;
    }
  }
  return next;
}
