import {
  type Message,
  parseTopicName,
  type SubscriptionType,
  type TopicConsumerOptions,
  type TopicName,
} from "@pulsekit/contracts";
import type { KeySharedPolicy } from "@pulsekit/proto";
import { type OptionReader, readOptions } from "@pulsekit/support";
import { readSignal } from "../options.ts";
import { type ReceivingOptions, type ReceivingSettings, readReceivingOptions } from "../receiving/options.ts";
import { parseWholeTopicName } from "../scalable/refusals.ts";

const HASH_SLOTS = 65_536;
const DEFAULT_MAX_REDELIVERIES = 16;

/** When a message is dead-lettered, and to which topic. */
export interface DeadLetterOptions {
  /** How often a message is redelivered before it is dead-lettered. The first delivery does not count. Default 16. */
  readonly maxRedeliveries?: number | undefined;
  /**
   * The dead-letter topic. Default, as in Java: `<topic>-<subscription>-DLQ`, or `<topic>-DLQ` for a scalable topic.
   */
  readonly topic?: string | undefined;
  /**
   * The subscription to create on the dead-letter topic, because by default Pulsar keeps nothing on a topic that has no
   * subscription. With `false`, none is created, and you must make sure that something else retains the dead letters.
   * Default "dead-letters", prefixed with the client's `subscriptionPrefix`.
   */
  readonly initialSubscription?: string | false | undefined;
  /**
   * Returns the text to store as a dead letter's `FAILURE_REASON`, or `undefined` to store none. Use it to remove
   * sensitive data: an error's text can quote a payload, and properties are not encrypted. Default: the reason is
   * stored unchanged.
   */
  readonly redact?: ((reason: string, message: Message<unknown>) => string | undefined) | undefined;
}

/** Where `reconsumeLater` keeps its copies. */
export interface RetryOptions {
  /** The retry topic. Default, as in Java: `<topic>-<subscription>-RETRY`. */
  readonly topic?: string | undefined;
}

/** How the nack delay grows. */
export interface BackoffOptions {
  /** The delay is multiplied by this for each redelivery. Default 2. */
  readonly multiplier?: number | undefined;
  /** The longest delay. Default ten minutes. */
  readonly maxDelayMs?: number | undefined;
}

/** How a key-shared subscription divides the keys. */
export interface KeySharedOptions {
  /**
   * Makes the consumer sticky: it receives the keys whose Murmur3 hash, modulo 65,536, lies in one of these ranges.
   * Both `start` and `end` are inclusive.
   */
  readonly ranges?: readonly { readonly start: number; readonly end: number }[] | undefined;
  /** Lets a new consumer start before earlier messages of its keys are acked. Default false. */
  readonly allowOutOfOrder?: boolean | undefined;
}

/** The options of `subscribe`. */
export interface ConsumerOptions<T = Buffer> extends TopicConsumerOptions, ReceivingOptions<T> {
  /** Makes `nackDelayMs` grow with each redelivery. Default false. */
  readonly nackBackoff?: boolean | BackoffOptions | undefined;
  /**
   * Redelivers a message that is neither acked nor nacked this long after it was received. The timeout does not stop a
   * handler of `run` or free the message's key; use the `timeoutMs` option of `run` for that. Default 0: no timeout.
   */
  readonly ackTimeoutMs?: number | undefined;
  /** How long acks are gathered before they are sent. Default 100. */
  readonly ackGroupingMs?: number | undefined;
  /**
   * Acks entries that no consumer could ever read: corrupt entries, and chunks that belong to no complete message. With
   * `false` they stay in the backlog, so a consumer that only inspects messages changes nothing. Default true.
   */
  readonly ackUnreadable?: boolean | undefined;
  /**
   * Lets the client overwrite a message's bytes once you have acked the message. This roughly halves the CPU time for
   * large messages. Before you ack, copy any bytes that you will need later. Default false.
   */
  readonly reusePayloads?: boolean | undefined;
  /**
   * Moves a message to a dead-letter topic once it has been redelivered too often. Default: true with `retry`, and
   * otherwise false.
   */
  readonly deadLetter?: boolean | DeadLetterOptions | undefined;
  /** Enables `reconsumeLater`, and subscribes to the retry topic too. Default false. */
  readonly retry?: boolean | RetryOptions | undefined;
  readonly keyShared?: KeySharedOptions | undefined;
  /** The consumer's priority level. The broker serves consumers with lower numbers first. Default 0. */
  readonly priority?: number | undefined;
  /** Which kind of topic a pattern matches. Default: the kind that the pattern names, or else "persistent". */
  readonly patternTopics?: "persistent" | "non-persistent" | "all" | undefined;
  /** Keeps the subscription's position in step across replicated clusters. Default false. */
  readonly replicateSubscriptionState?: boolean | undefined;
}

export interface RedeliverySettings {
  readonly nackDelayMs: number;
  readonly nackBackoff: { readonly multiplier: number; readonly maxDelayMs: number } | undefined;
  readonly ackTimeoutMs: number;
  readonly ackGroupingMs: number;
}

export interface DeadLetterSettings {
  readonly maxRedeliveries: number;
  readonly topic: TopicName | undefined;
  readonly initialSubscription: string | false | undefined;
  readonly redact: DeadLetterOptions["redact"];
}

