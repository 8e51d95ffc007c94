import { expect, test } from "vitest";
import { withGaps } from "../page/src/gaps.ts";

test("a chart's line breaks where readings are missing", () => {
  expect(withGaps([0, 1500, 3000, 40_000, 41_500])).toEqual([0, 1500, 3000, 6000, 40_000, 41_500]);
});

test.for([[[]], [[0]], [[0, 1500, 6000, 7500]], [[0, 9000, 18_000, 30_000]]])(
  "readings at %j are only few or slow, and have no gap",
  ([times]) => {
    expect(withGaps(times)).toEqual(times);
  },
);
