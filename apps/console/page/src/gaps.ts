/** A pause between two readings is a gap if it is longer than both this and three times the median pause. */
const LEAST_GAP_MS = 6000;

/**
 * Returns `times` with an extra time inside each gap that an outage or a hidden tab has left. No reading has the extra
 * time, so a chart breaks its line there.
 */
export function withGaps(times: readonly number[]): number[] {
  const pauses = times.map((time, index) => (times[index + 1] ?? time) - time);
  const usual = pauses.toSorted((a, b) => a - b)[Math.floor(pauses.length / 2)] ?? 0;
  const longest = Math.max(LEAST_GAP_MS, 3 * usual);
  return times.flatMap((time, index) => ((pauses[index] ?? 0) > longest ? [time, time + longest / 2] : [time]));
}
