import type { DecryptionKeys, PulsekitError, WaitOptions } from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import { logWarning, noop, type OptionReader } from "@pulsekit/support";

/** How far a dump, a restore or a copy has come. */
export interface Progress {
  /** The number of messages that this call has written to the dump, or that the target's broker has confirmed. */
  readonly messages: number;
  /** The total size of these messages' payloads. */
  readonly bytes: number;
  /** The original publish time of the latest of these messages, in epoch milliseconds. */
  readonly publishTime: number;
  /** The total number of messages. It is known only for a restore from a file. */
  readonly total: number | undefined;
}

/** What a dump, a restore or a copy has done. */
export interface TransferResult {
  readonly messages: number;
  /** The total size of the messages' payloads. */
  readonly bytes: number;
  /** False if something is missing. `gaps` then says what. */
  readonly whole: boolean;
  /** One error for each thing that is missing, with the reason. Only the first 100 are kept. */
  readonly gaps: readonly PulsekitError[];
}

/** The options that a dump, a restore and a copy share. */
export interface TransferOptions extends WaitOptions {
  readonly topic: string;
  /** Called after each group of messages. Default: none. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /**
   * Called for each gap (something that is missing), and for anything else that will differ from the original. Default:
   * a process warning.
   */
  readonly onWarning?: ((warning: PulsekitError) => void) | undefined;
}

/** How a dump or a copy reads its topic. */
export interface ReadOptions {
  /**
   * The decryption keys for an encrypted topic. Default: none, and an encrypted message fails the call with
   * `DECRYPTION_FAILED`.
   */
  readonly decryption?: DecryptionKeys | undefined;
  /**
   * How long to wait for an open transaction on the topic. After that, the read stops at the transaction and reports a
   * gap. Default 10,000.
   */
  readonly transactionWaitMs?: number | undefined;
}

/** How a restore or a copy publishes. */
export interface WriteOptions {
  /**
   * The hash that chooses the partition for each key. Default: if the source and the target have the same number of
   * partitions, each message keeps its partition, and otherwise "java" is used.
   */
  readonly keyHash?: "java" | "murmur3" | undefined;
  /**
   * Sends messages in batches. This is faster, but a key-shared subscription dispatches a whole batch by its first key.
   * Default false.
   */
  readonly batching?: boolean | undefined;
  /** The compression of the published messages. Default: none. */
  readonly compression?: "lz4" | "zlib" | "zstd" | "snappy" | undefined;
  /** A subscription to create on the target, so that the target retains the messages. Default: none. */
  readonly initialSubscription?: string | undefined;
  /**
   * Adds the properties `SOURCE_TOPIC`, `SOURCE_MESSAGE_ID` and `SOURCE_PUBLISH_TIME` to each message. Default false.
   */
  readonly markSource?: boolean | undefined;
}

export interface TransferSettings {
  readonly topic: string;
  readonly signal: AbortSignal | undefined;
  readonly onProgress: (progress: Progress) => void;
  readonly onWarning: (warning: PulsekitError) => void;
}

export interface ReadSettings {
  readonly decryption: DecryptionKeys | undefined;
  readonly transactionWaitMs: number;
}

export function readTransferOptions(options: OptionReader<TransferOptions>): TransferSettings {
  return {
    topic: options.requiredText("topic"),
    signal: options.checked("signal", "an AbortSignal", (signal) => typeof signal.throwIfAborted === "function"),
    onProgress: options.callback("onProgress") ?? noop,
    onWarning: options.callback("onWarning") ?? (({ code, message }) => logWarning(code, message, undefined)),
  };
}

export function readReadOptions(options: OptionReader<ReadOptions>): ReadSettings {
  return { decryption: readDecryption(options), transactionWaitMs: options.integer("transactionWaitMs", 10_000) };
}

export function readWriteOptions(options: OptionReader<WriteOptions>): WriteOptions {
  return {
    keyHash: options.choice("keyHash", ["java", "murmur3"]),
    batching: options.boolean("batching", false),
    compression: options.choice("compression", ["lz4", "zlib", "zstd", "snappy"]),
    initialSubscription: options.text("initialSubscription"),
    markSource: options.boolean("markSource", false),
  };
}
