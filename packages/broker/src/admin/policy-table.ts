import { STRATEGIES } from "../schemas/compatibility.ts";
import { CLUSTER, OLDER_STRATEGIES, type Policies } from "../topics/policies.ts";
import { autoScaleOf } from "./auto-scale.ts";
import {
  clustersOf,
  countOf,
  inactiveTopicsOf,
  oneOf,
  type Parser,
  persistenceOf,
  retentionOf,
  setOf,
  shapedLike,
  subscriptionExpiryOf,
  switchOf,
  textOf,
  topicCreationOf,
} from "./policy-values.ts";
import { fieldsOf, integerOf } from "./route.ts";

/** How a policy is served on a namespace or on a topic. Pulsar's routes are irregular, and these fields say how. */
export interface PolicyRoute {
  /** The end of the path. */
  readonly path: string;
  /** The HTTP method that sets the policy. Default POST. */
  readonly method?: "PUT";
  /** What GET returns while the policy is not set. Default: an empty body. */
  readonly unset?: unknown;
  /** There is no DELETE. */
  readonly permanent?: true;
  /** GET ignores `applied`. */
  readonly ownOnly?: true;
  /** The status of a GET that finds nothing. Default 200. */
  readonly emptyStatus?: 204 | 404;
  /** The status of a request that sets the policy. Default 204. */
  readonly setStatus?: 200;
  /** The value comes in a query parameter, whose name is `path`. */
  readonly inQuery?: true;
}

/** One policy, as admin REST sees it. */
export interface PolicyRow<Value = unknown> {
  readonly parse: Parser<Value | undefined>;
  readonly namespace?: PolicyRoute;
  readonly topic?: PolicyRoute;
  /** The policy's field name in a namespace's policies document. */
  readonly member?: string;
  /** In that document, the value is keyed by cluster name. */
  readonly byCluster?: true;
}

const at = (path: string, ways: Omit<PolicyRoute, "path"> = {}): PolicyRoute => ({ path, ...ways });
const both = (path: string): Pick<PolicyRow, "namespace" | "topic"> => ({ namespace: at(path), topic: at(path) });
const OWN_OR_204 = { ownOnly: true, emptyStatus: 204 } as const;

const dispatchRateOf = shapedLike({
  dispatchThrottlingRateInMsg: 0,
  dispatchThrottlingRateInByte: 0,
  relativeToPublishRate: false,
  ratePeriodInSecond: 0,
});

