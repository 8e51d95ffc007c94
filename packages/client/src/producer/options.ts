import { type OutgoingMessage, type Schema, type TopicName, type TopicProducerOptions } from "@pulsekit/contracts";
import { type AccessMode, type Compression, MAX_BATCH_SIZE } from "@pulsekit/proto";
import { type OptionReader, readOptions } from "@pulsekit/support";
import type { EncryptionOptions } from "../encryption/keys.ts";
import { readSignal } from "../options.ts";
import { notOnScalable, parseWholeTopicName } from "../scalable/refusals.ts";

/** Chooses a message's partition, from 0 to `partitionCount - 1`. Return `undefined` to use the default routing. */
export type Router<T> = (message: OutgoingMessage<T>, partitionCount: number) => number | undefined;

/** The options of `createProducer`. `T` is what the schema reads, and `Input` is what `send` takes. */
export interface ProducerOptions<T = Uint8Array | string, Input = T> extends TopicProducerOptions {
  /** The schema that encodes the values. Default: none, so values are bytes or strings. */
  readonly schema?: Schema<T, Input> | undefined;
  /**
   * The producer's name, which must be unique on the topic. Deduplication is by producer name, so set a fixed name to
   * deduplicate across restarts. Default: the broker chooses a name.
   */
  readonly name?: string | undefined;
  /** How to compress entries. An entry that would not shrink is sent uncompressed. Default: none. */
  readonly compression?: "lz4" | "zlib" | "zstd" | "snappy" | undefined;
  /**
   * The value of the topic's `maxMessageSize` policy, which the broker does not report to clients. With this option,
   * batches and chunks fit the policy from the first send. Default: the broker's own limit, and the producer learns a
   * smaller limit from refused sends.
   */
  readonly maxMessageBytes?: number | undefined;
  /**
   * The hash that maps a key to a partition. Default "java", the Java client's default. A scalable topic has a fixed
   * hash and ignores this option.
   */
  readonly keyHash?: "java" | "murmur3" | undefined;
  /** Chooses each message's partition, instead of routing by key and of round robin for messages without a key. */
  readonly router?: Router<Input> | undefined;
  /** Default "shared". */
  readonly accessMode?: "shared" | "exclusive" | "wait-for-exclusive" | "exclusive-with-fencing" | undefined;
  /** The most sends that may await a receipt. Default: as many as the client's memory limit holds. */
  readonly maxPendingMessages?: number | undefined;
  /** What a send does when there is no room: "wait", the default, or "fail" with `QUEUE_FULL`. */
  readonly whenFull?: "wait" | "fail" | undefined;
  /** A subscription to create together with the producer, so that the topic keeps the messages that are sent. */
  readonly initialSubscription?: string | undefined;
  readonly encryption?: EncryptionOptions | undefined;
  /** Shown in the topic's stats. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

export interface BatchSettings {
  readonly maxMessages: number;
  readonly maxBytes: number;
  readonly maxDelayMs: number;
  readonly byKey: boolean;
}

export interface ProducerSettings<T = never> {
  readonly topic: TopicName;
  readonly schema: Pick<Schema<unknown, T>, "info" | "encode" | "encodeKey"> | undefined;
  readonly name: string | undefined;
  readonly batching: BatchSettings | undefined;
  readonly chunking: { readonly maxChunkBytes: number } | undefined;
  readonly maxMessageBytes: number;
  readonly compression: Compression | undefined;
  readonly keyHash: "java" | "murmur3";
  readonly router: Router<T> | undefined;
  readonly accessMode: AccessMode;
  readonly sendTimeoutMs: number;
  readonly resend: boolean;
  readonly maxPendingMessages: number;
  readonly whenFull: "wait" | "fail";
  readonly initialSubscription: string | undefined;
  readonly encryption: EncryptionOptions | undefined;
  readonly properties: Readonly<Record<string, string>> | undefined;
}

/** The settings that do not depend on the type of the values. */
export type WireSettings = Omit<ProducerSettings, "router">;

const ACCESS_MODES = {
  shared: "SharedAccess",
  exclusive: "ExclusiveAccess",
  "wait-for-exclusive": "WaitForExclusive",
  "exclusive-with-fencing": "ExclusiveWithFencing",
} as const;

export function readProducerOptions<T>(given: ProducerOptions<unknown, T>): ProducerSettings<T> {
  return readOptions("createProducer", given, (options) => {
    readSignal(options);
    const topic = parseWholeTopicName(options.raw("topic"));
    const schema = options.schema("schema", "encode");
    if (schema?.info?.type === "AutoConsume")
      throw options.invalid("schema", "must be able to write: automatic decoding is for consumers");
    if (topic.scalable) checkForScalable(topic, given);
    const readBatching = (batching: OptionReader<Extract<ProducerOptions["batching"], object>>): BatchSettings => ({
      maxMessages: batching.integer("maxMessages", 1000, 1, MAX_BATCH_SIZE),
      maxBytes: batching.integer("maxBytes", 128 * 1024, 1),
      maxDelayMs: batching.integer("maxDelayMs", 0),
      byKey: batching.boolean("byKey", false),
    });
    return {
      topic,
      schema,
      name: options.text("name"),
      batching: options.group("batching", readBatching, true),
      chunking: options.group("chunking", (chunking) => ({
        maxChunkBytes: chunking.integer("maxChunkBytes", Number.POSITIVE_INFINITY, 1),
      })),
      maxMessageBytes: options.integer("maxMessageBytes", Number.POSITIVE_INFINITY, 1),
      compression: options.choice("compression", ["lz4", "zlib", "zstd", "snappy"]),
      keyHash: options.choice("keyHash", ["java", "murmur3"]) ?? "java",
      router: options.callback("router"),
      accessMode:
        ACCESS_MODES[
          options.choice("accessMode", Object.keys(ACCESS_MODES) as (keyof typeof ACCESS_MODES)[]) ?? "shared"
        ],
      sendTimeoutMs: options.integer("sendTimeoutMs", 30_000),
      resend: options.boolean("resend", true),
      maxPendingMessages: options.integer("maxPendingMessages", Number.POSITIVE_INFINITY, 1),
      whenFull: options.choice("whenFull", ["wait", "fail"]) ?? "wait",
      initialSubscription: options.text("initialSubscription"),
      encryption: options.group("encryption", (encryption) => readEncryption(encryption, given.encryption)),
      properties: options.properties("properties"),
    };
  });
}

function checkForScalable<T>(topic: TopicName, { router, accessMode }: ProducerOptions<unknown, T>): void {
  if (router) throw notOnScalable(topic, "a `router`", "Give the messages keys, by which Pulsar spreads them");
  if (accessMode !== undefined && accessMode !== "shared" && Object.hasOwn(ACCESS_MODES, accessMode)) {
    const why = "Another producer could take a new segment first. Use a classic topic for a single writer";
    throw notOnScalable(topic, `accessMode "${accessMode}"`, why);
  }
}

function readEncryption(
  options: OptionReader<EncryptionOptions>,
  given: EncryptionOptions | undefined,
): EncryptionOptions {
  const keys = options.raw("keys");
  const publicKey = options.callback("publicKey");
  if (!Array.isArray(keys) || keys.length === 0 || !keys.every((name) => typeof name === "string"))
    throw options.invalid("keys", "must name at least one key");
  if (!publicKey) throw options.invalid("publicKey", "is required");
  return {
    keys: [...keys],
    publicKey: publicKey.bind(given),
    onFailure: options.choice("onFailure", ["fail", "send"]),
  };
}
