// Operations on a subscription's backlog, for TTL, backlog quotas and the other policies.
import type { StoredEntry } from "../storage/stored-entry.ts";
import { expireBelow } from "../subscriptions/expiry.ts";
import type { Subscription } from "../subscriptions/subscription.ts";

/** The due time of something that will never be due. */
export const NEVER: number = Number.POSITIVE_INFINITY;

/** The unacked entries that a policy may act on, oldest first. It stops at the first entry of an open transaction. */
function* unacked({ backlog: { cursor, log } }: Subscription): Generator<[id: number, entry: StoredEntry]> {
  for (let id = Math.max(cursor.first, log.first); id < log.committedEnd; id++) {
    const entry = cursor.isAcked(id) ? undefined : log.get(id);
    if (entry) yield [id, entry];
  }
}

/** The first entry of the backlog. */
export function oldestUnacked(subscription: Subscription): StoredEntry | undefined {
  for (const [, entry] of unacked(subscription)) return entry;
  return undefined;
}

/** Acks the backlog from its start, and stops at the first entry for which `stays` returns true. */
export function skipUntil(subscription: Subscription, stays: (entry: StoredEntry) => boolean): void {
  for (const [id, entry] of unacked(subscription)) {
    if (stays(entry)) return;
    subscription.ackFirst(id);
  }
}

/** Expires the entries that have reached this age, and gives the time at which the next one will. */
export function expireOlder(subscriptions: readonly Subscription[], ageMs: number, now: number): number {
  let due = NEVER;
  for (const subscription of subscriptions) {
    let end = 0;
    for (const [id, { storedAt }] of unacked(subscription)) {
      if (storedAt + ageMs > now) {
        due = Math.min(due, storedAt + ageMs);
        break;
      }
      end = id + 1;
    }
    if (end > 0) expireBelow(subscription, end, now);
  }
  return due;
}
