import type { BatchReceiveOptions, ConsumerOptions, DeadLetterOptions } from "@pulsekit/client";
import { describeError } from "@pulsekit/contracts";
import { ConfigReader, MAX_INT32 } from "../config-reader.ts";
import { readDecryption } from "../encryption.ts";
import { invalidOption } from "../errors.ts";
import { readSchema } from "../schema.ts";
import { isTopicName } from "../topic-name.ts";
import type { ConsumerBatchReceivePolicy, ConsumerConfig, DeadLetterPolicy } from "../types/api.ts";
import { readKeyShared } from "./key-shared.ts";

export interface ConsumerSettings {
  readonly options: ConsumerOptions;
  readonly pattern: string | undefined;
  readonly queueSize: number;
  readonly totalQueueSize: number | undefined;
  readonly batchLimits: BatchReceiveOptions;
  readonly listener: ConsumerConfig["listener"];
}

const TYPES = { Exclusive: "exclusive", Shared: "shared", KeyShared: "key-shared", Failover: "failover" } as const;
const POSITIONS = { Latest: "latest", Earliest: "earliest" } as const;
const PATTERN_MODES = { PersistentOnly: "persistent", NonPersistentOnly: "non-persistent", AllTopics: "all" } as const;
const MIN_ACK_TIMEOUT_MS = 10_000;
const DEFAULT_BATCH_LIMITS = { maxMessages: MAX_INT32, maxBytes: 10 * 1024 * 1024, maxWaitMs: 100 };

/** The checks come in pulsar-client's order, which decides the error when several things are wrong. */
export function readConsumerConfig(given: ConsumerConfig): ConsumerSettings {
  return ConfigReader.read("ConsumerConfig", given, (config) => {
    const [single, list, pattern] = [config.text("topic"), config.texts("topics"), config.text("topicsPattern")];
    const topic = pattern ? regExpOf(pattern) : list.length > 0 ? list : single;
    if (topic === undefined) {
      throw invalidOption(
        "Topic, topics or topicsPattern is required and must be specified as a string when creating consumer",
      );
    }
    const subscription = config.text("subscription");
    if (!subscription)
      throw invalidOption("Subscription is required and must be specified as a string when creating consumer");
    const ackTimeoutMs = config.int64("ackTimeoutMs");
    if (ackTimeoutMs && ackTimeoutMs < MIN_ACK_TIMEOUT_MS)
      throw invalidOption(`Ack timeout should be 0 or greater than or equal to ${MIN_ACK_TIMEOUT_MS}`);
    const nackDelayMs = config.int64("nAckRedeliverTimeoutMs");
    if ((nackDelayMs ?? 0) < 0) throw invalidOption("NAck timeout should be greater than or equal to zero");
    const schema = config.group("schema", readSchema);
    const batchLimits = config.group("batchReceivePolicy", readBatchLimits) ?? DEFAULT_BATCH_LIMITS;
    const type = config.choice("subscriptionType", TYPES);
    let keyShared = config.group("keySharedPolicy", readKeyShared);
    if (keyShared && type !== "key-shared")
      keyShared = config.ignore("keySharedPolicy", 'the subscriptionType is not "KeyShared"');
    // Members of a batch are always acked one by one. With false, pulsar-client only redelivers more.
    config.flag("batchIndexAckEnabled");
    if (config.raw("autoAckOldestChunkedMessageOnQueueFull"))
      config.ignore("autoAckOldestChunkedMessageOnQueueFull", "a message past the limit is fetched again, not dropped");
    return {
      options: {
        topic,
        subscription,
        type,
        ackTimeoutMs,
        nackDelayMs,
        schema,
        keyShared,
        patternTopics: config.choice("regexSubscriptionMode", PATTERN_MODES) ?? "persistent",
        from: config.choice("subscriptionInitialPosition", POSITIONS),
        name: config.name("consumerName"),
        properties: config.properties("properties"),
        readCompacted: config.flag("readCompacted"),
        decryption: readDecryption(config, config.typed("cryptoKeyReader", "object")),
        chunks: { maxMessages: (config.int32("maxPendingChunkedMessage", 0) ?? 10) || MAX_INT32 },
        deadLetter: config.group("deadLetterPolicy", readDeadLetter),
        replicateSubscriptionState: config.flag("replicateSubscriptionState"),
      },
      pattern,
      queueSize: config.int32("receiverQueueSize", 0) ?? 1000,
      totalQueueSize: config.int32("receiverQueueSizeAcrossPartitions", 0),
      batchLimits,
      listener: config.typed("listener", "function"),
    };
  });
}

function readBatchLimits(policy: ConfigReader<ConsumerBatchReceivePolicy>): BatchReceiveOptions {
  const messages = policy.int32("maxNumMessages") ?? 0;
  const bytes = policy.int32("maxNumBytes") ?? DEFAULT_BATCH_LIMITS.maxBytes;
  const waitMs = policy.int32("timeoutMs") ?? DEFAULT_BATCH_LIMITS.maxWaitMs;
  if (Math.max(messages, bytes, waitMs) <= 0)
    throw invalidOption("At least one of maxNumMessages, maxNumBytes and timeoutMs must be specified.");
  const limit = (value: number): number => (value > 0 ? value : MAX_INT32);
  return { maxMessages: limit(messages), maxBytes: limit(bytes), maxWaitMs: limit(waitMs) };
}

function regExpOf(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw invalidOption(`ConsumerConfig.topicsPattern must be a regular expression: ${describeError(error)}`);
  }
}

function readDeadLetter(policy: ConfigReader<DeadLetterPolicy>): DeadLetterOptions | undefined {
  const topic = policy.name("deadLetterTopic");
  const maxRedeliveries = policy.int32("maxRedeliverCount", 1) ?? MAX_INT32;
  const initialSubscription = policy.name("initialSubscriptionName") ?? false;
  if (topic === undefined || isTopicName(topic)) return { topic, maxRedeliveries, initialSubscription };
  return policy.ignore("deadLetterTopic", "it is no valid topic name. No message is moved");
}
