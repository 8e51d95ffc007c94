import type { StoredEntry } from "../storage/stored-entry.ts";
import type { Consumer } from "./consumer.ts";

/** Hands a backlog to consumers. It lives from a subscription's first consumer until its last one leaves. */
export interface Dispatcher {
  /** How many entries wait for their delivery time. */
  readonly delayed: number;
  /** The id of the next entry that the dispatcher has not looked at yet. */
  readonly readPosition: number;
  /** Throws a `Refusal` if the consumer does not fit with the others. */
  add(consumer: Consumer): void;
  remove(consumer: Consumer): void;
  /** Delivers all that permits allow. */
  dispatch(): void;
  /** Who should get this entry of a non-persistent topic. */
  receiverOf(entry: StoredEntry): Consumer | undefined;
  /** Some or all of the entry was acked. */
  acked(id: number): void;
  /** Delivers again what the consumer has not acked: these entries, or else all. */
  redeliver(consumer: Consumer, ids?: readonly number[]): void;
  /** Delivers again an entry whose ack was undone. */
  restore(id: number): void;
  close(): void;
}
