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

/** What our consumers write at most. Anyone can set the property, and lists keep reasons in memory. */
const MAX_REASON_LENGTH = 1024;

/** A message that a subscription gave up on. What it says of its origin and reason is its sender's text. */
export interface DeadLetter {
  /**
   * The copy on the dead-letter topic, with its own id, and the time of its death as `publishTime`. If it is encrypted,
   * `data` is the ciphertext and `error` is `DECRYPTION_FAILED`.
   */
  readonly message: Message;
  /** What to give a schema's `decode`. If the copy was stored without its schema, this names the one that wrote it. */
  readonly encoded: EncodedMessage;
  /** Why it was given up. The official clients record no reason. */
  readonly reason: string | undefined;
  /** The topic or partition that it came from. */
  readonly originTopic: string | undefined;
  /** The subscription that gave up on it. */
  readonly originSubscription: string | undefined;
  /** Its id on that topic, as the client that gave up on it spells ids. */
  readonly originId: string | undefined;
}

/** A letter with the received messages that it consists of. There are several only for encrypted chunks. */
export interface StoredLetter {
  readonly letter: DeadLetter;
  readonly parts: readonly StoredMessage[];
  /** Second copies of its chunks, which are removed with it. */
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

/** A topic name out of a letter's properties, or `undefined` if it is none. */
export function topicNamed(name: string | undefined): TopicName | undefined {
  try {
    return name === undefined ? undefined : parseTopicName(name);
  } catch {
    return undefined;
  }
}

/** Whether a message says that it was moved here from another topic. A retry topic's messages do too, but are alive. */
export function isMarked({ topic, properties }: Message): boolean {
  const { parent } = parseTopicName(topic);
  if (parent.endsWith("-RETRY")) return false;
  const { REAL_TOPIC: origin, FAILURE_REASON: reason } = properties;
  return origin === undefined ? reason !== undefined : topicNamed(origin)?.parent !== parent;
}
