import {
  abortable,
  describeError,
  isPromise,
  isPulsekitError,
  type Message,
  PulsekitError,
  parseTopicName,
  type Schema,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { createMessageId } from "@pulsekit/messageid";
import { asWritten, makeUnreadable, messageToJson, shownName } from "@pulsekit/support";
import type { WantedKey } from "./key-index.ts";

type Envelope = Omit<Message, "value" | "error">;

/**
 * A received message with its decoded value, or with the error that explains why it has none. It has the same shape as
 * the client's messages.
 */
class TableMessage<T> implements Message<T> {
  readonly id: Envelope["id"];
  readonly topic: string;
  readonly key: string | undefined;
  readonly value: T | null;
  readonly properties: Record<string, string>;
  readonly publishTime: number;
  readonly eventTime: number | undefined;
  readonly redeliveryCount = 0;
  readonly data: Buffer;
  readonly keyIsBase64: boolean;
  readonly orderingKey: Buffer | undefined;
  readonly schemaVersion: Uint8Array | undefined;
  readonly producerName: string;
  readonly replicatedFrom: string | undefined;
  readonly error: PulsekitError | undefined;
  readonly #envelope: Envelope;

  constructor(envelope: Envelope, value: T | null, error?: PulsekitError) {
    this.#envelope = envelope;
    this.id = envelope.id;
    this.topic = envelope.topic;
    this.key = envelope.key;
    this.value = value;
    this.properties = envelope.properties;
    this.publishTime = envelope.publishTime;
    this.eventTime = envelope.eventTime;
    this.data = envelope.data;
    this.keyIsBase64 = envelope.keyIsBase64;
    this.orderingKey = envelope.orderingKey;
    this.schemaVersion = envelope.schemaVersion;
    this.producerName = envelope.producerName;
    this.replicatedFrom = envelope.replicatedFrom;
    if (error) makeUnreadable(this, error);
  }

  get sequenceId(): bigint {
    return this.#envelope.sequenceId;
  }

  get encryption(): unknown {
    return "encryption" in this.#envelope ? this.#envelope.encryption : undefined;
  }

  toJSON(): object {
    return messageToJson(this);
  }
}

/**
 * The topic and partition that appear in the ids of a partition's messages. For a segment, the topic is the scalable
 * topic.
 */
export function placeOf(name: string): { readonly topic: string; readonly partition: number } {
  const topic = parseTopicName(name);
  return { topic: shownName(topic), partition: topic.partition };
}

/** A placeholder message, with `error` set, for a key whose value is no longer stored. */
export function lostMessage(name: string, { key, id, publishTime, incomplete }: WantedKey): Message {
  const { topic, partition } = placeOf(name);
  const subject = `The value of key ${JSON.stringify(key)} on ${topic}`;
  const error = incomplete
    ? new PulsekitError(
        "INCOMPLETE_CHUNKS",
        `${subject} was sent in chunks, and only a part is left: compaction keeps the last chunk alone. ` +
          "Send it again, and give the topic a retention policy that keeps the other chunks",
      )
    : new PulsekitError(
        "KEY_LOST",
        `${subject} was removed during the read, by retention or by a delete that is no longer stored. Read again`,
        { retriable: true },
      );
  const envelope = {
    id: createMessageId({ ...id, topic, partition }),
    topic,
    key,
    keyIsBase64: false,
    data: Buffer.alloc(0),
    schemaVersion: undefined,
    properties: {},
    publishTime,
    eventTime: undefined,
    orderingKey: undefined,
    producerName: "",
    sequenceId: -1n,
    redeliveryCount: 0,
    replicatedFrom: undefined,
  };
  return new TableMessage<Buffer>(envelope, null, error);
}

/** Decodes the messages in order. It awaits only when the schema returns a promise. */
export async function decodeAll<T>(
  messages: readonly Message[],
  schema: Schema<T>,
  registry: SchemaRegistry,
  signal: AbortSignal | undefined,
): Promise<Message<T>[]> {
  const decoded: Message<T>[] = [];
  for (const message of messages) {
    if (message.error) {
      decoded.push(new TableMessage<T>(message, null, message.error));
      continue;
    }
    try {
      const value = schema.decode(asWritten(message), registry);
      decoded.push(new TableMessage<T>(message, isPromise(value) ? await abortable(value, signal) : value));
    } catch (cause) {
      signal?.throwIfAborted();
      // A retriable failure, such as an unreachable registry, is not the fault of this message. Going on would cost a
      // timeout for each remaining message.
      if (isPulsekitError(cause) && cause.retriable) throw cause;
      decoded.push(new TableMessage<T>(message, null, decodeError(message, cause)));
    }
  }
  return decoded;
}

function decodeError({ key, topic }: Message, cause: unknown): PulsekitError {
  if (isPulsekitError(cause)) return cause;
  const text = `The value of key ${JSON.stringify(key)} on ${topic} does not decode: ${describeError(cause)}`;
  return new PulsekitError("DECODE_FAILED", text, { cause });
}
