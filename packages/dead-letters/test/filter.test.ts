import { readOptions } from "@pulsekit/support";
import { expect, test } from "vitest";
import { readFilter } from "../src/filter.ts";
import { letterAt } from "./messages.ts";

const picks = (filter, letter) =>
  readOptions("filter", filter, (options) => ({ test: readFilter(options) })).test(letter);

test.for([
  ["9:9:-1", "3:4:1:2", true],
  ["9:9", "3:4:1:2", true],
  ["3:4:1:2", "3:4:1:2", true],
  ["(3,4,1,2)", "3:4:1:2", true],
  ["(3,4,2)", "3:4:1:2", true],
  ["3:4:1:2", "(3,4,1,2)", true],
  ["3:4", "3:4:1:2", true],
  [{ ledgerId: 3n, entryId: 4n }, "3:4:-1", true],
  ["3:4:-1:0", "3:4:-1", true],
  ["3:2:-1", "3:2:-1;3:4:-1", true],
  ["3:2:-1;3:4:-1", "3:4:-1", true],
  ["3:4:1:1", "3:4:1:2", false],
  ["3:4:0:2", "3:4:1:2", false],
  ["3:4:-1:1", "3:4:-1", false],
  ["3:5", "3:4:-1", false],
  ["3:4", "not an id", false],
])("the id %s picks the letter 9:9 whose origin is %s: %s", ([id, ORIGIN_MESSAGE_ID, expected]) => {
  expect(picks({ ids: [id] }, letterAt("9:9", { properties: { ORIGIN_MESSAGE_ID } }))).toBe(expected);
});

test.for([
  [{ keys: ["b", "a"] }, true],
  [{ keys: ["b"] }, false],
  [{ keys: [] }, false],
  [{ ids: [] }, false],
  [{ reason: "blocked" }, true],
  [{ reason: "card.*" }, false],
  [{ reason: null }, false],
  [{ keys: ["a"], properties: { city: "Oslo" } }, true],
  [{ keys: ["a"], properties: { city: "Oslo", street: "" } }, false],
])("%j picks a blocked card from Oslo: %s", ([filter, expected]) => {
  const letter = letterAt("1:1", { key: "a", properties: { FAILURE_REASON: "card is blocked", city: "Oslo" } });
  expect(picks(filter, letter)).toBe(expected);
});

test("a test of the caller's must pass with the others", () => {
  const letter = letterAt("1:1", { key: "a", properties: { FAILURE_REASON: "card is blocked" } });
  expect(picks({ where: ({ reason }) => reason === "card is blocked" }, letter)).toBe(true);
  expect(picks({ where: ({ reason }) => reason === "card" }, letter)).toBe(false);
  expect(picks({ keys: ["b"], where: () => true }, letter)).toBe(false);
});
