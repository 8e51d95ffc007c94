import { PulsekitError } from "@pulsekit/contracts";
import { Deque } from "@pulsekit/support";
import type { Delivery, Transport, TransportConnection, TransportSubscription } from "./transport.ts";

const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

interface Member {
  readonly prefetch: number;
  readonly onDelivery: (delivery: Delivery) => void;
  readonly unsettled: Set<Delivery>;
  stopped: boolean;
}

/** A broker inside the process, for unit tests. Buses that are given the same one reach each other. */
export function memoryTransport(): Transport {
  const topics = new Map<string, Map<string | symbol, Group>>();
  const connection: TransportConnection = {
    healthy: true,
    async openPublisher(topic) {
      return {
        async publish(envelope) {
          const data = Buffer.from(envelope);
          const groups = [...(topics.get(topic)?.values() ?? [])];
          if (groups.some((group) => group.backlogBytes > MAX_BACKLOG_BYTES)) {
            const message = `Over ${MAX_BACKLOG_BYTES} bytes are waiting on ${topic}. Let its subscribers catch up`;
            throw new PulsekitError("QUEUE_FULL", message, { retriable: true });
          }
          for (const group of groups) group.push(data);
        },
        async close() {},
      };
    },
    async subscribe({ topic, kind, name, prefetch }, onDelivery) {
      const key = kind === "shared" ? name : Symbol(name);
      const groups = topics.get(topic) ?? new Map<string | symbol, Group>();
      const group =
        groups.get(key) ??
        new Group(() => {
          groups.delete(key);
          if (groups.size === 0) topics.delete(topic);
        });
      topics.set(topic, groups.set(key, group));
      return group.join({ prefetch, onDelivery, unsettled: new Set(), stopped: false });
    },
    async close() {},
  };
  return { connect: async () => connection };
}

/** One queue, whose messages go in turn to the members that have room. It is removed when its last member leaves. */
class Group {
  backlogBytes = 0;
  readonly #backlog = new Deque<Buffer>();
  readonly #members = new Set<Member>();
  readonly #onEmpty: () => void;
  #scheduled = false;

  constructor(onEmpty: () => void) {
    this.#onEmpty = onEmpty;
  }

  push(data: Buffer): void {
    this.#backlog.push(data);
    this.backlogBytes += data.length;
    this.#schedule();
  }

  join(member: Member): TransportSubscription {
    this.#members.add(member);
    this.#schedule();
    return {
      stop: () => {
        member.stopped = true;
      },
      close: async () => {
        if (!this.#members.delete(member)) return;
        for (const { data } of [...member.unsettled].reverse()) {
          this.#backlog.unshift(data);
          this.backlogBytes += data.length;
        }
        if (this.#members.size === 0) this.#onEmpty();
        else this.#schedule();
      },
    };
  }

  // Delivery waits for a turn of the event loop, as with a socket, so that a chain of requests cannot starve timers.
  #schedule(): void {
    if (this.#scheduled || this.#backlog.length === 0) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      for (let count = this.#backlog.length; count > 0 && this.#dealOne(); count--);
    });
  }

  #dealOne(): boolean {
    const member = [...this.#members].find(({ stopped, unsettled, prefetch }) => !stopped && unsettled.size < prefetch);
    const data = member && this.#backlog.shift();
    if (member === undefined || data === undefined) return false;
    this.backlogBytes -= data.length;
    // To the back of the line.
    this.#members.delete(member);
    this.#members.add(member);
    const settle = (): void => {
      member.unsettled.delete(delivery);
      this.#schedule();
    };
    const delivery: Delivery = { data, confirm: settle, reject: settle };
    member.unsettled.add(delivery);
    member.onDelivery(delivery);
    return true;
  }
}
