import type { AdminClient } from "@pulsekit/admin";
import { abortable, parseTopicName } from "@pulsekit/contracts";
import { toJson } from "@pulsekit/support";
import * as v from "valibot";
import { name, type SharingHandlers } from "../call.ts";
import type { Settings } from "../options.ts";
import type { TopicState } from "../protocol.ts";
import { SharedResources } from "../shared-resources.ts";
import { type Reading, readTraffic } from "./traffic.ts";

/** However many tabs show a topic, its stats are read at most this often. */
const FRESH_MS = 1000;

export function topicCalls({ admin }: Settings): SharingHandlers<"topic" | "policies" | "schemas" | "segments"> {
  const shared = new SharedResources({
    what: "topics",
    most: 256,
    idleMs: 10_000,
    open: async (topic, signal) => new TopicPoll(admin, topic, signal),
  });
  const input = v.object({ topic: name });
  return {
    shared,
    handlers: {
      topic: {
        kind: "stats",
        input,
        run: ({ topic }, { signal }) => shared.use(topic, signal, (poll) => abortable(poll.read(), signal)),
      },
      policies: {
        kind: "stats",
        input,
        async run({ topic }, { signal }) {
          const policies = await admin.topics.policies.list(parseTopicName(topic).parent, { applied: true, signal });
          const { retention } = policies;
          return {
            values: Object.entries(policies).map(([name, value]) => ({ name, json: toJson(value) })),
            hasRetention: retention && retention.timeMinutes !== 0 && retention.sizeMb !== 0,
          };
        },
      },
      schemas: { kind: "stats", input, run: ({ topic }, { signal }) => admin.schemas.versions(topic, { signal }) },
      segments: {
        kind: "stats",
        input,
        run: async ({ topic }, { signal }) => (await admin.scalableTopics.inspect(topic, { signal })).segments,
      },
    },
  };
}

/** Polls the stats and the lag of one topic. It never asks the broker for an exact count of a backlog. */
class TopicPoll {
  readonly #admin: AdminClient;
  readonly #topic: string;
  readonly #signal: AbortSignal;
  #state: Promise<TopicState> | undefined;
  #freshUntil = 0;
  #reading: Reading | undefined;

  constructor(admin: AdminClient, topic: string, signal: AbortSignal) {
    this.#admin = admin;
    this.#topic = topic;
    this.#signal = signal;
  }

  read(): Promise<TopicState> {
    if (this.#state && performance.now() < this.#freshUntil) return this.#state;
    this.#freshUntil = Number.POSITIVE_INFINITY;
    this.#state = this.#measure().finally(() => (this.#freshUntil = performance.now() + FRESH_MS));
    return this.#state;
  }

  async close(): Promise<void> {}

  async #measure(): Promise<TopicState> {
    const signal = this.#signal;
    const stats = await this.#admin.topics.stats(this.#topic, { signal });
    this.#reading = readTraffic(stats, this.#reading);
    return {
      ...this.#reading.traffic,
      partitions: this.#reading.partitions,
      subscriptions: await this.#admin.subscriptions.lag(this.#topic, { exact: false, signal }),
    };
  }
}
