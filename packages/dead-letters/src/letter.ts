import {
  type EncodedMessage,
  type Message,
  PulsekitError,
  parseTopicName,
  type StoredMessage,
  type TopicName,
} from "@pulsekit/contracts";
import { createMessageId } from "@pulsekit/messageid";
import { asWritten, makeUnreadable } from "@pulsekit/support";

/**
 * The longest reason that Pulsekit's consumers write. Longer reasons are cut, because anyone can set the property and
 * lists keep reasons in memory.
 */
const MAX_REASON_LENGTH = 1024;

/**
 * A message that a subscription has dead-lettered. Its origin and reason come from message properties, which any sender
 * can set.
 */
export interface DeadLetter {
  /**
   * The message on the dead-letter topic. It has its own id, and its `publishTime` is when it was dead-lettered. If it
   * is encrypted, `data` is the ciphertext and `error` is `DECRYPTION_FAILED`.
   */
  readonly message: Message;
  /**
   * What to pass to a schema's `decode`. If the letter was stored without its schema, this names the schema that the
   * original message was written with.
   */
  readonly encoded: EncodedMessage;
  /** Why the message was dead-lettered. The official clients record no reason. */
  readonly reason: string | undefined;
  /** The topic or partition that the message came from. */
  readonly originTopic: string | undefined;
  /** The subscription that dead-lettered the message. */
  readonly originSubscription: string | undefined;
  /** The id of the original message, in the format of the client that dead-lettered it. */
  readonly originId: string | undefined;
}

/** A letter with the received messages that it consists of. There are several only for encrypted chunks. */
export interface StoredLetter {
  readonly letter: DeadLetter;
  readonly parts: readonly StoredMessage[];
  /** Duplicates of the letter's chunks. They are removed together with the letter. */
  readonly repeats: readonly StoredMessage[];
}

export function toLetter(parts: readonly StoredMessage[], repeats: readonly StoredMessage[] = []): StoredLetter {
  const first = parts[0] as StoredMessage;
  const { FAILURE_REASON, REAL_TOPIC, REAL_SUBSCRIPTION, ORIGIN_MESSAGE_ID, ORIGIN_MESSAGE_IDY_TIME } =
    first.properties;
  const message = first.encryption && !first.error ? asCiphertext(parts) : first;
  const letter = {
    message,
    encoded: asWritten(message),
    reason: FAILURE_REASON?.slice(0, MAX_REASON_LENGTH) || undefined,
    originTopic: REAL_TOPIC,
    originSubscription: REAL_SUBSCRIPTION,
    // Older Java clients write only the misspelt name.
    originId: ORIGIN_MESSAGE_ID ?? ORIGIN_MESSAGE_IDY_TIME,
  };
  return { letter, parts, repeats };
}

function asCiphertext(parts: readonly StoredMessage[]): Message {
  const [first, last] = [parts[0], parts.at(-1)] as [StoredMessage, StoredMessage];
  const id = first === last ? first.id : createMessageId({ ...last.id, firstChunkMessageId: first.id });
  const data = first === last ? first.data : Buffer.concat(parts.map((part) => part.data));
  // Spreading leaves out the sequence id, which is not enumerable.
  const message = Object.defineProperty({ ...first, id, data }, "sequenceId", { value: first.sequenceId });
  if (first.value === null) return message;
  return makeUnreadable(message, new PulsekitError("DECRYPTION_FAILED", `Letter ${id.toString()} is encrypted`));
}

/** Parses a topic name from a letter's properties. Returns `undefined` if the name is missing or invalid. */
export function topicNamed(name: string | undefined): TopicName | undefined {
  try {
    return name === undefined ? undefined : parseTopicName(name);
  } catch {
    return undefined;
  }
}

/**
 * Whether a message's properties say that it was moved here from another topic. The messages of a retry topic say so
 * too, but they are not dead letters, so they do not count.
 */
export function isMarked({ topic, properties }: Message): boolean {
  const { parent } = parseTopicName(topic);
  if (parent.endsWith("-RETRY")) return false;
  const { REAL_TOPIC: origin, FAILURE_REASON: reason } = properties;
  return origin === undefined ? reason !== undefined : topicNamed(origin)?.parent !== parent;
}
