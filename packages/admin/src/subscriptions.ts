import { parseTopicName, type WaitOptions } from "@pulsekit/contracts";
import { looseChoice, warnOfUnknownOptions } from "@pulsekit/support";
import { AdminError } from "./error.ts";
import { type DeleteOptions, readDeleteOptions, requireInteger, signalOf } from "./options.ts";
import { subscriptionPath, topicPath } from "./paths.ts";
import type { Call, Rest } from "./rest.ts";
import { onClassicName } from "./scalable/classic-names.ts";
import { isScalable, refuseScalable } from "./scalable/routes.ts";
import { statsBySegment } from "./scalable/stats.ts";
import { ScalableSubscription, subscriptionNames } from "./scalable/subscriptions.ts";

/** Durable subscriptions, on all partitions or segments of a topic. */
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
const FROM_HINT = 'Write from: "earliest" or from: "latest"';
const CREATE_HINTS = { position: FROM_HINT, initialPosition: FROM_HINT, subscriptionInitialPosition: FROM_HINT };
const SLASH_FIXED_IN = "4.2.4";

export function subscriptionsAdmin(rest: Rest): SubscriptionsAdmin {
  return {
    async list(topic, options) {
      const signal = signalOf("subscriptions.list", options);
      const call = { action: `list the subscriptions of ${topic}`, signal };
      if (isScalable(topic)) return subscriptionNames(await statsBySegment(rest, topic, call));
      const path = `${topicPath(topic)}/subscriptions`;
      return (await onClassicName(rest, topic, call, () => rest.get<string[]>(path, call))).sort();
    },
    async create(topic, subscription, options = {}) {
      warnOfUnknownOptions("subscriptions.create", options, { from: true, signal: true }, { hints: CREATE_HINTS });
      const { signal } = options;
      const from = looseChoice("subscriptions.create.from", options.from, ["earliest", "latest"], "latest");
      const body = from === "earliest" ? EARLIEST : undefined;
      const call = { action: `create subscription ${subscription} on ${topic}`, body, signal };
      if (isScalable(topic)) return new ScalableSubscription(rest, topic, subscription, call).create(from);
      const path = subscriptionPath(topic, subscription);
      if (hasAwkwardSlash(topic, subscription)) await requireSlashFix(rest, call);
      await onClassicName(rest, topic, call, () => rest.send("PUT", path, call));
    },
    async delete(topic, subscription, options) {
      const { query, signal } = readDeleteOptions("subscriptions.delete", options);
      const call = { action: `delete subscription ${subscription} of ${topic}`, signal };
      if (isScalable(topic)) return new ScalableSubscription(rest, topic, subscription, call).delete(query !== "");
      const path = subscriptionPath(topic, subscription) + query;
      await onClassicName(rest, topic, call, () => rest.send("DELETE", path, call));
    },
    async skip(topic, subscription, entries, options) {
      const signal = signalOf("subscriptions.skip", options);
      const route = entries === "all" ? "skip_all" : `skip/${requireInteger("entries", entries, 1)}`;
      const call = { action: `skip messages of subscription ${subscription} on ${topic}`, signal };
      if (entries !== "all")
        refuseScalable(topic, call.action, "Pulsar can skip only the whole backlog of a scalable topic");
      if (isScalable(topic)) return new ScalableSubscription(rest, topic, subscription, call).reset("latest");
      const path = `${subscriptionPath(topic, subscription)}/${route}`;
      await onClassicName(rest, topic, call, () => rest.send("POST", path, call));
    },
  };
}

/**
 * With transactions on, an older broker joins the topic's and the subscription's names into the name of a log, and
 * reads the text before a slash as a namespace. If that text is not a valid namespace, the broker stores the
 * subscription but never answers.
 */
function hasAwkwardSlash(topic: string, subscription: string): boolean {
  return subscription.includes("/") && !/^[-=:.\w]+\//.test(`${parseTopicName(topic).localName}-${subscription}`);
}

async function requireSlashFix(rest: Rest, { action, signal }: Call): Promise<void> {
  const version = await rest.send("GET", "/brokers/version", { action, signal });
  if (version.localeCompare(SLASH_FIXED_IN, "en", { numeric: true }) >= 0) return;
  throw new AdminError(
    "INVALID_OPTION",
    `Could not ${action}: before Pulsar ${SLASH_FIXED_IN}, a slash in a subscription's name needs the topic's name, and the text before the slash, to hold only letters, digits and - = : . _`,
  );
}
