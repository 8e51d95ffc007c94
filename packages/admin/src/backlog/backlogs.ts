import type { WaitOptions } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { invalidOption, requireInteger, signalOf } from "../options.ts";
import type { Rest } from "../rest.ts";
import { listBothKinds, onClassicName } from "../scalable/classic-names.ts";
import { isScalable, refuseScalable } from "../scalable/routes.ts";
import type { ReadOptions, StoredMessage } from "./client.ts";
import { type LagOptions, lagOfTopics, type SubscriptionLag, topicLag } from "./lag.ts";
import { messagesOfSegment, messagesWithId, peek } from "./read-messages.ts";
import { type ResetTarget, reset } from "./reset.ts";
import { skipMessages } from "./skip.ts";
import { TopicLog } from "./topic-log.ts";

/**
 * Inspects the backlogs of subscriptions, and moves their cursors. No call creates a topic or a subscription. On a
 * scalable topic, `getMessages` needs the `client` option, and `peek`, `skipMessages` and a `reset` to a message id
 * fail with `UNSUPPORTED`.
 */
export interface Backlogs {
  /** The lag of each subscription of a topic, the largest backlog first. */
  lag(topic: string, options?: LagOptions): Promise<SubscriptionLag[]>;
  /**
   * The `lag` of every persistent and scalable topic of `tenant/namespace`. With `onFailure`, a topic that cannot be
   * read is reported to that function and left out of the result.
   */
  namespaceLag(
    namespace: string,
    options?: LagOptions & { readonly onFailure?: ((topic: string, error: unknown) => void) | undefined },
  ): Promise<SubscriptionLag[]>;
  /**
   * The oldest `count` unacked messages: 10 by default, and at most 10,000. It acks nothing. A batch is shown whole
   * until all of its members are acked.
   */
  peek(
    topic: string,
    subscription: string,
    options?: ReadOptions & { readonly count?: number | undefined },
  ): Promise<StoredMessage[]>;
  /** The message with this id, acked or not. An id without a batch index gives every member of its batch. */
  getMessages(topic: string, id: MessageIdAdv, options?: ReadOptions): Promise<StoredMessage[]>;
  /**
   * Moves the subscription so that `to` is its next message. Earlier messages count as acked, and the rest as unacked.
   * A message id affects only its own partition. The broker disconnects the consumers, which then reconnect.
   */
  reset(topic: string, subscription: string, to: ResetTarget, options?: WaitOptions): Promise<void>;
  /**
   * Acks the messages with these ids, or this many of the oldest unacked messages, and returns them. No other message
   * is acked. Skipping part of a batch, or a message that is not the oldest, needs the `client` option: that client
   * joins the subscription briefly as a consumer.
   */
  skipMessages(
    topic: string,
    subscription: string,
    which: number | readonly MessageIdAdv[],
    options?: ReadOptions,
  ): Promise<StoredMessage[]>;
}

const MAX_MESSAGES = 10_000;
const NO_POSITIONS = "Pulsar does not show which messages of a scalable topic a subscription has acked";
const LAG_OPTIONS = { exact: true, all: true, signal: true } as const;
const READ_OPTIONS = { client: true, decryption: true, signal: true } as const;

export function backlogs(rest: Rest): Backlogs {
  return {
    async lag(topic, options = {}) {
      warnOfUnknownOptions("subscriptions.lag", options, LAG_OPTIONS);
      const read = (): Promise<SubscriptionLag[]> => topicLag(rest, topic, options);
      if (isScalable(topic)) return read();
      return onClassicName(rest, topic, { action: `read the lag of ${topic}`, signal: options.signal }, read);
    },
    async namespaceLag(namespace, options = {}) {
      warnOfUnknownOptions("subscriptions.namespaceLag", options, { ...LAG_OPTIONS, onFailure: true });
      const names = await listBothKinds(rest, namespace, {
        action: `list the topics of ${namespace}`,
        signal: options.signal,
      });
      return lagOfTopics(rest, names, options, options.onFailure ?? rethrow);
    },
    async peek(topic, subscription, options = {}) {
      warnOfUnknownOptions("subscriptions.peek", options, { ...READ_OPTIONS, count: true });
      const count = requireInteger("count", options.count ?? 10, 1, MAX_MESSAGES);
      refuseScalable(topic, `peek at ${subscription}`, `${NO_POSITIONS}. Read the topic from a time instead`);
      return peek(rest, topic, subscription, count, { ...options, action: `peek at ${subscription}` });
    },
    async getMessages(topic, id, options = {}) {
      warnOfUnknownOptions("subscriptions.getMessages", options, READ_OPTIONS);
      const reading = { ...options, action: "read the message" };
      if (isScalable(topic)) return messagesOfSegment(rest, topic, id, reading);
      return messagesWithId(rest, await TopicLog.holding(rest, topic, id, reading), id, reading);
    },
    async reset(topic, subscription, to, options) {
      const signal = signalOf("subscriptions.reset", options);
      return reset(rest, topic, subscription, to, { action: `reset ${subscription}`, signal });
    },
    async skipMessages(topic, subscription, which, options = {}) {
      warnOfUnknownOptions("subscriptions.skipMessages", options, READ_OPTIONS);
      if (typeof which !== "number" && !Array.isArray(which))
        throw invalidOption("skipMessages takes a count, or an array of ids");
      requireInteger("The number of messages", typeof which === "number" ? which : which.length, 0, MAX_MESSAGES);
      refuseScalable(topic, `skip messages of ${subscription}`, `${NO_POSITIONS}. Reset it to a time, or skip all`);
      if (which === 0) return [];
      return skipMessages(rest, topic, subscription, which, { ...options, action: `skip messages of ${subscription}` });
    },
  };
}

function rethrow(_topic: string, error: unknown): never {
  throw error;
}
