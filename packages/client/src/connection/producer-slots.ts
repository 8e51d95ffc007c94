import type { Cancel } from "@pulsekit/support";

/**
 * A slot selects one of the connections to a broker. This slot carries lookups, consumers, readers and transactions.
 */
export const SHARED_SLOT = 0;
/** Failover health checks have their own connection. Otherwise a publish rate limit would look like an outage. */
export const PROBE_SLOT = -1;

/** A claim on a slot. It applies to whichever broker owns the topic. */
export interface SlotClaim {
  readonly slot: number;
  /** To be called once. */
  readonly release: Cancel;
}

/**
 * Decides which of the connections to a broker a topic's producers use. A broker enforces a publish rate limit by not
 * reading the socket, which stops everything on it. So a topic takes the slot that has the fewest topics, and in a tie
 * the shared slot is chosen last. The topic keeps that slot on every broker until its last producer has closed.
 */
export class ProducerSlots {
  readonly #topicCounts: number[];
  readonly #topics = new Map<string, { readonly slot: number; producers: number }>();

  constructor(connectionsPerBroker: number) {
    this.#topicCounts = Array.from({ length: connectionsPerBroker }, () => 0);
  }

  claim(topic: string): SlotClaim {
    const counts = this.#topicCounts;
    const held = this.#topics.get(topic) ?? { slot: counts.lastIndexOf(Math.min(...counts)), producers: 0 };
    const { slot } = held;
    this.#topics.set(topic, held);
    if (held.producers++ === 0) (counts[slot] as number)++;
    return {
      slot,
      release: () => {
        if (--held.producers > 0) return;
        this.#topics.delete(topic);
        (counts[slot] as number)--;
      },
    };
  }
}
