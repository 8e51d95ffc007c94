import { expect, test } from "vitest";
import { summarize } from "../src/results.ts";
import { estimate } from "../src/statistics.ts";

/** The ranks are those of the sign test's table, for 5% on each side. */
test.each([
  [1, 1, 1],
  [3, 1, 3],
  [5, 1, 5],
  [7, 1, 7],
  [8, 2, 7],
  [10, 2, 9],
  [11, 3, 9],
  [13, 4, 10],
  [20, 6, 15],
  [100, 42, 59],
])("the interval of %i values runs from rank %i to rank %i", (count, low, high) => {
  const descending = Array.from({ length: count }, (_, index) => count - index);
  expect(estimate(descending)).toEqual({ median: (count + 1) / 2, low, high });
});

test.each([5, 7, 8, 9, 11, 13])("the interval of %i values holds the true median 9 times in 10 or more", (count) => {
  // Each value is above or below the true median of 0 with equal chance, so all these outcomes are equally likely.
  const outcomes = Array.from({ length: 2 ** count }, (_, signs) =>
    estimate(Array.from({ length: count }, (_, index) => ((signs >> index) & 1 ? 1 : -1))),
  );
  expect(outcomes.filter(({ low, high }) => low < 0 && high > 0).length / outcomes.length).toBeGreaterThanOrEqual(0.9);
});

function rowOf(ours: number[], peer: number[], more: object = {}) {
  const samples = (values: number[]) => values.map((value) => ({ value }));
  const row = { title: "Work", metric: "value", unit: "µs", ...more };
  return summarize(row, new Map(Object.entries({ pulsekit: samples(ours), cpp: samples(peer) })));
}

test("a ratio is taken within each round, so a slow spell of the machine does not widen it", () => {
  expect(rowOf([1, 1, 4, 8, 1], [2, 2, 8, 16, 2]).figures.cpp.ratio).toEqual({ median: 2, low: 2, high: 2 });
});

test("of nine rounds, one stray does not decide, and two do", () => {
  const targets = [{ against: "cpp", times: 1, strictly: true }];
  const verdict = (ours: number[]) => rowOf(ours, Array(9).fill(2), { targets }).targets[0].verdict;
  expect(verdict([1, 1, 1, 1, 1, 1, 1, 1, 3])).toBe("met");
  expect(verdict([1, 1, 1, 1, 1, 1, 1, 3, 3])).toBe("level");
});

const [better, atLeastLevel, tenTimes, within] = [
  { times: 1, strictly: true },
  { times: 1 },
  { times: 10 },
  { times: 0.8 },
];

test.each([
  [better, 1.01, 1.5, "met"],
  [better, 0.99, 1.5, "level"],
  [better, 1, 1, "level"],
  [better, 0.5, 0.99, "missed"],
  [atLeastLevel, 1.01, 1.5, "met"],
  [atLeastLevel, 0.5, 1.01, "met"],
  [atLeastLevel, 0.5, 0.99, "missed"],
  [tenTimes, 10.1, 12, "met"],
  [tenTimes, 9.9, 12, "level"],
  [tenTimes, 8, 9.9, "missed"],
  [within, 0.81, 0.9, "met"],
  [within, 0.7, 0.9, "level"],
  [within, 0.7, 0.79, "missed"],
])("the target %o with a ratio from %f to %f is %s", (target, low, high, verdict) => {
  const [targets, ratios, ones] = [[{ against: "cpp", ...target }], [high, high, low, high, high], Array(5).fill(1)];
  expect(rowOf(ones, ratios, { targets }).targets[0].verdict).toBe(verdict);
  expect(rowOf(ratios, ones, { targets, better: "higher" }).targets[0].verdict).toBe(verdict);
});

test.each([
  [[1, 1.9], "met"],
  [[1, 1, 2.1], "level"],
  [[2.1, 3], "missed"],
  [[], "not measured"],
])("a limit of 2 with the values %j is %s", (values, verdict) => {
  expect(rowOf(values, [], { targets: [{ below: 2 }] }).targets[0].verdict).toBe(verdict);
});

test("a peer has no ratio when we have no figure", () => {
  const { figures, targets } = rowOf([], [1, 2], { targets: [{ against: "cpp", times: 1 }] });
  expect(figures.cpp.ratio).toBeUndefined();
  expect(targets[0].verdict).toBe("not measured");
});
