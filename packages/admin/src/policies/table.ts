import { jsonField } from "@pulsekit/support/net";
import { choice, fields, integer, type Shape } from "../shape.ts";
import type { DispatchRate, PolicyName, PolicyValues } from "./values.ts";

export type Level = "namespaces" | "topics";

/** How a policy is read and written at one level. Pulsar's routes for one policy can differ between the levels. */
export interface Route {
  readonly path: string;
  /** Default "POST". */
  readonly method?: "PUT";
  /** For a policy that is read as one member of another route's map. */
  readonly readFrom?: { readonly path: string; readonly member: string };
  /** The query parameter that takes the value, in place of the body. */
  readonly parameter?: string;
  /** The route has no DELETE. This value stands for "not set". */
  readonly unset?: string;
  /** The route's `?applied=true` does not look at the levels above, or not always. */
  readonly ignoresApplied?: true;
}

/** One setting of the broker's configuration, as a number, a boolean or text. */
type Setting = (name: string) => unknown;

export interface Policy<Value = unknown> {
  readonly shape: Shape;
  readonly namespaces?: Route;
  readonly topics?: Route;
  toBody(value: Value): unknown;
  fromBody(body: unknown): Value;
  /** The value that applies where none is set. */
  fromSettings(setting: Setting): unknown;
  /** What is wrong with a value of the right shape. */
  problemOf?(value: Value): string | undefined;
}

type Coding<Value> = Pick<Policy<Value>, "toBody" | "fromBody" | "fromSettings">;
/**
 * Three things about a field: its name in Pulsar's JSON, the broker setting that is its default (or ""), and the value
 * to use if the field is left out.
 */
type Field = readonly [inBody: string, setting: string, fallback?: unknown];

const BYTES_MAX = Number.MAX_SAFE_INTEGER;
const flag = (description: string): Shape => ({ type: "boolean", description });
const both = (route: Route): Pick<Policy, Level> => ({ namespaces: route, topics: route });

function scalar<Value>(setting: string): Coding<Value> {
  return { toBody: (value) => value, fromBody: (body) => body as Value, fromSettings: (read) => read(setting) };
}

function renamed<Value>(names: Readonly<Record<keyof Value, Field>>): Coding<Value> {
  const entries = Object.entries<Field>(names);
  return {
    toBody: (value) =>
      Object.fromEntries(entries.map(([name, [inBody, , fallback]]) => [inBody, jsonField(value, name) ?? fallback])),
    fromBody: (body) =>
      Object.fromEntries(
        entries.map(([name, [inBody, , fallback]]) => [name, jsonField(body, inBody) ?? fallback]),
      ) as Value,
    fromSettings: (read) => Object.fromEntries(entries.map(([name, [, setting]]) => [name, read(setting)])),
  };
}

const QUOTA_POLICY: Field = ["policy", "backlogQuotaDefaultRetentionPolicy"];
const QUOTA_POLICY_SHAPE = choice("What the broker does at the limit", [
  "producer_request_hold",
  "producer_exception",
  "consumer_backlog_eviction",
]);

/**
 * Both kinds of backlog quota are read from one map. If a topic sets one kind, its map hides the other kind that its
 * namespace sets.
 */
function quota<Value>(type: string, coding: Coding<Value>): Omit<Policy<Value>, "shape"> {
  return {
    ...both({
      path: `backlogQuota?backlogQuotaType=${type}`,
      readFrom: { path: "backlogQuotaMap", member: type },
      ignoresApplied: true,
    }),
    ...coding,
    toBody: (value) => Object.assign({ limitSize: -1, limitTime: -1 }, coding.toBody(value)),
  };
}

function dispatchRate(path: string, per: "Topic" | "Subscription", description: string): Policy<DispatchRate> {
  const coding = renamed<DispatchRate>({
    messages: ["dispatchThrottlingRateInMsg", `dispatchThrottlingRatePer${per}InMsg`, -1],
    bytes: ["dispatchThrottlingRateInByte", `dispatchThrottlingRatePer${per}InByte`, -1],
    periodSeconds: ["ratePeriodInSecond", "", 1],
    relativeToPublishRate: ["relativeToPublishRate", "", false],
  });
  return {
    shape: fields(description, {
      messages: integer("In one period. Default -1: no limit", -1),
      bytes: integer("In one period. Default -1: no limit", -1, BYTES_MAX),
      periodSeconds: integer("Default 1", 1),
      relativeToPublishRate: flag("Whether the limits are added to the rate of publishing. Default false"),
    }),
    ...both({ path }),
    ...coding,
    fromSettings: (read) =>
      Object.assign({}, coding.fromSettings(read), {
        periodSeconds: 1,
        relativeToPublishRate: read("dispatchThrottlingRateRelativeToPublishRate") ?? false,
      }),
  };
}

