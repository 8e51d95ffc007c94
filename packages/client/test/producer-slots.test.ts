import { expect, test } from "vitest";
import { ProducerSlots, SHARED_SLOT } from "../src/connection/producer-slots.ts";

test("each topic has a slot to itself while there are enough, and the shared one is taken last", () => {
  const slots = new ProducerSlots(3);
  expect(["a", "b", "a", "c", "d"].map((topic) => slots.claim(topic).slot)).toEqual([2, 1, 2, SHARED_SLOT, 2]);
});

test("a slot is free again only when the last producer of its topic has closed", () => {
  const slots = new ProducerSlots(3);
  const [first, second] = [slots.claim("a"), slots.claim("a")];
  first.release();
  expect(slots.claim("b").slot).not.toBe(first.slot);
  second.release();
  expect(slots.claim("c").slot).toBe(first.slot);
});
