import { createMessageId, parseMessageId } from "@pulsekit/messageid";
import { expect, test } from "vitest";
import { IdRanges } from "../src/id-ranges.ts";

test("every subset of a log is told from the rest", () => {
  const log = [
    [1, 0, -1, 0],
    [1, 1, 0, 3],
    [1, 1, 1, 3],
    [1, 1, 2, 3],
    [1, 2, 0, 2],
    [1, 2, 1, 2],
    [1, 3, -1, 0],
    [1, 4, -1, 0],
    [2, 5, -1, 0],
  ].map(([ledger, entry, batchIndex, batchSize]) =>
    createMessageId({ ledgerId: BigInt(ledger), entryId: BigInt(entry), partition: 3, batchIndex, batchSize }),
  );
  for (let subset = 0; subset < 2 ** log.length; subset++) {
    const waiting = log.filter((_, index) => subset & (1 << index));
    const ranges = new IdRanges();
    for (const id of waiting) ranges.add(id);
    expect(log.filter((id) => ranges.has(id))).toEqual(waiting);
  }
});

test("a read starts at the earliest first chunk, and ends at the last entry", () => {
  const ranges = new IdRanges();
  for (const id of ["1:5", "1:2;1:7"]) ranges.add(parseMessageId(id));
  expect(ranges).toMatchObject({ start: { ledgerId: 1n, entryId: 2n }, end: { ledgerId: 1n, entryId: 7n } });
  expect(ranges.has(parseMessageId("1:6"))).toBe(false);
});

test("only gaps count towards the limit", () => {
  const ranges = new IdRanges();
  const add = (entry) => ranges.add({ ledgerId: 1n, entryId: BigInt(entry), batchIndex: -1, batchSize: 0 });
  for (let entry = 0; entry < 2_000_000; entry += 2) add(entry);
  add(1_999_999);
  expect(() => add(2_000_001)).toThrow(expect.objectContaining({ code: "TOO_MANY_GAPS" }));
});
