import { expect, test } from "vitest";
import { History } from "../src/chaos/history.ts";

const message = (number, changes = {}) => ({
  stream: "s",
  number,
  key: number % 2 ? "odd" : "even",
  value: Buffer.from(number === 3 ? "" : `value ${number}`),
  ...changes,
});

/** Messages 0 to 3 are confirmed, and 4 is not. */
function judge(deliveries, promises = {}, byKey = false) {
  const history = new History();
  const record = history.observe("observer", "topic", { order: "partition", once: false, ...promises });
  for (const number of [0, 1, 2, 3]) history.sent("topic", message(number), byKey)();
  history.sent("topic", message(4));
  for (const each of deliveries) record(each.partition ?? "p0", typeof each === "number" ? message(each) : each);
  history.close();
  return Object.fromEntries([...history.violations].map(([kind, { count }]) => [kind, count]));
}

test.each([
  ["every confirmed message", [0, 1, 2, 3], {}, {}],
  ["an unconfirmed one too", [0, 1, 2, 3, 4], {}, {}],
  ["a redelivery", [0, 1, 2, 0, 3], {}, {}],
  ["a gap", [0, 1, 3], {}, { lost: 1 }],
  ["a missing end", [0, 1], {}, { lost: 2 }],
  ["a repeat where once is promised", [0, 1, 1, 2, 3], { once: true }, { duplicate: 1 }],
  ["a swap", [1, 0, 2, 3], {}, { reordered: 1 }],
  ["a swap across partitions", [message(1, { partition: "p1" }), 0, 2, 3], {}, {}],
  ["a swap across keys", [1, 0, 2, 3], { order: "key" }, {}],
  ["a swap within a key", [2, 1, 0, 3], { order: "key" }, { reordered: 1 }],
  ["a swap where no order is promised", [3, 2, 1, 0], { order: "none" }, {}],
  ["a changed value", [0, 1, message(2, { value: Buffer.from("value 9") }), 3], {}, { corrupt: 1, lost: 1 }],
  ["a changed key", [0, 1, message(2, { key: "other" }), 3], {}, { corrupt: 1, lost: 1 }],
  ["a tombstone for an empty value", [0, 1, 2, message(3, { value: null })], {}, { corrupt: 1, lost: 1 }],
  ["a message that nobody sent", [0, 1, 2, 3, 7], {}, { corrupt: 1 }],
])("judges %s", (_, deliveries, promises, expected) => {
  expect(judge(deliveries, promises)).toEqual(expected);
});

test("holds a producer that batches by key to the order of each key, and no more", () => {
  expect(judge([1, 0, 2, 3], {}, true)).toEqual({});
  expect(judge([2, 1, 0, 3], {}, true)).toEqual({ reordered: 1 });
});
