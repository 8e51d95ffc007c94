import type { Resource, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { ReceivedMessage } from "./received-message.ts";
import type { SeekTarget } from "./start.ts";

/** The limits of `receiveBatch`. The batch ends as soon as one of them is reached. */
export interface BatchReceiveOptions extends WaitOptions {
  /** The most messages in a batch. Default 1,000. */
  readonly maxMessages?: number | undefined;
  /** The most payload bytes in a batch. A batch of one message may be larger. Default 10 MiB. */
  readonly maxBytes?: number | undefined;
  /** The longest wait. After it, the batch is returned as it is, even if it is empty. Default 100. */
  readonly maxWaitMs?: number | undefined;
}

/** The options of `seek`. */
export interface SeekOptions extends WaitOptions {
  /** When you seek to a message id, whether that message itself is delivered. Default true. */
  readonly inclusive?: boolean | undefined;
}

/** A snapshot of the state of a consumer or reader. Totals count from its creation. */
export interface ReceiverStats {
  /** Whether every partition is connected to its broker. */
  readonly connected: boolean;
  readonly partitions: number;
  /** The number of messages that have been fetched, but not yet received by the application. */
  readonly queuedMessages: number;
  readonly receivedMessages: number;
  readonly receivedBytes: number;
  /** The number of `discarded` events. */
  readonly discardedMessages: number;
}

/**
 * The methods that consumers and readers share. A `for await` loop ends when the consumer or reader is closed. Leaving
 * the loop with `break` does not close it.
 */
export interface Receiver<T> extends Resource, AsyncIterable<ReceivedMessage<T>> {
  receive(options?: WaitOptions): Promise<ReceivedMessage<T>>;
  /** The next message if one has already arrived. */
  tryReceive(): ReceivedMessage<T> | undefined;
  /**
   * Receives messages until one of the limits is reached. If the signal aborts, it resolves with the messages gathered
   * so far, and rejects only if there are none.
   */
  receiveBatch(options?: BatchReceiveOptions): Promise<ReceivedMessage<T>[]>;
  /**
   * Moves to another position. Seeking to a message id affects only that id's partition, and by default that message is
   * the next one you receive from it. Any other target affects every partition.
   */
  seek(target: SeekTarget, options?: SeekOptions): Promise<void>;
  /** The last id of each partition, with its `topic`. An `entryId` of -1 means that the partition is empty. */
  lastMessageIds(options?: WaitOptions): Promise<MessageId[]>;
  /**
   * Stops asking the broker for messages, even after a reconnect. Messages that were already requested can still be
   * received.
   */
  pause(): void;
  resume(): void;
}
