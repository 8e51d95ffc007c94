import type { MessageId } from "@pulsekit/messageid";
import type { PulsekitError } from "./error.ts";

/** The parts of a received message from which a schema makes its value. */
export interface EncodedMessage {
  /** The full name of the topic, with its partition suffix if it has one. */
  readonly topic: string;
  /** The payload, empty for a tombstone. It is a view of a larger network buffer: copy it to keep it for long. */
  readonly data: Buffer;
  /** A binary key is given as its base64 text, which is also what routing and compaction use. */
  readonly key: string | undefined;
  readonly keyIsBase64: boolean;
  /** The registry's version of the schema that wrote the message, if the producer had one. */
  readonly schemaVersion: Uint8Array | undefined;
}

/**
 * A received message. Times are epoch milliseconds. `{ ...message }` copies every member except `sequenceId`, and also
 * leaves out `value` if it cannot be read.
 */
export interface Message<T = Buffer> extends EncodedMessage {
  readonly id: MessageId;
  /** `null` is a tombstone. Reading it throws `error`, if there is one. */
  readonly value: T | null;
  /** Why the value cannot be read. Such a message can still be acked, nacked or dead-lettered. */
  readonly error: PulsekitError | undefined;
  readonly properties: Record<string, string>;
  readonly publishTime: number;
  readonly eventTime: number | undefined;
  readonly orderingKey: Buffer | undefined;
  readonly producerName: string;
  readonly sequenceId: bigint;
  readonly redeliveryCount: number;
  /** The cluster it was first published on, if geo-replication brought it here. */
  readonly replicatedFrom: string | undefined;
}

/** A message to send. Leave its buffers unchanged until the send settles. */
export interface OutgoingMessage<T = Uint8Array | string> {
  /** `null` is a tombstone. Without a schema, a string is sent as UTF-8. */
  readonly value: T | null;
  /** Chooses the partition, and names the row for compaction. Bytes are sent as a binary key. */
  readonly key?: string | Uint8Array | undefined;
  /** Takes the key's place in key-shared dispatch. */
  readonly orderingKey?: string | Uint8Array | undefined;
  readonly properties?: Readonly<Record<string, string>> | undefined;
  readonly eventTime?: number | undefined;
  /** For deduplication: must rise with every message of a partition. Default: the last one plus 1. */
  readonly sequenceId?: bigint | number | undefined;
  /** Holds the message back until this time, on shared and key-shared subscriptions. */
  readonly deliverAt?: number | undefined;
  /** `deliverAt`, counted from now. */
  readonly deliverAfterMs?: number | undefined;
  /** The clusters that geo-replication copies it to; an empty list keeps it here. Default: the namespace's. */
  readonly replicateTo?: readonly string[] | undefined;
}
