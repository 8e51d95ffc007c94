// The records that a broker saves, as JSON. Each record holds everything needed to restore it, so its key only has to
// be unique within its kind. A change that an older release would misread needs a new FORMAT in layout.ts, and a test
// fixture in that format.
import type { BrokerAddress } from "../client-socket.ts";
import type { Layout } from "../scalable/layout.ts";
import type { SchemaKind } from "../schemas/schema.ts";
import type { Policies, Tenant } from "../topics/policies.ts";

/** A 64-bit number, in decimal. */
type Digits = string;

/** The records that a broker reads whole when it starts, by kind. */
export interface Records {
  readonly counter: { readonly name: string; readonly next: number };
  readonly tenant: { readonly name: string; readonly tenant: Tenant };
  readonly namespace: { readonly name: string; readonly policies: Policies };
  /** What the partitions of a topic share. */
  readonly family: { readonly name: string; readonly partitions: number; readonly policies: Policies };
  readonly schemas: { readonly subject: string; readonly next: number; readonly versions: readonly SchemaRecord[] };
  readonly topic: TopicRecord;
  /** Since format 2. Each segment is a `topic`, and the properties and policies are in a `family`. */
  readonly scalableTopic: ScalableTopicRecord;
  /** For deduplication: the highest sequence id that has been stored for a producer. */
  readonly sequenceId: { readonly ledgerId: number; readonly producerName: string; readonly highest: Digits };
  readonly subscription: SubscriptionRecord;
  readonly openEntries: OpenEntriesRecord;
  readonly transaction: { readonly number: number; readonly deadline: number; readonly scalable?: true | undefined };
  readonly transactionStep: TransactionStep & { readonly transaction: number; readonly order: number };
}

/** All the records of a store. */
export type SavedRecords = <Kind extends keyof Records>(kind: Kind) => readonly Records[Kind][];

export interface SchemaRecord {
  readonly version: number;
  readonly timestamp: number;
  readonly type: SchemaKind;
  /** In Base64. */
  readonly definition: string;
  readonly properties: Readonly<Record<string, string>>;
}

export interface TopicRecord {
  readonly name: string;
  readonly ledgerId: number;
  readonly createdAt: number;
  readonly end: number;
  readonly horizon: number;
  readonly terminated: boolean;
  readonly epoch?: number | undefined;
  readonly movedTo?: BrokerAddress | undefined;
}

/** How a subscription of a scalable topic is read: in the order of each key, or as a queue. */
export type SubscriptionType = "STREAM" | "QUEUE";

export interface ScalableTopicRecord {
  readonly name: string;
  readonly layout: Layout;
  /** The subscriptions that were created through admin REST. */
  readonly subscriptions: readonly (readonly [name: string, type: SubscriptionType])[];
  readonly groups: readonly GroupRecord[];
}

/** The consumers that have registered for one subscription, by name. */
export interface GroupRecord {
  readonly subscription: string;
  readonly kind: "Stream" | "Checkpoint";
  readonly members: readonly string[];
}

export interface SubscriptionRecord {
  /** Identifies the subscription. Unlike a name, a number is never reused. */
  readonly number: number;
  readonly ledgerId: number;
  readonly name: string;
  readonly properties: Readonly<Record<string, string>>;
  /** Every entry below this id is acked, except those that the `openEntries` records list. */
  readonly frontier: number;
}

/** The unacked entries in one range of ids. Each is its id, followed by its ack set if some members are acked. */
export interface OpenEntriesRecord {
  readonly subscription: number;
  readonly page: number;
  readonly entries: readonly (readonly [id: number, ...members: Digits[]])[];
}

/** A send or an ack in a transaction that is still open. */
export type TransactionStep = { readonly ledgerId: number; readonly entryId: number } & (
  | { readonly action: "send" }
  | { readonly action: "ack" | "cumulativeAck"; readonly subscription: number; readonly ackSet?: Digits[] | undefined }
);

/** What the index knows of an entry without reading its bytes. */
export interface EntryFacts {
  readonly size: number;
  /** The time by the broker's clock. `publishTime` is by the producer's clock. */
  readonly storedAt: number;
  readonly publishTime: number;
  readonly deliverAt: number;
  readonly messageCount: number;
  /** The batch index of its last readable message, or -1 if it is no batch. */
  readonly lastIndex: number;
  readonly chunkUuid?: string | undefined;
  readonly isLastChunk: boolean;
}

/** Where an entry stands: in its topic's plain log, in the compacted view, or in both. */
export interface EntryPlace {
  readonly ledgerId: number;
  readonly id: number;
  readonly plain: boolean;
  readonly compacted: boolean;
}
