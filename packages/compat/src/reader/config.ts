import type { ReaderOptions } from "@pulsekit/client";
import { checkConfig, isText, nonNegative, oneOf } from "../config-check.ts";
import { CONSUMER_CRYPTO_ACTIONS, type ConsumerCryptoFailureAction, decryptionOf } from "../encryption.ts";
import { invalidOption } from "../errors.ts";
import type { Message } from "../message.ts";
import { isMessageId, type MessageId, unwrapId } from "../message-id.ts";
import type { Reader } from "./reader.ts";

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

export function readerOptionsOf(config: ReaderConfig): ReaderOptions {
  if (!isText(config?.topic))
    throw invalidOption("Topic is required and must be specified as a string when creating reader");
  if (!isMessageId(config.startMessageId))
    throw invalidOption("StartMessageId is required and must be specified as a MessageId object when creating reader");
  checkConfig("ReaderConfig", config, {
    topic: "string",
    startMessageId: "object",
    receiverQueueSize: "number",
    readerName: "string",
    subscriptionRolePrefix: "string",
    readCompacted: "boolean",
    listener: "function",
    privateKeyPath: "string",
    cryptoFailureAction: oneOf(CONSUMER_CRYPTO_ACTIONS),
  });
  return {
    topic: config.topic,
    from: unwrapId(config.startMessageId),
    receiverQueueSize: nonNegative(config.receiverQueueSize),
    name: config.readerName || undefined,
    subscriptionPrefix: config.subscriptionRolePrefix || undefined,
    readCompacted: config.readCompacted ?? false,
    decryption: decryptionOf(config),
  };
}
