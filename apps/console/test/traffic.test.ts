import { afterEach, expect, test, vi } from "vitest";
import { readTraffic } from "../src/calls/traffic.ts";

afterEach(() => vi.useRealTimers());

const stats = (msgInCounter, msgOutCounter) => ({ msgInCounter, msgOutCounter, msgRateIn: 7, msgRateOut: 8 });
const AVERAGES = { rateIn: 7, rateOut: 8, isAverage: true };

test.for([
  ["counters that rose", 2000, stats(150, 100), { rateIn: 25, rateOut: 0, isAverage: false }],
  ["an unload", 2000, stats(3, 3), AVERAGES],
  ["a partition that was left out before", 2000, { ...stats(9000, 9000), partitions: { a: {} } }, AVERAGES],
  ["a scalable topic", 2000, stats(Number.NaN, Number.NaN), AVERAGES],
  ["a reading of an hour ago", 3_600_000, stats(150, 100), AVERAGES],
])("the rates after %s", ([, passedMs, later, expected]) => {
  vi.useFakeTimers();
  const first = readTraffic(stats(100, 100), undefined);
  expect(first.traffic).toMatchObject(AVERAGES);
  vi.advanceTimersByTime(passedMs);
  expect(readTraffic(later, first).traffic).toMatchObject(expected);
});
