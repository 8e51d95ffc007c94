import type { Message, WaitOptions } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import type { ConsumerEvents, EventSource } from "../events.ts";
import type { ReceivedMessage } from "../receiving/received-message.ts";
import type { Receiver, ReceiverStats } from "../receiving/receiver.ts";
import type { InTransaction } from "../transaction/transaction.ts";

/** How an ack is made. */
export interface AckOptions extends InTransaction {
  /** Also acks everything before it in its partition. Not for shared types. Default false. */
  readonly cumulative?: boolean | undefined;
}

/** When a retry is due, and what it carries. */
export interface ReconsumeOptions extends WaitOptions {
  readonly delayMs: number;
  /** Added to the message's own. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

/** How `run` calls its handler. The signal ends the run. */
export interface RunOptions extends WaitOptions {
  /** How many handlers may run at once. Default 1. */
  readonly concurrency?: number | undefined;
}

/** A snapshot of a consumer. Counts are since it was made. */
export interface ConsumerStats extends ReceiverStats {
  readonly acks: number;
  readonly nacks: number;
  readonly retriedMessages: number;
  readonly deadLetteredMessages: number;
  /** Those of `queuedMessages` that wait in `run` for the handler of an earlier message with their key. */
  readonly messagesWaitingForKey: number;
}

/** Receives the messages of a subscription, and acks them. */
export interface Consumer<T = Buffer> extends Receiver<T>, EventSource<ConsumerEvents> {
  readonly name: string;
  readonly subscription: string;
  /** The full names of the topics and partitions that it has now. */
  readonly topics: string[];
  /** Throws for an id that it cannot route. A failure after that is an `error` event, and the message comes again. */
  ack(message: Message<unknown> | MessageIdAdv, options?: AckOptions): void;
  /** `ack` with `cumulative`. */
  ackCumulative(message: Message<unknown> | MessageIdAdv, options?: InTransaction): void;
  /** Resolves on the broker's receipt. */
  ackAndWait(message: Message<unknown> | MessageIdAdv, options?: AckOptions & WaitOptions): Promise<void>;
  /** Has the message come again after `nackDelayMs`. On exclusive and failover, everything else unacked comes with it. */
  nack(message: Message<unknown> | MessageIdAdv): void;
  /** Has every unacked message come again now. */
  redeliverAll(): void;
  /** Stores a copy on the retry topic, or past the limit on the dead-letter topic, and then acks. If that fails, it nacks and rejects. */
  reconsumeLater(message: Message<unknown>, options: ReconsumeOptions): Promise<void>;
  /**
   * Calls `handler` for each message, one of a key at a time: it acks on return and nacks on a throw, which is also an
   * `error` event. On abort or close it stops intake, waits for running handlers, flushes acks, and resolves.
   */
  run(handler: (message: ReceivedMessage<T>) => unknown, options?: RunOptions): Promise<void>;
  /**
   * Removes the subscription, with its backlog, and closes the consumer. If every partition refuses, the consumer goes on.
   * If only some do, it stops with that error. An abort ends the wait, and not a removal that has been asked for.
   */
  unsubscribe(options?: WaitOptions): Promise<void>;
  stats(): ConsumerStats;
}
