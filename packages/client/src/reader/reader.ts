import {
  type FindEndsOptions,
  type PartitionEnd,
  parseTopicName,
  type TopicName,
  type TopicReaderOptions,
  type WaitOptions,
} from "@pulsekit/contracts";
import { readOptions } from "@pulsekit/support";
import type { DecryptionOptions } from "../encryption/keys.ts";
import type { EventSource, ReaderEvents } from "../events.ts";
import { readSignal } from "../options.ts";
import { type ReceivingOptions, type ReceivingSettings, readReceivingOptions } from "../receiving/options.ts";
import type { Receiver, ReceiverStats } from "../receiving/receiver.ts";
import { type Start, toStart } from "../receiving/start.ts";
import { type Checkpoint, isCheckpoint, type Positions, readCheckpoint } from "./checkpoint.ts";

/**
 * Each garbage collection copies the decoded messages that are queued, which slows a long read. The bytes of raw
 * entries are not copied.
 */
const MAX_DECODED_MESSAGES = 1000;

/** The options of `createReader`. */
export interface ReaderOptions<T = Buffer> extends TopicReaderOptions, ReceivingOptions<T> {
  /** How to decrypt messages. Default: none, so an encrypted entry is unreadable, with `DECRYPTION_FAILED`. */
  readonly decryption?: DecryptionOptions | undefined;
  /**
   * The prefix of the reader's subscription name, for a broker that grants access by that name. Default: the client's
   * `subscriptionPrefix`.
   */
  readonly subscriptionPrefix?: string | undefined;
}

/** The options of `createReader`, where `from` may also be a checkpoint from `Reader.checkpoint`. */
export interface CheckpointReaderOptions<T = Buffer> extends Omit<ReaderOptions<T>, "from"> {
  readonly from?: ReaderOptions["from"] | Checkpoint;
}

/** Reads a topic from a position, without a durable subscription. A reconnect neither skips nor repeats messages. */
export interface Reader<T = Buffer> extends Receiver<T>, EventSource<ReaderEvents> {
  /** The topic's full name. */
  readonly topic: string;
  /**
   * Resolves with true once a message is ready for `tryReceive`, or with false if the broker has no message after the
   * last one read.
   */
  hasMessageAvailable(options?: WaitOptions): Promise<boolean>;
  /**
   * Finds the end of each partition, including entries that an open transaction holds back. `lastMessageIds` stops
   * before such entries. Confirming that a transaction is open takes half a second. For a non-persistent topic, the
   * list is empty.
   */
  findEnds(options?: FindEndsOptions): Promise<PartitionEnd[]>;
  /** Returns the position after the last message that the application has received, in every partition or segment. */
  checkpoint(): Checkpoint;
  stats(): ReceiverStats;
}

export interface ReaderSettings extends ReceivingSettings {
  readonly topic: TopicName;
  readonly start: Start | Positions;
  readonly deliverUnreadable: boolean;
  readonly subscriptionPrefix: string | undefined;
}

export interface PartitionSettings extends ReaderSettings {
  readonly start: Start;
}

export function readReaderOptions<T>(given: CheckpointReaderOptions<T>, clientPrefix?: string): ReaderSettings {
  return readOptions("createReader", given, (options) => {
    readSignal(options);
    const inclusive = options.boolean("inclusive", false);
    const receiving = readReceivingOptions(options, given.decryption);
    const topic = parseTopicName(options.raw("topic"));
    const from = options.raw("from") ?? "latest";
    return {
      ...receiving,
      maxDecodedMessages: MAX_DECODED_MESSAGES,
      topic,
      start: isCheckpoint(from) ? readCheckpoint(from, topic) : toStart(from, inclusive, inclusive),
      deliverUnreadable: options.choice("unreadable", ["skip", "deliver"]) === "deliver",
      subscriptionPrefix: options.text("subscriptionPrefix") ?? clientPrefix,
    };
  });
}
