import type { WaitOptions } from "@pulsekit/contracts";
import { requireInteger } from "./options.ts";
import { forceQuery, segment, topicPath } from "./paths.ts";
import type { Rest } from "./rest.ts";
import type { DeleteOptions } from "./topics.ts";

/** Durable subscriptions, on all partitions of a topic. */
export interface SubscriptionsAdmin {
  /** The names, sorted. */
  list(topic: string, options?: WaitOptions): Promise<string[]>;
  /** `from` is "latest" by default. */
  create(
    topic: string,
    subscription: string,
    options?: WaitOptions & { readonly from?: "earliest" | "latest" | undefined },
  ): Promise<void>;
  delete(topic: string, subscription: string, options?: DeleteOptions): Promise<void>;
  /** Acks the first entries of the backlog, or all of it. A count needs a plain topic or one partition. */
  skip(topic: string, subscription: string, entries: number | "all", options?: WaitOptions): Promise<void>;
}

const EARLIEST = { ledgerId: -1, entryId: -1 };

export function subscriptionsAdmin(rest: Rest): SubscriptionsAdmin {
  // Pulsar decodes a subscription's name twice, the second time as a form value.
  const path = (topic: string, subscription: string): string =>
    `${topicPath(topic)}/subscription/${encodeURIComponent(segment("subscription", subscription))}`;
  return {
    async list(topic, { signal } = {}) {
      const call = { action: `list the subscriptions of ${topic}`, signal };
      return (await rest.get<string[]>(`${topicPath(topic)}/subscriptions`, call)).sort();
    },
    async create(topic, subscription, { from, signal } = {}) {
      const body = from === "earliest" ? EARLIEST : undefined;
      const call = { action: `create subscription ${subscription} on ${topic}`, body, signal };
      await rest.send("PUT", path(topic, subscription), call);
    },
    async delete(topic, subscription, { force, signal } = {}) {
      const call = { action: `delete subscription ${subscription} of ${topic}`, signal };
      await rest.send("DELETE", path(topic, subscription) + forceQuery(force), call);
    },
    async skip(topic, subscription, entries, { signal } = {}) {
      const route = entries === "all" ? "skip_all" : `skip/${requireInteger("entries", entries, 1)}`;
      const call = { action: `skip messages of subscription ${subscription} on ${topic}`, signal };
      await rest.send("POST", `${path(topic, subscription)}/${route}`, call);
    },
  };
}
