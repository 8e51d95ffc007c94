import { expect, test } from "vitest";
import { History } from "../src/chaos/history.ts";
import { TableHistory } from "../src/chaos/table-history.ts";

const value = (amount) => Buffer.from(JSON.stringify({ amount }));

/** Before the read, a = 1, a = 2, b = 10, c = 100 and a tombstone for c are confirmed. During it come a = 4, b = 20, a tombstone for b, and d = 1000. */
function faultsOf(answer) {
  const history = new History();
  const table = new TableHistory(history);
  const send = ([key, amount]) => table.sent(key, amount === null ? null : value(amount))();
  [
    ["a", 1],
    ["a", 2],
    ["b", 10],
    ["c", 100],
    ["c", null],
  ].forEach(send);
  const judge = table.begin("it");
  [
    ["a", 4],
    ["b", 20],
    ["b", null],
    ["d", 1000],
  ].forEach(send);
  answer(judge);
  return [...history.violations.values()].flatMap(({ examples }) => examples);
}

test.each([
  ["the table at the start", { a: 2, b: 10 }, []],
  ["the table at the end", { a: 4, d: 1000 }, []],
  ["keys from different moments", { a: 2, b: 20, d: 1000 }, []],
  ["an old value", { a: 1, b: 10 }, ["it gave send 1 of a, though send 2 was confirmed before it"]],
  ["a deleted key", { a: 2, c: 100 }, ["it gave send 1 of c, though send 2 was confirmed before it"]],
  ["a missing key", { b: 10 }, ["it lacks a, whose send 2 was confirmed before it"]],
  ["another key's value", { a: 10 }, ["it gave a a value that was never sent to it"]],
  ["an unknown key", { a: 2, z: 1 }, ["it gave z, which nobody sent"]],
])("judges the latest values and amounts of %s", (_, table, expected) => {
  for (const toRow of [([key, amount]) => ({ key, amount }), ([key, amount]) => ({ key, value: value(amount) })])
    expect(faultsOf((judge) => judge.latest("compacted read", Object.entries(table).map(toRow)))).toEqual(expected);
});

test("a key that is given twice is wrong", () => {
  const rows = [2, 4].map((amount) => ({ key: "a", amount }));
  expect(faultsOf((judge) => judge.latest("compacted read", rows))).toEqual(["it gave a twice"]);
});

test("a key that is said to be unreadable excuses no other", () => {
  const rows = [
    { key: "a", unreadable: true },
    { key: "b", amount: 11 },
  ];
  expect(faultsOf((judge) => judge.latest("compacted read", rows))).toEqual([
    "it gave b a value that was never sent to it",
  ]);
});

const START = { a: [2, 3], b: [1, 10], c: [2, 100] };

test.each([
  ["the log at the start", {}, []],
  ["the log at the end", { a: [3, 7], b: [3, 30], d: [1, 1000] }, []],
  ["partitions from different moments", { d: [1, 1000, 1] }, []],
  ["a missing message", { c: [1, 100] }, ["it counted 1 messages of c, not 2 to 2"]],
  ["a missing key", { b: undefined }, ["it counted 0 messages of b, not 1 to 3"]],
  ["a message too many", { c: [3, 200] }, ["it counted 3 messages of c, not 2 to 2"]],
  ["a wrong sum", { a: [2, 4] }, ["it summed 2 messages of a to 4, not 3"]],
  ["a gap in a partition", { b: [2, 30] }, ["it counted #6 of partition 0, but not #5"]],
])("judges the sums of %s", (_, changes, expected) => {
  const rows = Object.entries({ ...START, ...changes })
    .filter(([, figures]) => figures)
    .map(([key, [count, sum, partition = 0]]) => ({ key, count, sum, partition }));
  expect(faultsOf((judge) => judge.sums(rows))).toEqual(expected);
});
