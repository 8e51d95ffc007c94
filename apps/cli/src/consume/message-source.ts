import type { Client, Reader } from "@pulsekit/client";
import {
  type DecryptionKeys,
  isPulsekitError,
  type Message,
  type PartitionEnd,
  parseTopicName,
  type SubscriptionType,
} from "@pulsekit/contracts";
import { compareEntries, type MessageId } from "@pulsekit/messageid";
import { writeNote } from "../terminal/output.ts";
import { takeArrived } from "./take-arrived.ts";

export type Start = "earliest" | "latest" | MessageId | Date;

/** A common interface for a reader and a consumer. */
export interface MessageSource {
  /** Up to `most` messages, or `undefined` at the end. */
  take(most: number): Promise<Message[] | undefined>;
  written?(messages: readonly Message[]): void;
}

interface SourceOptions {
  readonly topic: string;
  readonly from: Start;
  readonly toEnd: boolean;
  readonly subscription: string | undefined;
  readonly type: SubscriptionType | undefined;
  readonly decryption: DecryptionKeys;
  readonly signal: AbortSignal;
}

export async function openSource(client: Client, options: SourceOptions): Promise<MessageSource> {
  const { topic, from, toEnd, subscription, decryption, signal } = options;
  // A scalable topic has no exclusive subscriptions. Default to key-shared, which keeps the order of each key.
  const type = options.type ?? (parseTopicName(topic).scalable && "key-shared");
  if (subscription !== undefined && typeof from === "string") {
    const consumer = await client.subscribe({ topic, subscription, type, from, decryption, signal });
    const written = (messages: readonly Message[]): void => {
      for (const message of messages) consumer.ack(message);
    };
    return { take: (most) => takeArrived(consumer, most, signal), written };
  }
  if (typeof from === "object" && !(from instanceof Date) && from.partition >= 0) {
    const partitions = await client.getPartitions(topic, { createTopic: !toEnd, signal });
    const own = partitions.length > 1 ? partitions[from.partition] : undefined;
    if (own !== undefined) return ownPartitionFirst(client, own, from, options);
  }
  return openReader(client, options, typeof from !== "string");
}

async function openReader(client: Client, options: SourceOptions, inclusive: boolean): Promise<MessageSource> {
  const { topic, from, toEnd, decryption, signal } = options;
  const reader = await client.createReader({ topic, from, inclusive, createTopic: !toEnd, decryption, signal });
  return {
    take: async (most) =>
      !toEnd || (await hasMoreStored(client, reader, signal)) ? takeArrived(reader, most, signal) : undefined,
  };
}

/**
 * A message id gives a position only in its own partition. The other partitions are read from their start, so read the
 * id's partition first: otherwise their messages could be printed before the requested one.
 */
async function ownPartitionFirst(
  client: Client,
  partition: string,
  from: MessageId,
  options: SourceOptions,
): Promise<MessageSource> {
  const { decryption, signal } = options;
  const reader = await client.createReader({ topic: partition, from, inclusive: true, decryption, signal });
  const [end] = await reader.lastMessageIds({ signal });
  let last: MessageId | undefined;
  let rest: MessageSource | undefined;
  return {
    async take(most) {
      const isBehind = !last || (end !== undefined && compareEntries(last, end) <= 0);
      if (!rest && isBehind && (await reader.hasMessageAvailable({ signal }))) {
        const messages = await takeArrived(reader, most, signal);
        last = messages.at(-1)?.id;
        return messages;
      }
      if (!rest) {
        await reader.close();
        writeNote(`note: the id places only ${partition}. The other partitions follow, from their start`);
        rest = await openReader(client, { ...options, from: last ?? from }, last === undefined);
      }
      return rest.take(most);
    },
  };
}

/**
 * Whether there is more to read. The broker's last message id stops at an open transaction, which makes a topic look
 * shorter than it is, so this warns about such a transaction.
 */
async function hasMoreStored(client: Client, reader: Reader, signal: AbortSignal): Promise<boolean> {
  if (await reader.hasMessageAvailable({ signal })) return true;
  const { scalable, partition } = parseTopicName(reader.topic);
  const ends = await (scalable && partition < 0
    ? segmentEnds(client, reader.topic, signal)
    : reader.findEnds({ signal }));
  if (await reader.hasMessageAvailable({ signal })) return true;
  for (const { stored } of ends.filter(({ openTransaction }) => openTransaction))
    writeNote(`warning: a transaction is open on ${stored.topic}, and holds back the messages from its first one on`);
  return false;
}

/** Opens a reader on each segment, because only a reader of a single segment can find that segment's end. */
async function segmentEnds(client: Client, topic: string, signal: AbortSignal): Promise<PartitionEnd[]> {
  const ends: PartitionEnd[] = [];
  for (const { name } of await client.getSegments(topic, { createTopic: false, signal })) {
    let reader: Reader | undefined;
    try {
      reader = await client.createReader({ topic: name, createTopic: false, receiverQueueSize: 1, signal });
      ends.push(...(await reader.findEnds({ signal })));
    } catch (error) {
      // Pulsar deletes a sealed segment after its retention.
      if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
    } finally {
      await reader?.close();
    }
  }
  return ends;
}
