import { expect, test } from "vitest";
import { groupByReason } from "../src/index.ts";
import { letterAt } from "./messages.ts";

const died = (FAILURE_REASON, publishTime = 0) => letterAt("1:1", { properties: { FAILURE_REASON }, publishTime });

async function* listOf(...arrays) {
  yield* arrays;
}

test("the largest group comes first, with the times of its oldest and newest letter", async () => {
  expect(await groupByReason(listOf([died(undefined, 1), died("a", 5)], [died("a", 9), died("a", 2)]))).toEqual({
    groups: [
      { reason: "a", count: 3, oldestTime: 2, newestTime: 9 },
      { reason: undefined, count: 1, oldestTime: 1, newestTime: 1 },
    ],
    ungrouped: 0,
  });
});

test("the number of groups and the length of a reason are bounded, and every letter is still counted", async () => {
  const many = Array.from({ length: 10_002 }, (_, index) => died(`order ${index}`));
  const { groups, ungrouped } = await groupByReason(listOf(many, [died("order 5")]));
  expect({ size: groups.length, ungrouped }).toEqual({ size: 10_000, ungrouped: 2 });
  expect(groups[0]).toMatchObject({ reason: "order 5", count: 2 });
  expect(died("x".repeat(5000)).reason).toHaveLength(1024);
});