export interface ConsumerSettings extends ReceivingSettings, RedeliverySettings {
  readonly topics: readonly TopicName[] | RegExp;
  readonly patternTopics: ConsumerOptions["patternTopics"];
  readonly subscription: string;
  readonly type: SubscriptionType;
  readonly from: "earliest" | "latest";
  readonly durable: boolean;
  readonly ownConnection: boolean;
  readonly ackUnreadable: boolean;
  readonly deadLetter: DeadLetterSettings | undefined;
  readonly retry: { readonly topic: TopicName | undefined } | undefined;
  readonly keyShared: KeySharedPolicy | undefined;
  readonly priority: number;
  readonly replicateSubscriptionState: boolean;
}

export function isSharedType(type: SubscriptionType): boolean {
  return type === "shared" || type === "key-shared";
}

export function isRetryTopic({ retry }: ConsumerSettings, { parent, fullName }: TopicName): boolean {
  return parent === retry?.topic?.fullName || fullName === retry?.topic?.fullName;
}

export function readConsumerOptions<T>(given: ConsumerOptions<T>): ConsumerSettings {
  return readOptions("subscribe", given, (options) => {
    readSignal(options);
    const topics = readTopics(options);
    const type = options.choice("type", ["exclusive", "failover", "shared", "key-shared"]) ?? "exclusive";
    const receiving = readReceivingOptions(options, given.decryption);
    const retry = options.group("retry", (group) => ({ topic: readTopicName(group) }));
    const deadLetter = options.group("deadLetter", readDeadLetter, retry !== undefined);
    const keyShared = options.group("keyShared", readKeyShared, type === "key-shared");
    if (keyShared && type !== "key-shared") throw options.invalid("keyShared", 'needs type: "key-shared"');
    if (receiving.readCompacted && isSharedType(type))
      throw options.invalid("readCompacted", "needs an exclusive or failover subscription");
    if (retry && !deadLetter)
      throw options.invalid("deadLetter", "cannot be false with retry: the last retry needs somewhere to go");
    if (retry && !retry.topic && !Array.isArray(topics))
      throw options.invalid("retry", "needs a topic of its own with a pattern: retry: { topic }");
    return {
      ...receiving,
      topics,
      type,
      retry,
      deadLetter,
      keyShared,
      patternTopics: options.choice("patternTopics", ["persistent", "non-persistent", "all"]),
      subscription: options.requiredText("subscription"),
      from: options.choice("from", ["earliest", "latest"]) ?? "latest",
      durable: options.boolean("durable", true),
      ownConnection: options.boolean("ownConnection", false),
      ackUnreadable: options.boolean("ackUnreadable", true),
      reusePayloads: options.boolean("reusePayloads", false),
      nackDelayMs: options.integer("nackDelayMs", 60_000),
      nackBackoff: options.group("nackBackoff", (backoff) => ({
        multiplier:
          backoff.checked("multiplier", "a number from 1", (value) => Number.isFinite(value) && value >= 1) ?? 2,
        maxDelayMs: backoff.integer("maxDelayMs", 600_000),
      })),
      ackTimeoutMs: options.integer("ackTimeoutMs", 0),
      ackGroupingMs: options.integer("ackGroupingMs", 100),
      priority: options.integer("priority", 0),
      replicateSubscriptionState: options.boolean("replicateSubscriptionState", false),
    };
  });
}

function readTopics<T>(options: OptionReader<ConsumerOptions<T>>): readonly TopicName[] | RegExp {
  const topic = options.raw("topic");
  if (typeof topic === "object" && topic !== null && "source" in topic) return topic;
  const names: readonly string[] = Array.isArray(topic) ? topic : [topic as string];
  if (names.length === 0) throw options.invalid("topic", "must name at least one topic");
  // The dead-letter tools need a consumer that gets a whole log in order. On a scalable topic, that is possible only
  // for a single segment.
  const mayBeSegment =
    names.length === 1 && options.raw("type") === "exclusive" && options.raw("createTopic") === false;
  return names.map(mayBeSegment ? parseTopicName : parseWholeTopicName);
}

function readTopicName<Options extends RetryOptions>(options: OptionReader<Options>): TopicName | undefined {
  const name = options.text("topic");
  return name === undefined ? undefined : parseWholeTopicName(name);
}

function readDeadLetter(options: OptionReader<DeadLetterOptions>): DeadLetterSettings {
  return {
    maxRedeliveries: options.integer("maxRedeliveries", DEFAULT_MAX_REDELIVERIES),
    topic: readTopicName(options),
    initialSubscription: options.raw("initialSubscription") === false ? false : options.text("initialSubscription"),
    redact: options.callback("redact"),
  };
}

function readKeyShared(options: OptionReader<KeySharedOptions>): KeySharedPolicy {
  const isRange = (range: { start: number; end: number } | null): boolean =>
    range !== null &&
    Number.isInteger(range.start) &&
    Number.isInteger(range.end) &&
    range.start >= 0 &&
    range.start <= range.end &&
    range.end < HASH_SLOTS;
  const given = options.checked(
    "ranges",
    `a list of { start, end } within 0 to ${HASH_SLOTS - 1}`,
    (list) => Array.isArray(list) && list.length > 0 && list.every(isRange),
  );
  const ranges = given?.map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);
  if (ranges?.some(({ start }, index) => start <= (ranges[index - 1]?.end ?? -1)))
    throw options.invalid("ranges", "must not overlap");
  return { mode: ranges ? "Sticky" : "AutoSplit", ranges, allowOutOfOrder: options.boolean("allowOutOfOrder", false) };
}