/** Every policy with routes of its own. The two backlog quotas share their routes, so they are not here. */
export const POLICY_TABLE: { readonly [Name in keyof Policies]: PolicyRow<Policies[Name]> } = {
  retention: { parse: retentionOf, ...both("retention"), member: "retention_policies" },
  autoScale: {
    parse: autoScaleOf,
    namespace: at("scalableTopicAutoScalePolicy"),
    member: "scalableTopicAutoScalePolicy",
  },
  messageTtlSeconds: {
    parse: countOf,
    namespace: at("messageTTL"),
    topic: at("messageTTL", { inQuery: true }),
    member: "message_ttl_in_seconds",
  },
  inactiveTopics: { parse: inactiveTopicsOf, ...both("inactiveTopicPolicies"), member: "inactive_topic_policies" },
  subscriptionExpiryMinutes: {
    parse: subscriptionExpiryOf,
    namespace: at("subscriptionExpirationTime"),
    topic: at("subscriptionExpirationTime", { inQuery: true }),
    member: "subscription_expiration_time_minutes",
  },
  deduplication: {
    parse: switchOf,
    namespace: at("deduplication"),
    topic: at("deduplicationEnabled"),
    member: "deduplicationEnabled",
  },
  compactionThreshold: {
    parse: countOf,
    namespace: at("compactionThreshold", { method: "PUT" }),
    topic: at("compactionThreshold"),
    member: "compaction_threshold",
  },
  topicCreation: { parse: topicCreationOf, namespace: at("autoTopicCreation"), member: "autoTopicCreationOverride" },
  subscriptionCreation: {
    parse: shapedLike({ allowAutoSubscriptionCreation: false }),
    ...both("autoSubscriptionCreation"),
    member: "autoSubscriptionCreationOverride",
  },
  subscriptionTypes: {
    parse: setOf(oneOf(["Exclusive", "Shared", "Failover", "Key_Shared"])),
    namespace: at("subscriptionTypesEnabled", { unset: [] }),
    topic: at("subscriptionTypesEnabled", OWN_OR_204),
    member: "subscription_types_enabled",
  },
  maxMessageSize: { parse: countOf, topic: at("maxMessageSize", OWN_OR_204) },
  maxTopics: {
    parse: countOf,
    namespace: at("maxTopicsPerNamespace", { unset: 0 }),
    member: "max_topics_per_namespace",
  },
  maxProducers: {
    parse: countOf,
    namespace: at("maxProducersPerTopic"),
    topic: at("maxProducers"),
    member: "max_producers_per_topic",
  },
  maxConsumers: {
    parse: countOf,
    namespace: at("maxConsumersPerTopic"),
    topic: at("maxConsumers"),
    member: "max_consumers_per_topic",
  },
  maxConsumersPerSubscription: {
    parse: countOf,
    namespace: at("maxConsumersPerSubscription"),
    topic: at("maxConsumersPerSubscription", OWN_OR_204),
    member: "max_consumers_per_subscription",
  },
  maxSubscriptions: {
    parse: countOf,
    namespace: at("maxSubscriptionsPerTopic"),
    topic: at("maxSubscriptionsPerTopic", OWN_OR_204),
    member: "max_subscriptions_per_topic",
  },
  maxUnackedPerConsumer: {
    parse: countOf,
    namespace: at("maxUnackedMessagesPerConsumer"),
    topic: at("maxUnackedMessagesOnConsumer"),
    member: "max_unacked_messages_per_consumer",
  },
  maxUnackedPerSubscription: {
    parse: countOf,
    namespace: at("maxUnackedMessagesPerSubscription"),
    topic: at("maxUnackedMessagesOnSubscription"),
    member: "max_unacked_messages_per_subscription",
  },
  delayedDelivery: {
    parse: shapedLike({ tickTime: 0, active: false, maxDeliveryDelayInMillis: 0 }),
    ...both("delayedDelivery"),
    member: "delayed_delivery_policies",
  },
  encryptionRequired: {
    parse: switchOf,
    namespace: at("encryptionRequired", { unset: false, permanent: true }),
    member: "encryption_required",
  },
  schemaStrategy: {
    parse: (value, what) => (value === "UNDEFINED" ? undefined : oneOf(STRATEGIES)(value, what)),
    namespace: at("schemaCompatibilityStrategy", { method: "PUT", unset: "UNDEFINED", permanent: true }),
    topic: at("schemaCompatibilityStrategy", { method: "PUT" }),
    member: "schema_compatibility_strategy",
  },
  olderSchemaStrategy: {
    parse: oneOf(Object.keys(OLDER_STRATEGIES) as (keyof typeof OLDER_STRATEGIES)[]),
    namespace: at("schemaAutoUpdateCompatibilityStrategy", { method: "PUT", emptyStatus: 204, permanent: true }),
    member: "schema_auto_update_compatibility_strategy",
  },
  schemaAutoUpdate: {
    parse: switchOf,
    namespace: at("isAllowAutoUpdateSchema", { unset: true, permanent: true }),
    member: "is_allow_auto_update_schema",
  },
  schemaValidation: {
    parse: switchOf,
    namespace: at("schemaValidationEnforced", { unset: false, permanent: true }),
    topic: at("schemaValidationEnforced", { permanent: true }),
    member: "schema_validation_enforced",
  },
  publishRate: {
    parse: shapedLike({ publishThrottlingRateInMsg: -1, publishThrottlingRateInByte: -1 }),
    namespace: at("publishRate"),
    topic: at("publishRate", OWN_OR_204),
    member: "publishMaxMessageRate",
    byCluster: true,
  },
  dispatchRate: { parse: dispatchRateOf, ...both("dispatchRate"), member: "topicDispatchRate", byCluster: true },
  subscriptionDispatchRate: {
    parse: dispatchRateOf,
    ...both("subscriptionDispatchRate"),
    member: "subscriptionDispatchRate",
    byCluster: true,
  },
  replicatorDispatchRate: {
    parse: dispatchRateOf,
    ...both("replicatorDispatchRate"),
    member: "replicatorDispatchRate",
    byCluster: true,
  },
  subscribeRate: {
    parse: shapedLike({ subscribeThrottlingRatePerConsumer: -1, ratePeriodInSecond: 30 }),
    ...both("subscribeRate"),
    member: "clusterSubscribeRate",
    byCluster: true,
  },
  persistence: { parse: persistenceOf, ...both("persistence"), member: "persistence" },
  bookieAffinity: { parse: fieldsOf, namespace: at("persistence/bookieAffinity", { emptyStatus: 404 }) },
  deduplicationSnapshotSeconds: {
    parse: countOf,
    namespace: at("deduplicationSnapshotInterval", { permanent: true }),
    topic: at("deduplicationSnapshotInterval", { ownOnly: true }),
    member: "deduplicationSnapshotIntervalSeconds",
  },
  subscriptionAuthMode: {
    parse: oneOf(["None", "Prefix"]),
    namespace: at("subscriptionAuthMode", { unset: "None", permanent: true }),
    member: "subscription_auth_mode",
  },
  replicationClusters: {
    parse: clustersOf,
    namespace: at("replication", { unset: [CLUSTER], permanent: true, setStatus: 200 }),
    topic: at("replication"),
    member: "replication_clusters",
  },
  antiAffinityGroup: { parse: textOf, namespace: at("antiAffinity") },
  offload: { parse: fieldsOf, topic: at("offloadPolicies") },
  offloadThreshold: {
    parse: integerOf,
    namespace: at("offloadThreshold", { method: "PUT", unset: -1, permanent: true }),
  },
  offloadThresholdSeconds: {
    parse: integerOf,
    namespace: at("offloadThresholdInSeconds", { method: "PUT", unset: -1, permanent: true, setStatus: 200 }),
  },
  offloadDeletionLagMs: { parse: integerOf, namespace: at("offloadDeletionLagMs", { method: "PUT" }) },
};

/** The table as a list. */
export const POLICY_ROWS = Object.entries(POLICY_TABLE) as [keyof Policies, PolicyRow][];

/** The names that Pulsar gives the two backlog quotas. */
export const QUOTA_TYPES = { destination_storage: "sizeQuota", message_age: "ageQuota" } as const;
