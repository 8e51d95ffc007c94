import type { Message } from "@pulsekit/contracts";
import { compareToPosition, type LogPosition } from "../ids/spellings.ts";

/** The ids from one position through another. A side that is left out is open. */
export interface IdRange {
  readonly from?: LogPosition | undefined;
  readonly to?: LogPosition | undefined;
}

/** A query that wants only so many rows from one end of each partition. */
export type TopRows =
  | { readonly end: "first" | "last"; readonly count: number }
  | { readonly end: "newest"; readonly count: number; readonly clockSkewMs: number };

/** What a query asks of `__publish_time__`, in epoch milliseconds. */
export interface TimeWindow {
  readonly from?: number | undefined;
  readonly to?: number | undefined;
  /** How many of the newest messages it wants. */
  readonly newest?: number | undefined;
}

/** The part of a topic that is enough for a query. A field that is absent does not narrow the read. */
export interface Narrowing {
  readonly partitions?: readonly number[] | undefined;
  /** The publish times at which a partition's read starts, and after which it stops. They allow for the clock skew. */
  readonly fromTime?: number | undefined;
  readonly toTime?: number | undefined;
  readonly limit?: number | undefined;
  /** The ranges are sorted and do not overlap. */
  readonly ids?: readonly IdRange[] | undefined;
  readonly hasKey?: ((key: string | undefined) => boolean) | undefined;
  /** Its count refers to the messages that `ids` and `hasKey` let through. */
  readonly top?: TopRows | undefined;
  /** What would narrow the read if a clock skew were given. */
  readonly withClockSkew?: TimeWindow | undefined;
}

/**
 * Whether a read stops early or seeks, so that columns must be inferred from a sample. Otherwise they are inferred from
 * every message that is read.
 */
export function infersFromSample({ limit, ids, top }: Narrowing, compacted: boolean): boolean {
  return limit !== undefined || (!compacted && (ids ?? top) !== undefined);
}

/** Whether a message's id and key can meet the query's conditions. */
export function isWanted({ ids, hasKey }: Narrowing, { id, key }: Pick<Message, "id" | "key">): boolean {
  return (!hasKey || hasKey(key)) && (!ids || isInRanges(ids, id));
}

function isInRanges(ranges: readonly IdRange[], id: LogPosition): boolean {
  let [low, high] = [0, ranges.length - 1];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const { from, to } = ranges[middle] ?? {};
    if (from && compareToPosition(id, from) < 0) high = middle - 1;
    else if (to && compareToPosition(id, to) > 0) low = middle + 1;
    else return true;
  }
  return false;
}
