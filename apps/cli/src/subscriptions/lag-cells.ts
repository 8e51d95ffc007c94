import type { SubscriptionLag } from "@pulsekit/admin";

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
] as const;

/**
 * The backlog in messages, with ~ before an estimate. Tables align text to the left, so this pads it to the width of
 * `heading`.
 */
export function messagesCell({ backlogMessages, isEstimate }: SubscriptionLag, heading: string): string {
  return `${isEstimate ? "~" : ""}${backlogMessages}`.padStart(heading.length);
}

/** The two largest units, such as "3h12m". */
export function ageCell({ oldestAgeMs: ageMs }: SubscriptionLag): string {
  if (ageMs === null) return "";
  const parts = UNITS.map(([unit, ms], index) => {
    const count = Math.floor((ageMs % (UNITS[index - 1]?.[1] ?? Number.POSITIVE_INFINITY)) / ms);
    return count === 0 ? "" : `${count}${unit}`;
  });
  const first = parts.findIndex(Boolean);
  return first < 0 ? "0s" : parts.slice(first, first + 2).join("");
}
