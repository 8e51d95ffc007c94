import type { MessageIdAdv } from "@pulsekit/messageid";
import { Alarm, type Clock } from "@pulsekit/support";
import { MAX_POSITIONS_PER_COMMAND } from "../../limits.ts";
import type { Channel } from "../../link/role.ts";
import type { AckTracker } from "./ack-tracker.ts";
import type { OpenEntry } from "./open-entry.ts";

/**
 * By default, a broker stops sending to a consumer of a shared subscription that has 50,000 unacked messages. A fast
 * consumer would reach that limit within one `ackGroupingMs`.
 */
const MAX_GROUPED_ACKS = 5000;

interface Wire {
  channel(): Channel | undefined;
  /** Where the earliest chunked message still being joined begins. */
  unfinished(): MessageIdAdv | undefined;
}

/** Decides when one partition's acks are sent. Acks made while disconnected wait for the next attachment. */
export class AckSender {
  readonly #tracker: AckTracker;
  readonly #groupingMs: number;
  readonly #topic: string;
  readonly #wire: Wire;
  readonly #grouping: Alarm;
  readonly #endOfTurn: Alarm;
  #grouped = 0;
  #confirmation: { promise: Promise<unknown>; follow: (receipts: Promise<unknown>) => void } | undefined;

  constructor(tracker: AckTracker, groupingMs: number, topic: string, clock: Clock, wire: Wire) {
    this.#tracker = tracker;
    this.#groupingMs = groupingMs;
    this.#topic = topic;
    this.#wire = wire;
    this.#grouping = new Alarm(clock, () => this.flush());
    this.#endOfTurn = new Alarm(clock, () => this.flush());
  }

  /**
   * `entry` has just been acked, wholly or in part. A full group is sent only when an entry is wholly acked, so that
   * few ack sets are needed.
   */
  acked(entry?: OpenEntry): void {
    const isFull = ++this.#grouped >= MAX_GROUPED_ACKS || this.#tracker.unsentEntries >= MAX_POSITIONS_PER_COMMAND;
    if (isFull && entry?.unacked === 0) this.flush();
    else this.#grouping.set(this.#groupingMs);
  }

  /** Resolves when the broker has confirmed the acks that are unsent now or are made in this turn. Needs a channel. */
  confirmation(): Promise<unknown> {
    if (!this.#confirmation) {
      let follow!: (receipts: Promise<unknown>) => void;
      const promise = new Promise((resolve) => (follow = resolve));
      this.#confirmation = { promise, follow };
      this.#endOfTurn.set(0);
    }
    return this.#confirmation.promise;
  }

  flush(): void {
    const channel = this.#wire.channel();
    this.#grouping.clear();
    if (!channel) return;
    const { connection, id: consumerId } = channel;
    const commands = this.#tracker.hasUnsent ? this.#tracker.drain(this.#wire.unfinished()) : [];
    this.#grouped = 0;
    if (this.#confirmation) {
      this.#conclude(
        Promise.all(
          commands.map((command) =>
            connection.request({ type: "ack", consumerId, ...command }, `take an ack on ${this.#topic}`),
          ),
        ),
      );
    } else for (const command of commands) connection.send({ type: "ack", consumerId, ...command });
  }

  /** The channel is gone, and with it any chance of a receipt. */
  interrupt(cause: Error): void {
    this.#grouping.clear();
    if (this.#confirmation) this.#conclude(Promise.reject(cause));
  }

  #conclude(receipts: Promise<unknown>): void {
    this.#confirmation?.follow(receipts);
    this.#confirmation = undefined;
    this.#endOfTurn.clear();
  }
}