const inactiveTopics = renamed<PolicyValues["inactiveTopics"]>({
  delete: ["deleteWhileInactive", "brokerDeleteInactiveTopicsEnabled"],
  afterSeconds: ["maxInactiveDurationSeconds", "brokerDeleteInactiveTopicsMaxInactiveDurationSeconds", 60],
  mode: ["inactiveTopicDeleteMode", "brokerDeleteInactiveTopicsMode", "delete_when_no_subscriptions"],
});

/** Every policy. The calls, the command line, `apply` and its JSON Schema are all made from this table. */
export const POLICIES: { readonly [Name in PolicyName]: Policy<PolicyValues[Name]> } = {
  retention: {
    shape: fields(
      "How much is kept of what no subscription needs",
      { timeMinutes: integer("-1 is no limit", -1), sizeMb: integer("-1 is no limit", -1) },
      ["timeMinutes", "sizeMb"],
    ),
    ...both({ path: "retention" }),
    ...renamed<PolicyValues["retention"]>({
      timeMinutes: ["retentionTimeInMinutes", "defaultRetentionTimeInMinutes"],
      sizeMb: ["retentionSizeInMB", "defaultRetentionSizeInMB"],
    }),
    problemOf: ({ timeMinutes, sizeMb }) =>
      (timeMinutes === 0) === (sizeMb === 0) ? undefined : "must have 0 for both limits or for neither. -1 is no limit",
  },
  messageTtlSeconds: {
    shape: integer("The broker acks a message that is older than this. 0 is never", 0),
    namespaces: { path: "messageTTL" },
    topics: { path: "messageTTL", parameter: "messageTTL" },
    ...scalar("ttlDurationDefaultInSeconds"),
  },
  backlogQuota: {
    shape: fields(
      "The most that a partition's backlog may take",
      { limitBytes: integer("-1 is no limit", -1, BYTES_MAX), policy: QUOTA_POLICY_SHAPE },
      ["limitBytes", "policy"],
    ),
    ...quota(
      "destination_storage",
      renamed<PolicyValues["backlogQuota"]>({
        limitBytes: ["limitSize", "backlogQuotaDefaultLimitBytes"],
        policy: QUOTA_POLICY,
      }),
    ),
    fromSettings(read) {
      // The older setting wins where it is in use.
      const gigabytes = Number(read("backlogQuotaDefaultLimitGB"));
      const limitBytes = gigabytes > 0 ? Math.trunc(gigabytes * 2 ** 30) : read("backlogQuotaDefaultLimitBytes");
      return { limitBytes, policy: read(QUOTA_POLICY[1]) };
    },
  },
  backlogAgeQuota: {
    shape: fields(
      "The greatest age of a backlog",
      { limitSeconds: integer("-1 is no limit", -1), policy: QUOTA_POLICY_SHAPE },
      ["limitSeconds", "policy"],
    ),
    ...quota(
      "message_age",
      renamed<PolicyValues["backlogAgeQuota"]>({
        limitSeconds: ["limitTime", "backlogQuotaDefaultLimitSecond"],
        policy: QUOTA_POLICY,
      }),
    ),
  },
  compactionThresholdBytes: {
    shape: integer("The broker compacts by itself once this much is uncompacted. 0 is never", 0, BYTES_MAX),
    namespaces: { path: "compactionThreshold", method: "PUT" },
    topics: { path: "compactionThreshold" },
    ...scalar("brokerServiceCompactionThresholdInBytes"),
  },
  deduplication: {
    shape: flag("Whether the broker drops a message that a producer sends twice"),
    namespaces: { path: "deduplication" },
    topics: { path: "deduplicationEnabled" },
    ...scalar("brokerDeduplicationEnabled"),
  },
  autoTopicCreation: {
    shape: fields(
      "Whether a client's first use makes a topic",
      { enabled: flag("Whether it does"), partitions: integer("Default 0: a plain topic", 0) },
      ["enabled"],
    ),
    namespaces: { path: "autoTopicCreation" },
    toBody: ({ enabled, partitions }) => ({
      allowAutoTopicCreation: enabled,
      ...(partitions
        ? { topicType: "partitioned", defaultNumPartitions: partitions }
        : { topicType: "non-partitioned" }),
    }),
    fromBody: (body) => ({
      enabled: jsonField(body, "allowAutoTopicCreation") === true,
      partitions: /^partitioned$/i.test(String(jsonField(body, "topicType")))
        ? Number(jsonField(body, "defaultNumPartitions") ?? 0)
        : 0,
    }),
    fromSettings: (read) => ({
      enabled: read("allowAutoTopicCreation"),
      partitions: read("allowAutoTopicCreationType") === "partitioned" ? read("defaultNumPartitions") : 0,
    }),
  },
  autoSubscriptionCreation: {
    shape: flag("Whether a consumer's first use makes a subscription"),
    ...both({ path: "autoSubscriptionCreation" }),
    ...scalar("allowAutoSubscriptionCreation"),
    toBody: (enabled) => ({ allowAutoSubscriptionCreation: enabled }),
    fromBody: (body) => jsonField(body, "allowAutoSubscriptionCreation") === true,
  },
  publishRate: {
    shape: fields("How fast producers may send to each partition", {
      messagesPerSecond: integer("Default -1: no limit", -1),
      bytesPerSecond: integer("Default -1: no limit", -1, BYTES_MAX),
    }),
    ...both({ path: "publishRate", ignoresApplied: true }),
    ...renamed<PolicyValues["publishRate"]>({
      messagesPerSecond: ["publishThrottlingRateInMsg", "maxPublishRatePerTopicInMessages", -1],
      bytesPerSecond: ["publishThrottlingRateInByte", "maxPublishRatePerTopicInBytes", -1],
    }),
  },
  dispatchRate: dispatchRate("dispatchRate", "Topic", "How fast a partition sends to all its subscriptions together"),
  subscriptionDispatchRate: dispatchRate(
    "subscriptionDispatchRate",
    "Subscription",
    "How fast a partition sends to each subscription",
  ),
  subscribeRate: {
    shape: fields(
      "How often one consumer may subscribe",
      { perConsumer: integer("In one period. -1 is no limit", -1), periodSeconds: integer("Default 30", 1) },
      ["perConsumer"],
    ),
    ...both({ path: "subscribeRate" }),
    ...renamed<PolicyValues["subscribeRate"]>({
      perConsumer: ["subscribeThrottlingRatePerConsumer", "subscribeThrottlingRatePerConsumer"],
      periodSeconds: ["ratePeriodInSecond", "subscribeRatePeriodPerConsumerInSecond", 30],
    }),
  },
  schemaCompatibility: {
    shape: choice("Which earlier versions a new version of a schema must fit", [
      "ALWAYS_INCOMPATIBLE",
      "ALWAYS_COMPATIBLE",
      ...["BACKWARD", "FORWARD", "FULL"].flatMap((direction) => [direction, `${direction}_TRANSITIVE`]),
    ]),
    namespaces: { path: "schemaCompatibilityStrategy", method: "PUT", unset: "UNDEFINED" },
    topics: { path: "schemaCompatibilityStrategy", method: "PUT" },
    ...scalar("schemaCompatibilityStrategy"),
  },
  inactiveTopics: {
    shape: fields(
      "Whether the broker deletes a topic that nobody uses",
      {
        delete: flag("Whether it does"),
        afterSeconds: integer("Default 60", 1),
        mode: choice("Default delete_when_no_subscriptions", [
          "delete_when_no_subscriptions",
          "delete_when_subscriptions_caught_up",
        ]),
      },
      ["delete"],
    ),
    ...both({ path: "inactiveTopicPolicies" }),
    ...inactiveTopics,
    // If no inactive duration is configured, the broker uses the interval between its checks for inactive topics.
    fromSettings: (read) =>
      inactiveTopics.fromSettings((name) => read(name) ?? read("brokerDeleteInactiveTopicsFrequencySeconds")),
  },
  maxMessageSizeBytes: {
    shape: integer("The largest message. At most the broker's own limit, which 0 stands for", 0),
    topics: { path: "maxMessageSize", ignoresApplied: true },
    ...scalar("maxMessageSize"),
  },
};

export function policyNamed(name: PolicyName): Policy {
  return POLICIES[name];
}

export function policyNames(level: Level): PolicyName[] {
  return (Object.keys(POLICIES) as PolicyName[]).filter((name) => POLICIES[name][level]);
}

/** The value as the broker will report it, with defaults for the fields that were left out. */
export function completed(name: PolicyName, value: unknown): unknown {
  const policy = policyNamed(name);
  return policy.fromBody(policy.toBody(value));
}
