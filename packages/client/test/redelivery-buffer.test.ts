import { SEEDED } from "@pulsekit/fake-clock";
import { createMessageId } from "@pulsekit/messageid";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RedeliveryBudget, RedeliveryBuffer } from "../src/consumer/acks/redelivery-buffer.ts";
import { RawEntry } from "../src/receiving/raw-entry.ts";

const at = (entryId) => createMessageId({ ledgerId: 1n, entryId: BigInt(entryId) });
const entry = (entryId, size, slabSize = size) =>
  new RawEntry(at(entryId), Buffer.alloc(slabSize, entryId).subarray(0, size), 0);
const entryIds = (buffer) => buffer.unacked().map(({ id }) => Number(id.entryId));

test("it gives what is unacked in the order of the log, and once, also after the broker has rewound", () => {
  const buffer = new RedeliveryBuffer(new RedeliveryBudget(1e6), () => {});
  for (const entryId of [0, 1, 2, 3, 4, 2, 3, 4, 5, 6]) buffer.add(entry(entryId, 10));
  buffer.releaseThrough(at(0));
  buffer.release({ ...at(5), chunkMessageIds: [at(3), at(5)] });
  expect(entryIds(buffer)).toEqual([1, 2, 4, 6]);
});

test("acks in any order leave exactly the unacked entries", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(49), { size: "max", maxLength: 100 }), (acks) => {
      const buffer = new RedeliveryBuffer(new RedeliveryBudget(1e6), () => {});
      const all = Array.from({ length: 50 }, (_, entryId) => entryId);
      for (const entryId of all) buffer.add(entry(entryId, 10));
      for (const entryId of acks) buffer.release(at(entryId));
      expect(entryIds(buffer)).toEqual(all.filter((entryId) => !acks.includes(entryId)));
    }),
    SEEDED,
  );
});

test("entries that would each hold a large slab are copied out, and so stay within the budget", () => {
  const buffer = new RedeliveryBuffer(new RedeliveryBudget(1e6), () => {});
  for (let entryId = 0; entryId < 100; entryId++) buffer.add(entry(entryId, 10, 200_000));
  const kept = buffer.unacked();
  expect(kept.map(({ bytes }) => bytes)).toEqual(kept.map((_, entryId) => Buffer.alloc(10, entryId)));
  expect(kept).toHaveLength(100);
  expect(kept.reduce((sum, { bytes }) => sum + bytes.buffer.byteLength, 0)).toBeLessThan(1e6);
});

test("over the budget, only the partition that holds most gives up", () => {
  const budget = new RedeliveryBudget(1e6);
  const [hoarding, modest] = [new RedeliveryBuffer(budget, () => {}), new RedeliveryBuffer(budget, () => {})];
  for (let entryId = 0; entryId < 9; entryId++) hoarding.add(entry(entryId, 100_000));
  modest.add(entry(0, 100_000));
  expect(hoarding.isComplete).toBe(false);
  expect(entryIds(hoarding)).toEqual([]);
  expect(modest.isComplete).toBe(true);
  expect(entryIds(modest)).toEqual([0]);
});

test("a cumulative ack that has only been noted is applied before a buffer is judged", () => {
  let acked = -1;
  const buffer = new RedeliveryBuffer(new RedeliveryBudget(1e6), () => buffer.releaseThrough(at(acked)));
  for (let entryId = 0; entryId < 100; acked = entryId++) buffer.add(entry(entryId, 100_000));
  expect(buffer.isComplete).toBe(true);
});
