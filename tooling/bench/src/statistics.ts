/** The value below which `share` of the values lie, interpolated between neighbours. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = (sorted.length - 1) * share;
  const [low = Number.NaN, high = Number.NaN] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return low + (high - low) * (rank % 1);
}

/** The chance that an interval misses the true median, at most, on each of its sides. Together they leave 90%. */
const RISK_PER_SIDE = 0.05;
/** With fewer values, even their whole range is less sure than that. */
export const MIN_ROUNDS = 5;

export interface Estimate {
  readonly median: number;
  readonly low: number;
  readonly high: number;
}

/**
 * The median with its 90% confidence interval by the sign test, which assumes nothing of the noise's shape: each value
 * is as likely to lie above the true median as below it. The interval is the range of the values without the most
 * extreme ones: none for up to 7 values, one at each end for 8 to 10, two for 11 or 12.
 */
export function estimate(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b);
  const count = sorted.length;
  // The chance that exactly `dropped` values lie below the true median, and that at most so many do.
  let exactly = 0.5 ** count;
  let atMost = exactly;
  let dropped = 0;
  for (; dropped < count; dropped++) {
    exactly *= (count - dropped) / (dropped + 1);
    atMost += exactly;
    if (atMost > RISK_PER_SIDE) break;
  }
  const [low = Number.NaN, high = Number.NaN] = [sorted[dropped], sorted[count - 1 - dropped]];
  return { median: quantile(sorted, 0.5), low, high };
}

/** Where an interval lies, seen from a mark. It is level if it includes the mark. */
export function compare({ low, high }: Estimate, mark: number): "above" | "level" | "below" {
  if (low > mark) return "above";
  return high < mark ? "below" : "level";
}
