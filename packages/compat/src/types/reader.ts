import type { ConsumerCryptoFailureAction } from "./encryption.js";
import type { Message, MessageId } from "./message.js";

/** Reads a topic from a position, without a durable subscription. */
export declare class Reader {
  /** Rejects with "TimeOut" after `timeout` milliseconds. Default: waits for ever. */
  readNext(timeout?: number): Promise<Message>;
  /**
   * Whether `readNext` has a message to return. The answer covers every message that was stored before this reader's
   * latest call resolved, and every send that this process has awaited. A message that another process has sent since
   * then counts once it has reached the reader.
   */
  hasNext(): boolean;
  isConnected(): boolean;
  /** Seeks so that the next message read is the one after `messageId`. */
  seek(messageId: MessageId): Promise<null>;
  /** Seeks to the first message that was published at this time or later. */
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
  /** Default: a random name. */
  readerName?: string;
  /** The prefix of the reader's subscription name, for a broker that grants access by that name. */
  subscriptionRolePrefix?: string;
  /** Default false. */
  readCompacted?: boolean;
  /** Called for each message. If it returns a promise, the promise is awaited. If it fails, the error is logged. */
  listener?: (message: Message, reader: Reader) => unknown;
  /** A PEM file with the private key, which is used for every key name. */
  privateKeyPath?: string;
  /** Default "FAIL". */
  cryptoFailureAction?: ConsumerCryptoFailureAction;
}
