import type { Resource, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { ReceivedMessage } from "./received-message.ts";
import type { SeekTarget } from "./start.ts";

/** The limits of `receiveBatch`. The first that is reached ends it. */
export interface BatchReceiveOptions extends WaitOptions {
  /** Default 1,000. */
  readonly maxMessages?: number | undefined;
  /** A single message may exceed it. Default 10 MiB. */
  readonly maxBytes?: number | undefined;
  /** After this, what there is comes back, which may be nothing. Default 100. */
  readonly maxWaitMs?: number | undefined;
}

/** The options of `seek`. */
export interface SeekOptions extends WaitOptions {
  /** Whether the message that an id names is delivered. Default true. */
  readonly inclusive?: boolean | undefined;
}

/** A snapshot of a consumer or reader. Counts are since it was made. */
export interface ReceiverStats {
  /** Whether every partition has its broker. */
  readonly connected: boolean;
  readonly partitions: number;
  /** Fetched, and not yet received by the application. */
  readonly queuedMessages: number;
  readonly receivedMessages: number;
  readonly receivedBytes: number;
  /** The number of `discarded` events. */
  readonly discardedMessages: number;
}

/** What consumers and readers both do. Iteration ends when it is closed; `break` leaves it open. */
export interface Receiver<T> extends Resource, AsyncIterable<ReceivedMessage<T>> {
  receive(options?: WaitOptions): Promise<ReceivedMessage<T>>;
  /** The next message if one has already arrived. */
  tryReceive(): ReceivedMessage<T> | undefined;
  /** Resolves when a limit is reached. An abort rejects only if nothing has been gathered. */
  receiveBatch(options?: BatchReceiveOptions): Promise<ReceivedMessage<T>[]>;
  /** An id moves the partition that it is from, whose next message it then is. Any other target moves every partition. */
  seek(target: SeekTarget, options?: SeekOptions): Promise<void>;
  /** The last id of each partition, with its `topic`. An `entryId` of -1 means that the partition is empty. */
  lastMessageIds(options?: WaitOptions): Promise<MessageId[]>;
  /** Stops asking the broker for messages, also across reconnects. Those already asked for can still be received. */
  pause(): void;
  resume(): void;
}
