import type { SchemaInfo, StoredMessage } from "@pulsekit/contracts";

/** The maximum number of messages in one step. It is also the most that a copy repeats after a crash. */
const GROUP_MESSAGES = 1000;
const GROUP_BYTES = 8 * 1024 * 1024;

/** One version of a topic's schema. */
export interface SchemaVersion {
  /** The version number in the source's schema registry, in decimal. */
  readonly version: string;
  readonly info: SchemaInfo;
}

/** What is known of a topic before its first message. */
export interface TopicOutline {
  /** The full name. */
  readonly topic: string;
  /** 1 for a topic that is not partitioned, and for a scalable one. */
  readonly partitions: number;
  /** Oldest first. */
  readonly schemas: readonly SchemaVersion[];
}

/** Everything that is preserved of a message on its way from one topic to another. */
export interface CarriedMessage {
  readonly id: string;
  /** The partition number, from 0. It is 0 for a non-partitioned topic, and the segment's id for a scalable topic. */
  readonly partition: number;
  readonly publishTime: number;
  readonly key: string | Buffer | undefined;
  readonly orderingKey: Buffer | undefined;
  readonly value: Buffer | null;
  readonly properties: Readonly<Record<string, string>>;
  readonly eventTime: number | undefined;
  readonly deliverAt: number | undefined;
  readonly schema: SchemaVersion | undefined;
  /** Whether it was stored encrypted. `value` is the plaintext. */
  readonly encrypted: boolean;
  /** The message as it was received, unless it comes from a dump. */
  readonly original?: StoredMessage | undefined;
}

/** Collects messages until there are enough for one step. */
export class Group<Item> {
  #items: Item[] = [];
  #bytes = 0;

  /** Tells whether the group is now full. */
  add(item: Item, bytes: number): boolean {
    this.#bytes += bytes;
    return this.#items.push(item) >= GROUP_MESSAGES || this.#bytes >= GROUP_BYTES;
  }

  take(): Item[] {
    const items = this.#items;
    this.#items = [];
    this.#bytes = 0;
    return items;
  }
}
