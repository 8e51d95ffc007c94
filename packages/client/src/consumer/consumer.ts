import type { Message, WaitOptions } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import type { ConsumerEvents, EventSource } from "../events.ts";
import type { ReceivedMessage } from "../receiving/received-message.ts";
import type { Receiver, ReceiverStats } from "../receiving/receiver.ts";
import type { InTransaction } from "../transaction/transaction.ts";
import type { HandlerContext, RunBatchOptions, RunOptions } from "./run/options.ts";

/** The options of `ack` and `ackAndWait`. */
export interface AckOptions extends InTransaction {
  /**
   * Also acks every earlier message of the same partition. Not allowed on shared and key-shared subscriptions. Default
   * false.
   */
  readonly cumulative?: boolean | undefined;
}

/** The options of `reconsumeLater`. */
export interface ReconsumeOptions extends WaitOptions {
  readonly delayMs: number;
  /** Properties that the copy gets in addition to the message's own. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** The `FAILURE_REASON` to store if the message has no retries left and is dead-lettered. */
  readonly reason?: string | undefined;
}

/** The options of `consumer.deadLetter`. */
export interface DeadLetterCallOptions extends WaitOptions {
  /** Stored in the property `FAILURE_REASON`, and cut to 1 KiB. */
  readonly reason?: string | undefined;
}

/** The options of `pause`. */
export interface PauseOptions {
  /** Also stops `run` and `runBatch` from starting handlers, for queued messages or for retries. Default false. */
  readonly handlers?: boolean | undefined;
}

/** A snapshot of a consumer's state. Totals count from the creation of the consumer. */
export interface ConsumerStats extends ReceiverStats {
  readonly acks: number;
  readonly nacks: number;
  readonly retriedMessages: number;
  readonly deadLetteredMessages: number;
  /** Retry and dead-letter copies that are not stored yet. */
  readonly pendingCopies: number;
  /** How many of `queuedMessages` wait in `run` for the handler of an earlier message with the same key. */
  readonly messagesWaitingForKey: number;
  /** The number of `run` and `runBatch` handler calls in progress, not counting calls that have timed out. */
  readonly runningHandlers: number;
  /** How long the oldest running handler has run, or 0 if none is running. */
  readonly oldestHandlerAgeMs: number;
  /** The number of messages that have failed an attempt and wait in memory for the next attempt. */
  readonly messagesWaitingForRetry: number;
  /** The number of handler calls that retried a failed call. For copies on the retry topic, see `retriedMessages`. */
  readonly retriedAttempts: number;
  readonly timedOutAttempts: number;
  /**
   * The age of the oldest message that is queued or held by `run` or `runBatch`. The age counts from the publish time,
   * which the producer's clock sets, or from the end of a delivery delay.
   *
   * With no such message, the value is 0. It is `undefined` instead while the consumer is paused, disconnected or not
   * asking for messages, because the consumer then cannot tell whether the broker has any.
   */
  readonly lagMs: number | undefined;
}

export type RunStats = Pick<
  ConsumerStats,
  "runningHandlers" | "oldestHandlerAgeMs" | "messagesWaitingForRetry" | "retriedAttempts" | "timedOutAttempts"
>;

/** Receives the messages of a subscription, and acks them. */
export interface Consumer<T = Buffer> extends Receiver<T>, EventSource<ConsumerEvents> {
  readonly name: string;
  readonly subscription: string;
  /** The full names of the topics and partitions that the consumer reads now. A scalable topic appears once. */
  readonly topics: string[];
  /**
   * Acks a message without waiting for the broker. Throws if the id cannot be matched to one of the consumer's
   * partitions. A later failure is reported as an `error` event, and the message is redelivered.
   */
  ack(message: Message<unknown> | MessageIdAdv, options?: AckOptions): void;
  /** Acks a message and every earlier message of its partition. The same as `ack` with `cumulative: true`. */
  ackCumulative(message: Message<unknown> | MessageIdAdv, options?: InTransaction): void;
  /** Acks a message, and resolves when the broker has confirmed the ack. */
  ackAndWait(message: Message<unknown> | MessageIdAdv, options?: AckOptions & WaitOptions): Promise<void>;
  /**
   * Redelivers the message after `nackDelayMs`. On exclusive and failover subscriptions, the other unacked messages of
   * its partition are redelivered with it.
   */
  nack(message: Message<unknown> | MessageIdAdv): void;
  /** Redelivers every unacked message now. */
  redeliverAll(): void;
  /**
   * Stores a copy of the message on the retry topic, and then acks the original. If the message has no retries left,
   * the copy goes to the dead-letter topic instead. If the copy cannot be stored, the original is nacked and the call
   * rejects.
   */
  reconsumeLater(message: Message<unknown>, options: ReconsumeOptions): Promise<void>;
  /**
   * Stores a copy of the message on the dead-letter topic now, and then acks the original. If the copy cannot be
   * stored, the original is nacked and the call rejects. Needs the `deadLetter` option.
   */
  deadLetter(message: Message<unknown>, options?: DeadLetterCallOptions): Promise<void>;
  /**
   * Calls `handler` for each message, and acks the message when the handler returns. Messages with the same key are
   * handled one at a time. If the handler throws, the consumer emits an `error` event and nacks the message, unless the
   * options say otherwise.
   *
   * When the signal aborts or the consumer closes, `run` stops taking messages, waits for running handlers, flushes the
   * acks and resolves.
   */
  run(handler: (message: ReceivedMessage<T>, context: HandlerContext) => unknown, options?: RunOptions): Promise<void>;
  /**
   * Like `run`, but each call gets a list of messages. When a batch has failed all its attempts, it is split in half
   * repeatedly until the failing messages are isolated. Only those messages are nacked or dead-lettered, so the handler
   * may see a good message several times.
   */
  runBatch(
    handler: (messages: ReceivedMessage<T>[], context: HandlerContext) => unknown,
    options?: RunBatchOptions,
  ): Promise<void>;
  /**
   * Stops asking the broker for messages, even after a reconnect. By default, messages that were already requested are
   * still delivered.
   */
  pause(options?: PauseOptions): void;
  /**
   * Pauses the consumer. On non-persistent topics, it also makes the broker send new messages to the subscription's
   * other consumers. Once it resolves, `tryReceive` returns the messages that were already on their way, which `close`
   * alone would lose. Close the consumer afterwards.
   */
  leave(): Promise<void>;
  /**
   * Removes the subscription and its backlog, and closes the consumer. If every partition refuses, the call rejects and
   * the consumer keeps working. If only some refuse, the consumer stops with that error. Aborting the signal ends the
   * wait, but does not cancel a removal that has already been requested.
   */
  unsubscribe(options?: WaitOptions): Promise<void>;
  stats(): ConsumerStats;
}
