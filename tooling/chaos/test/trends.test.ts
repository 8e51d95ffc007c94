import { expect, test } from "vitest";
import { MIB, trends } from "../src/soak/memory.ts";

const rising = (sampleAt) =>
  trends(Array.from({ length: 40 }, (_, index) => ({ heap: 9 * MIB, buffers: MIB, handles: 5, ...sampleAt(index) })))
    .filter(({ level }) => !level)
    .map(({ measure }) => measure);

test("warming up and a single spike count as level", () => {
  expect(rising((index) => ({ heap: Math.min(index, 9) * MIB, handles: index === 35 ? 90 : 5 }))).toEqual([]);
});

test("a steady rise in any measure does not", () => {
  expect(rising((index) => ({ heap: index * 0.1 * MIB }))).toEqual(["heap"]);
  expect(rising((index) => ({ buffers: index * 0.1 * MIB }))).toEqual(["buffers"]);
  expect(rising((index) => ({ handles: index }))).toEqual(["handles"]);
});
