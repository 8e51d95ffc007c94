import type { DeadLetter } from "./letter.ts";

const MAX_GROUPS = 10_000;

/** The letters that share a reason. Times are epoch milliseconds. */
export interface ReasonGroup {
  /** `undefined` for the letters that have no reason. */
  readonly reason: string | undefined;
  readonly count: number;
  readonly oldestTime: number;
  readonly newestTime: number;
}

/** The result of `groupByReason`. */
export interface ReasonGroups {
  /** Sorted by count, largest first. */
  readonly groups: ReasonGroup[];
  /** The number of letters that are in no group, because only the first 10,000 distinct reasons get a group. */
  readonly ungrouped: number;
}

/** Counts the letters from `listDeadLetters` by their reason. It does not keep the letters in memory. */
export async function groupByReason(list: AsyncIterable<readonly DeadLetter[]>): Promise<ReasonGroups> {
  const groups = new Map<string | undefined, ReasonGroup>();
  let ungrouped = 0;
  for await (const letters of list) {
    for (const { reason, message } of letters) {
      const { publishTime } = message;
      const { count = 0, oldestTime = publishTime, newestTime = publishTime } = groups.get(reason) ?? {};
      if (count === 0 && groups.size >= MAX_GROUPS) ungrouped++;
      else
        groups.set(reason, {
          reason,
          count: count + 1,
          oldestTime: Math.min(oldestTime, publishTime),
          newestTime: Math.max(newestTime, publishTime),
        });
    }
  }
  return { groups: [...groups.values()].sort((a, b) => b.count - a.count), ungrouped };
}
