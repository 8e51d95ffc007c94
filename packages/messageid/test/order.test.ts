import fc from "fast-check";
import { expect, test } from "vitest";
import {
  compareEntries,
  compareMessageIds,
  earliestMessageId,
  formatMessageId,
  latestMessageId,
  parseMessageId,
} from "../src/index.ts";
import { positions } from "./support/ids.ts";

test("ids sort by ledger, entry, partition and batch index, in all 64 bits", () => {
  const middle = [
    "4:7:-1",
    "4:7:-1:0",
    "4:7:-1:10",
    "4:7:0",
    "4:10:-1",
    "9007199254740992:5:-1",
    "9007199254740993:0:-1",
  ];
  const sorted = [earliestMessageId, ...middle.map(parseMessageId), latestMessageId];
  expect(sorted.toReversed().sort(compareMessageIds)).toEqual(sorted);
});

test("the order is total, and two ids are equal exactly when their text is", () => {
  const property = fc.property(positions, positions, positions, (a, b, c) => {
    expect([-1, 0, 1]).toContain(compareMessageIds(a, b));
    expect(compareMessageIds(a, b) + compareMessageIds(b, a)).toBe(0);
    expect(compareMessageIds(a, b) === 0).toBe(formatMessageId(a) === formatMessageId(b));
    if (compareMessageIds(a, b) <= 0 && compareMessageIds(b, c) <= 0) expect(compareMessageIds(a, c)).not.toBe(1);
  });
  fc.assert(property);
});

test("comparison does not depend on which id is on the left", () => {
  const plain = { ledgerId: 4n, entryId: 7n };
  const [whole, first] = [-1, 0].map((batchIndex) => ({ ...plain, batchIndex }));
  expect([compareMessageIds(plain, whole), compareMessageIds(whole, plain)]).toEqual([0, 0]);
  expect([compareMessageIds(plain, first), compareMessageIds(first, plain)]).toEqual([-1, 1]);
  expect(new Set([plain, whole, first].map((id) => formatMessageId(id)))).toEqual(new Set(["4:7:-1", "4:7:-1:0"]));
  expect(compareEntries(plain, first)).toBe(0);
});

test("batch size, chunks and topic play no part", () => {
  const id = { ledgerId: 4n, entryId: 7n, batchIndex: 1 };
  expect(compareMessageIds(id, { ...id, batchSize: 9, topic: "t", firstChunkMessageId: earliestMessageId })).toBe(0);
});
