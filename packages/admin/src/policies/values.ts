import type { Retention } from "../policies.ts";

/**
 * What the broker does when a backlog reaches its quota: makes producers wait, refuses them, or drops the oldest
 * messages of the backlog.
 */
export type BacklogPolicy = "producer_request_hold" | "producer_exception" | "consumer_backlog_eviction";

/** Which earlier versions a new version of a schema must be compatible with, and in which direction. */
export type SchemaCompatibility =
  | "ALWAYS_INCOMPATIBLE"
  | "ALWAYS_COMPATIBLE"
  | "BACKWARD"
  | "FORWARD"
  | "FULL"
  | "BACKWARD_TRANSITIVE"
  | "FORWARD_TRANSITIVE"
  | "FULL_TRANSITIVE";

/** How much the broker sends to consumers in a period, on each partition. Both -1 (the default) and 0 mean no limit. */
export interface DispatchRate {
  readonly messages?: number | undefined;
  readonly bytes?: number | undefined;
  /** Default 1. */
  readonly periodSeconds?: number | undefined;
  /** Whether the limits are added to the rate of publishing. Default false. */
  readonly relativeToPublishRate?: boolean | undefined;
}

/** The policies that a namespace and a topic both have, by name. */
export interface SharedPolicyValues {
  retention: Retention;
  /** The broker acks any message that is older than this. 0 turns that off. */
  messageTtlSeconds: number;
  /** The largest size of a partition's backlog. -1 means no limit. */
  backlogQuota: { readonly limitBytes: number; readonly policy: BacklogPolicy };
  /** The greatest age of a backlog. -1 is no limit. */
  backlogAgeQuota: { readonly limitSeconds: number; readonly policy: BacklogPolicy };
  /** The broker compacts automatically once this many bytes are uncompacted. 0 turns that off. */
  compactionThresholdBytes: number;
  deduplication: boolean;
  autoSubscriptionCreation: boolean;
  /** The limit for each partition. Both -1 (the default) and 0 mean no limit. */
  publishRate: { readonly messagesPerSecond?: number | undefined; readonly bytesPerSecond?: number | undefined };
  /** For all subscriptions together. */
  dispatchRate: DispatchRate;
  /** For each subscription. */
  subscriptionDispatchRate: DispatchRate;
  /** How often one consumer may subscribe in a period, which is 30 s by default. -1 and 0 are no limit. */
  subscribeRate: { readonly perConsumer: number; readonly periodSeconds?: number | undefined };
  schemaCompatibility: SchemaCompatibility;
  /** Whether the broker deletes a topic that nobody uses. By default after 60 s, if it has no subscriptions. */
  inactiveTopics: {
    readonly delete: boolean;
    readonly afterSeconds?: number | undefined;
    readonly mode?: "delete_when_no_subscriptions" | "delete_when_subscriptions_caught_up" | undefined;
  };
}

/** A namespace's policies, by name. */
export interface NamespacePolicyValues extends SharedPolicyValues {
  /**
   * Whether a topic is created when a client first uses it. `partitions` is 0 by default, for a non-partitioned topic.
   */
  autoTopicCreation: { readonly enabled: boolean; readonly partitions?: number | undefined };
}

/** A topic's policies, by name. */
export interface TopicPolicyValues extends SharedPolicyValues {
  /** The largest message size. It cannot exceed the broker's own limit, and 0 means that limit. */
  maxMessageSizeBytes: number;
}

/** A policy as `get` and `list` return it, with every field present. */
export type CompletePolicy<Value> = { [Field in keyof Value]-?: Exclude<Value[Field], undefined> };

export type PolicyValues = NamespacePolicyValues & TopicPolicyValues;
export type PolicyName = keyof PolicyValues;
