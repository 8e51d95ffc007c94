import type { OutgoingMessage } from "@pulsekit/contracts";
import type { ClientContext } from "../context.ts";
import type { Emit } from "../events.ts";
import type { OpenTransaction } from "../transaction/transaction.ts";
import type { Admission, Destination } from "./admission.ts";
import type { ProducerSettings } from "./options.ts";
import type { PartitionProducer } from "./partition-producer.ts";
import type { PendingMessage } from "./pending-message.ts";
import type { SealTools } from "./seal.ts";

/** Where a message goes once it is admitted. */
export interface Route extends Destination {
  /** Makes the message part of a transaction. The message is admitted only once the returned promise has resolved. */
  join(message: PendingMessage, transaction: OpenTransaction): Promise<unknown> | undefined;
}

/** A producer's partitions, or the segments of its scalable topic, and the choice among them. */
export interface Routes<T> {
  /** The producers of the partitions or segments that currently accept messages. */
  readonly producers: readonly PartitionProducer[];
  open(tools: SealTools, signal: AbortSignal): Promise<void>;
  /** `key` is the text on the wire: base64 for a binary key. */
  routeOf(message: OutgoingMessage<T>, key: string | undefined): Route;
  /** Resolves once everything submitted so far has settled, either way. */
  flush(signal: AbortSignal | undefined): Promise<unknown>;
  /** From now on, calls `listener` for each receipt. */
  watchReceipts(listener: () => void): void;
  close(): Promise<unknown>;
}

/** What the routes get from their producer. */
export interface RoutesParts<T> {
  readonly context: ClientContext;
  readonly settings: ProducerSettings<T>;
  readonly admission: Pick<Admission, "chargeEntry" | "release">;
  readonly emit: Emit;
  /** Aborts when the producer begins to close. */
  readonly stop: AbortSignal;
  /** The messages of one entry have been resolved, or rejected if not `stored`. */
  settled(messages: readonly PendingMessage[], stored: boolean): void;
}
