import type { Schema } from "@pulsekit/contracts";
import { type OptionReader, readOptions } from "@pulsekit/support";
import type { DecryptionOptions } from "../encryption/keys.ts";
import type { BatchReceiveOptions } from "./receiver.ts";

const MIB = 1024 * 1024;

/**
 * Limits on the unfinished chunked messages that each partition holds in memory. When a limit is passed, a message's
 * bytes are dropped, and the message is fetched again once its last chunk arrives.
 */
export interface ChunkLimits {
  /** The most unfinished messages to hold. Default 100. */
  readonly maxMessages?: number | undefined;
  /** The most bytes to hold. The oldest unfinished message is kept even if it alone is larger. Default 256 MiB. */
  readonly maxBytes?: number | undefined;
  /** How long a message's bytes are kept after its latest chunk arrives. Default 60,000. */
  readonly maxAgeMs?: number | undefined;
  /**
   * How long after its latest chunk an unfinished message is given up, and its chunks are acked. Default one hour, or
   * `maxAgeMs` if that is longer.
   */
  readonly discardAfterMs?: number | undefined;
}

/** The options that consumers and readers share. */
export interface ReceivingOptions<T> {
  /** The schema that decodes the values. Default: none, so values are Buffers. */
  readonly schema?: Schema<T> | undefined;
  /** The name of the consumer or reader in the topic's stats. Default: a random name. */
  readonly name?: string | undefined;
  readonly receiverQueueSize?: number | undefined;
  /** How much memory the messages that are fetched ahead may hold, over all partitions. Default 64 MiB. */
  readonly receiverQueueBytes?: number | undefined;
  /** A message that is larger, once joined and decompressed, is reported and left unacked. Default 256 MiB. */
  readonly maxMessageBytes?: number | undefined;
  readonly chunks?: ChunkLimits | undefined;
  /**
   * Reads the compacted ledger and then the uncompacted tail. Not allowed on shared and key-shared subscriptions.
   * Default false.
   */
  readonly readCompacted?: boolean | undefined;
  /** Lets the broker create a missing topic. With `false`, a missing topic gives `TOPIC_NOT_FOUND`. Default true. */
  readonly createTopic?: boolean | undefined;
  readonly decryption?: DecryptionOptions | undefined;
  /** Shown in the topic's stats. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

export interface ReceivingSettings {
  readonly schema: Pick<Schema<unknown>, "info" | "decode"> | undefined;
  readonly name: string;
  readonly receiverQueueSize: number;
  readonly receiverQueueBytes: number;
  /** How many messages are decoded ahead of the application. Default: what fits a share of `receiverQueueBytes`. */
  readonly maxDecodedMessages?: number | undefined;
  /** Only a consumer has it. */
  readonly reusePayloads?: boolean | undefined;
  readonly maxMessageBytes: number;
  readonly chunks: { readonly [Name in keyof ChunkLimits]-?: number };
  readonly readCompacted: boolean;
  readonly createTopic: boolean;
  readonly decryption: DecryptionOptions | undefined;
  readonly properties: Readonly<Record<string, string>> | undefined;
}

export function randomName(): string {
  return Math.floor(Math.random() * 16 ** 10)
    .toString(16)
    .padStart(10, "0");
}

export function readReceivingOptions<T, Options extends ReceivingOptions<T>>(
  reader: OptionReader<Options>,
  keyReader: DecryptionOptions | undefined,
): ReceivingSettings {
  const options = reader as OptionReader<object> as OptionReader<ReceivingOptions<T>>;
  const readChunkLimits = (limits: OptionReader<ChunkLimits>): ReceivingSettings["chunks"] => {
    const maxAgeMs = limits.integer("maxAgeMs", 60_000, 1);
    const discardAfterMs = limits.integer("discardAfterMs", Math.max(3_600_000, maxAgeMs), maxAgeMs);
    return {
      maxAgeMs,
      discardAfterMs,
      maxMessages: limits.integer("maxMessages", 100, 1),
      maxBytes: limits.integer("maxBytes", 256 * MIB, 1),
    };
  };
  return {
    schema: options.schema("schema", "decode"),
    name: options.text("name") ?? randomName(),
    receiverQueueSize: options.integer("receiverQueueSize", 1000),
    receiverQueueBytes: options.integer("receiverQueueBytes", 64 * MIB, 1),
    maxMessageBytes: options.integer("maxMessageBytes", 256 * MIB, 1),
    chunks: readOptions("chunks", options.raw("chunks") ?? {}, readChunkLimits),
    readCompacted: options.boolean("readCompacted", false),
    createTopic: options.boolean("createTopic", true),
    properties: options.properties("properties"),
    decryption: options.group("decryption", (decryption) => ({
      privateKey: decryption.callback("privateKey")?.bind(keyReader),
      onFailure: decryption.choice("onFailure", ["fail", "discard", "consume"]),
    })),
  };
}

export interface BatchLimits {
  readonly maxMessages: number;
  readonly maxBytes: number;
  readonly maxWaitMs: number;
}

export function readBatchLimits<Options extends BatchReceiveOptions>(options: OptionReader<Options>): BatchLimits {
  return {
    maxMessages: options.integer("maxMessages", 1000, 1),
    maxBytes: options.integer("maxBytes", 10 * MIB, 1),
    maxWaitMs: options.integer("maxWaitMs", 100),
  };
}
