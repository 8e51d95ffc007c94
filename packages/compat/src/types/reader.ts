import type { ConsumerCryptoFailureAction } from "./encryption.js";
import type { Message, MessageId } from "./message.js";

/** Reads a topic from a position, without a subscription that lasts. */
export declare class Reader {
  /** Rejects with "TimeOut" after `timeout` milliseconds. Default: waits for ever. */
  readNext(timeout?: number): Promise<Message>;
  /**
   * Whether `readNext` has a message. It knows of all that was stored before this reader's latest call resolved, and
   * of every send that this process has awaited. What others send since then shows once it has arrived.
   */
  hasNext(): boolean;
  isConnected(): boolean;
  /** Goes on with the message after this one. */
  seek(messageId: MessageId): Promise<null>;
  /** Goes on with the first message that was published at this time or later. */
  seekTimestamp(timestamp: number): Promise<null>;
  close(): Promise<null>;
}

/** How a reader is set up. */
export interface ReaderConfig {
  topic: string;
  /** Reading begins after this message. */
  startMessageId: MessageId;
  /** Default 1,000. */
  receiverQueueSize?: number;
  /** Default: a random one. */
  readerName?: string;
  /** Begins the name of its subscription, for a broker that grants access by that name. */
  subscriptionRolePrefix?: string;
  /** Default false. */
  readCompacted?: boolean;
  /** Gets each message. A promise that it returns is awaited, and a failure is logged. */
  listener?: (message: Message, reader: Reader) => unknown;
  /** A PEM file that serves for every key name. */
  privateKeyPath?: string;
  /** Default "FAIL". */
  cryptoFailureAction?: ConsumerCryptoFailureAction;
}
