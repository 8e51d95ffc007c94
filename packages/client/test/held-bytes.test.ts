import { expect, test } from "vitest";
import { SlabUse } from "../src/receiving/held-bytes.ts";

const ENTRY_BYTES = 1000;
const connection = {};

/** Offers every `step`th entry of a new slab, and counts those that are kept as views of it. */
function viewsKept(slabs: SlabUse, step: number): number {
  const slab = Buffer.allocUnsafeSlow(256 * ENTRY_BYTES);
  let views = 0;
  for (let offset = 0; offset < slab.length; offset += step * ENTRY_BYTES)
    if (slabs.keep(slab.subarray(offset, offset + ENTRY_BYTES), connection).buffer === slab.buffer) views++;
  return views;
}

test("a consumer that filled the last slab copies nothing out of the next", () => {
  const slabs = new SlabUse();
  expect(viewsKept(slabs, 1)).toBeLessThan(256);
  expect(viewsKept(slabs, 1)).toBe(256);
});

test("a consumer whose share has become small holds one more slab at most", () => {
  const slabs = new SlabUse();
  viewsKept(slabs, 1);
  viewsKept(slabs, 10);
  expect([viewsKept(slabs, 10), viewsKept(slabs, 10)]).toEqual([0, 0]);
});
