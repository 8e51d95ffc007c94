import type { Settings } from "../options.ts";
import type { Strategy } from "../schemas/compatibility.ts";

/** The name of the only cluster, which is that of a standalone Pulsar. */
export const CLUSTER = "standalone";

/** A tenant's settings. They are saved as they are, so they must be plain JSON. */
export interface Tenant {
  readonly adminRoles?: readonly string[] | undefined;
  readonly allowedClusters: readonly string[];
}

/** The settings of a tenant that the broker creates itself. */
export const OPEN_TENANT: Tenant = { adminRoles: [], allowedClusters: [CLUSTER] };

/** How long a topic keeps the messages that no subscription needs, and how much of them. -1 means no limit. */
export interface Retention {
  readonly retentionTimeInMinutes: number;
  readonly retentionSizeInMB: number;
}

/** A limit on the backlog of a topic's slowest durable subscription. */
export interface BacklogQuota {
  /** The older name of `limitSize`. */
  readonly limit: number;
  readonly limitSize: number;
  readonly limitTime: number;
  readonly policy: "producer_request_hold" | "producer_exception" | "consumer_backlog_eviction";
}

/** Whether and when an idle topic is deleted. */
export interface InactiveTopics {
  readonly inactiveTopicDeleteMode?: "delete_when_no_subscriptions" | "delete_when_subscriptions_caught_up" | undefined;
  readonly maxInactiveDurationSeconds: number;
  readonly deleteWhileInactive: boolean;
}

/** Whether the first use of a topic creates it, and with how many partitions. */
export interface TopicCreation {
  readonly allowAutoTopicCreation: boolean;
  readonly topicType?: string | undefined;
  readonly defaultNumPartitions?: number | undefined;
}

/** The policies that the broker enforces. For a numeric policy, 0 turns it off. */
export interface EnforcedPolicies {
  readonly deduplication: boolean;
  readonly retention: Retention;
  /** The bytes of uncompacted entries at which compaction starts by itself. */
  readonly compactionThreshold: number;
  readonly messageTtlSeconds: number;
  readonly sizeQuota: BacklogQuota;
  readonly ageQuota: BacklogQuota;
  readonly inactiveTopics: InactiveTopics;
  readonly subscriptionExpiryMinutes: number;
  readonly topicCreation: TopicCreation;
  readonly subscriptionCreation: { readonly allowAutoSubscriptionCreation: boolean };
  readonly subscriptionTypes: readonly string[];
  readonly maxMessageSize: number;
  readonly maxTopics: number;
  readonly maxProducers: number;
  readonly maxConsumers: number;
  readonly maxConsumersPerSubscription: number;
  readonly maxSubscriptions: number;
  readonly maxUnackedPerConsumer: number;
  readonly maxUnackedPerSubscription: number;
  readonly delayedDelivery: {
    readonly tickTime: number;
    readonly active: boolean;
    readonly maxDeliveryDelayInMillis: number;
  };
  readonly encryptionRequired: boolean;
  readonly schemaStrategy: Strategy;
  readonly schemaAutoUpdate: boolean;
  readonly schemaValidation: boolean;
}

/** When Pulsar would split and merge segments by itself. Only the fields that were set are here. */
export type AutoScalePolicy = Readonly<Record<string, number | boolean>>;

/** The policies that admin REST stores and reports, and that have no effect. */
interface ReportedPolicies {
  readonly publishRate: object;
  readonly dispatchRate: object;
  readonly subscriptionDispatchRate: object;
  readonly replicatorDispatchRate: object;
  readonly subscribeRate: object;
  readonly persistence: object;
  readonly bookieAffinity: object;
  readonly offload: object;
  readonly offloadThreshold: number;
  readonly offloadThresholdSeconds: number;
  readonly offloadDeletionLagMs: number;
  readonly deduplicationSnapshotSeconds: number;
  readonly subscriptionAuthMode: string;
  readonly antiAffinityGroup: string;
  readonly autoScale: AutoScalePolicy;
  readonly replicationClusters: readonly string[];
}

/** Lists of names by name: actions by role, or roles by subscription. */
export type Grants = Readonly<Record<string, readonly string[]>>;

/** The user's own notes on a topic or a namespace. */
export type Properties = Readonly<Record<string, string>>;

/** The values that a topic does not inherit from its namespace through `appliedPolicy`. */
interface OwnValues {
  /** Pulsar's older form of `schemaStrategy`. It applies if `schemaStrategy` is not set. */
  readonly olderSchemaStrategy: keyof typeof OLDER_STRATEGIES;
  readonly permissions: Grants;
  readonly subscriptionRoles: Grants;
  readonly properties: Properties;
  /** By the index of the partition. */
  readonly partitionProperties: Readonly<Record<number, Properties>>;
}

type AllPolicies = EnforcedPolicies & ReportedPolicies & OwnValues;

/** What admin REST has set on a topic or a namespace. It is saved in the store as JSON, so never rename a field. */
export type Policies = { -readonly [Name in keyof AllPolicies]?: AllPolicies[Name] | undefined };

/** The policies that apply where nothing is set. */
export type DefaultPolicies = EnforcedPolicies & Readonly<Policies>;

/** The broker's settings with a topic's policies applied. The topic's subscriptions use them. */
export interface TopicSettings extends Settings {
  readonly delaysDelivery: boolean;
}

/** The strategy that each value of `schemaAutoUpdateCompatibilityStrategy` stands for. */
export const OLDER_STRATEGIES = {
  AutoUpdateDisabled: "ALWAYS_INCOMPATIBLE",
  AlwaysCompatible: "ALWAYS_COMPATIBLE",
  Backward: "BACKWARD",
  Forward: "FORWARD",
  Full: "FULL",
  BackwardTransitive: "BACKWARD_TRANSITIVE",
  ForwardTransitive: "FORWARD_TRANSITIVE",
  FullTransitive: "FULL_TRANSITIVE",
} as const;

/** The value in force: the topic's own, else its namespace's, else the broker's. */
export function appliedPolicy<Name extends keyof Policies>(
  name: Name,
  topic: Policies,
  namespace: Policies,
  defaults: DefaultPolicies,
): DefaultPolicies[Name] {
  const older = name === "schemaStrategy" ? namespace.olderSchemaStrategy : undefined;
  const inherited = namespace[name] ?? (older && OLDER_STRATEGIES[older]) ?? defaults[name];
  return (topic[name] ?? inherited) as DefaultPolicies[Name];
}
