// Reads the values of policies from the bodies of requests. As in Pulsar, unknown fields are ignored.
import {
  type BacklogQuota,
  CLUSTER,
  type InactiveTopics,
  type Properties,
  type Retention,
  type TopicCreation,
} from "../topics/policies.ts";
import { fieldsOf, HttpError, integerOf } from "./route.ts";

/** Returns the value to store, or throws an `HttpError` whose message refers to the value as `what`. */
export type Parser<Value> = (value: unknown, what: string) => Value;

/** True or false. Go's admin library sends one of its switches as a string, which Pulsar accepts. */
export function switchOf(value: unknown, what: string): boolean {
  if (typeof value === "boolean") return value;
  if (value === "true" || value === "false") return value === "true";
  throw new HttpError(400, `${what} must be true or false`);
}

/** Any string. */
export function textOf(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw new HttpError(400, `${what} must be a string`);
}

/** A whole number that is not negative. */
export function countOf(value: unknown, what: string): number {
  const count = integerOf(value, what);
  if (count < 0) throw new HttpError(412, `${what} must be 0 or more`);
  return count;
}

/** One of these words. */
export function oneOf<const Word extends string>(words: readonly Word[]): Parser<Word> {
  return (value, what) => {
    const word = words.find((each) => each === value);
    if (word === undefined) throw new HttpError(400, `${what} must be one of ${words.join(", ")}`);
    return word;
  };
}

/** A list, without its repeats. */
export function setOf<Item>(itemOf: Parser<Item>): Parser<Item[]> {
  return (value, what) => {
    if (!Array.isArray(value)) throw new HttpError(400, `${what} must be a JSON list`);
    return [...new Set(value.map((item) => itemOf(item, `Each item of ${what}`)))];
  };
}

/** Parses an object of numbers and booleans with the fields of `blank`. A missing field gets its value from `blank`. */
export function shapedLike<Shape extends Record<string, number | boolean>>(blank: Shape): Parser<Shape> {
  return (value, what) => {
    const given = fieldsOf(value, what);
    const fields = Object.entries(blank).map(([name, fallback]) => {
      const field = given[name] ?? fallback;
      if (typeof fallback === "boolean") return [name, switchOf(field, name)];
      // Only this rate may have a fraction.
      if (name === "managedLedgerMaxMarkDeleteRate" && typeof field === "number") return [name, field];
      return [name, integerOf(field, name)];
    });
    return Object.fromEntries(fields) as Shape;
  };
}

/** An object of strings. */
export function propertiesOf(value: unknown, what: string): Properties {
  const entries = Object.entries(fieldsOf(value, what));
  // Pulsar accepts a number or a boolean, and converts it to a string.
  const spell = (each: unknown): unknown => (typeof each === "number" || typeof each === "boolean" ? `${each}` : each);
  return Object.fromEntries(entries.map(([name, text]) => [name, textOf(spell(text), `The property ${name}`)]));
}

/** The clusters of a namespace or a topic. */
export function clustersOf(value: unknown, what: string): string[] {
  const clusters = setOf(textOf)(value, what);
  const unknown = clusters.find((cluster) => cluster !== CLUSTER);
  if (unknown !== undefined) throw new HttpError(403, `Invalid cluster id: ${unknown}`);
  if (clusters.length === 0) throw new HttpError(412, `${what} must name a cluster`);
  return clusters;
}

/** A retention policy. */
export function retentionOf(value: unknown, what: string): Retention {
  const retention = shapedLike({ retentionTimeInMinutes: 0, retentionSizeInMB: 0 })(value, what);
  const { retentionTimeInMinutes: minutes, retentionSizeInMB: megabytes } = retention;
  if (minutes < -1 || megabytes < -1 || (minutes === 0) !== (megabytes === 0))
    throw new HttpError(400, "Retention time and size must be -1 or more, and either both 0 or neither");
  return retention;
}

const quotaActionOf = oneOf(["producer_request_hold", "producer_exception", "consumer_backlog_eviction"]);

/** A backlog quota of either type. */
export function quotaOf(value: unknown, what: string): BacklogQuota {
  const { limit, limitSize, limitTime, policy } = fieldsOf(value, what);
  const bytes = integerOf(limitSize ?? limit ?? 0, "limitSize");
  const seconds = integerOf(limitTime ?? 0, "limitTime");
  return { limit: bytes, limitSize: bytes, limitTime: seconds, policy: quotaActionOf(policy, "policy") };
}

const deleteModeOf = oneOf(["delete_when_no_subscriptions", "delete_when_subscriptions_caught_up"]);

/** The policy for inactive topics. */
export function inactiveTopicsOf(value: unknown, what: string): InactiveTopics {
  const mode = fieldsOf(value, what).inactiveTopicDeleteMode ?? undefined;
  return {
    inactiveTopicDeleteMode: mode === undefined ? mode : deleteModeOf(mode, "inactiveTopicDeleteMode"),
    ...shapedLike({ maxInactiveDurationSeconds: 0, deleteWhileInactive: false })(value, what),
  };
}

/** The minutes after which an idle subscription is deleted. */
export function subscriptionExpiryOf(value: unknown, what: string): number {
  const minutes = integerOf(value, what);
  if (minutes < 0) throw new HttpError(412, "Invalid value for subscription expiration time");
  return minutes;
}

/** The policy for the creation of topics on first use. */
export function topicCreationOf(value: unknown, what: string): TopicCreation {
  const fields = fieldsOf(value, what);
  const [type, count] = [fields.topicType ?? undefined, fields.defaultNumPartitions ?? undefined];
  const policy = {
    allowAutoTopicCreation: switchOf(fields.allowAutoTopicCreation ?? false, "allowAutoTopicCreation"),
    topicType: type === undefined ? type : textOf(type, "topicType"),
    defaultNumPartitions: count === undefined ? count : integerOf(count, "defaultNumPartitions"),
  };
  const fault = policy.allowAutoTopicCreation ? creationFault(policy) : undefined;
  if (!fault) return policy;
  throw new HttpError(412, `Invalid configuration for autoTopicCreationOverride. the detail is ${fault}`);
}

/** Why the policy is invalid, if it is. The wording is Pulsar's, because callers compare the text. */
function creationFault({ topicType, defaultNumPartitions: count }: TopicCreation): string | undefined {
  const field = "[defaultNumPartitions]";
  if (topicType === "non-partitioned")
    return count === undefined ? undefined : `${field} is not allowed to be set when the type is non-partition.`;
  if (topicType !== "partitioned") return `Unknown topic type [${topicType}]`;
  if (count === undefined) return `${field} cannot be null when the type is partitioned.`;
  return count < 1 ? `${field} cannot be less than 1 for partition type.` : undefined;
}

/** How many bookies a ledger would use. */
export function persistenceOf(value: unknown, what: string): object {
  const policy = shapedLike({
    bookkeeperEnsemble: 2,
    bookkeeperWriteQuorum: 2,
    bookkeeperAckQuorum: 2,
    managedLedgerMaxMarkDeleteRate: -1,
  })(value, what);
  const { bookkeeperEnsemble: ensemble, bookkeeperWriteQuorum: writes, bookkeeperAckQuorum: acks } = policy;
  if (ensemble <= 5 && ensemble >= writes && writes >= acks && acks > 0) return policy;
  throw new HttpError(400, "The bookies must be such that 5 >= ensemble >= write quorum >= ack quorum >= 1");
}
