import fc from "fast-check";
import { expect, test } from "vitest";
import { batchMemberId, createAckSet, createMessageId, isBatch, isUnacked } from "../src/index.ts";
import { INVALID } from "./support/ids.ts";

const entry = { ledgerId: 4n, entryId: 7n };

test("a ledger and an entry make an id", () => {
  expect(createMessageId(entry)).toEqual({ ...entry, partition: -1, batchIndex: -1, batchSize: 0 });
});

test.each([
  [{ ledgerId: 4 }, "ledgerId must be a bigint"],
  [{ entryId: 2n ** 63n }, "entryId 9223372036854775808 does not fit"],
  [{ partition: -2 }, "partition"],
  [{ batchIndex: 0.5 }, "batchIndex"],
  [{ batchIndex: 3, batchSize: 3 }, "outside a batch of 3"],
  [{ ackSet: [1e19] }, "ackSet must be a bigint"],
  [{ ackSet: [2n ** 64n] }, "does not fit"],
  [{ chunkMessageIds: Array(1) }, "expected an object"],
])("%o is refused with its cause", (fields, cause) => {
  const create = () => createMessageId({ ...entry, ...fields } as never);
  expect(create).toThrow(INVALID);
  expect(create).toThrow(cause);
});

test("an unsigned word of an ack set becomes the signed one", () => {
  expect(createMessageId({ ...entry, ackSet: [2n ** 64n - 1n] }).ackSet).toEqual([-1n]);
});

test("a batch member keeps what its entry knows, the duplicate mark included", () => {
  const fields = { ...entry, partition: 2, topic: "t", ackSet: [6n], duplicate: true };
  expect(batchMemberId(createMessageId(fields), 1, 3)).toEqual({ ...fields, batchIndex: 1, batchSize: 3 });
});

test("a batch id has both an index and a size", () => {
  const variants = [{}, { batchIndex: 0 }, { batchSize: 3 }, { batchIndex: 0, batchSize: 1 }];
  expect(variants.map((fields) => isBatch({ ...entry, ...fields }))).toEqual([false, false, false, true]);
});

test("ack sets are Java's words: signed, and without trailing zeros", () => {
  expect(createAckSet(3, (index) => index > 0)).toEqual([6n]);
  expect(createAckSet(65)).toEqual([-1n, 1n]);
  expect(createAckSet(200, (index) => index === 64)).toEqual([0n, 1n]);
  expect(createAckSet(200, () => false)).toEqual([]);
  expect(() => createAckSet(-1)).toThrow(INVALID);
});

test("an ack set gives back each member's bit, and none beyond the batch", () => {
  const property = fc.property(fc.array(fc.boolean(), { maxLength: 200, size: "max" }), (bits) => {
    const ackSet = createAckSet(bits.length, (index) => bits[index]);
    expect([...bits, false].map((_, index) => isUnacked(ackSet, index))).toEqual([...bits, false]);
  });
  fc.assert(property);
});
