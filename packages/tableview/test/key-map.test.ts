import fc from "fast-check";
import { expect, test } from "vitest";
import { KeyMap } from "../src/key-map.ts";

const pair = (key, value) => [key, value];

test("behaves as a Map does, also for iterators that are paused while it changes", () => {
  const step = fc.tuple(fc.constantFrom("set", "set", "delete", "delete", "next", "iterate"), fc.nat(400), fc.nat(300));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
      const [ours, model] = [new KeyMap(), new Map()];
      const iterators = [];
      for (const [action, first, count] of steps) {
        const keys = Array.from({ length: count }, (_, i) => (first + i === 0 ? "" : `é${first + i}`));
        if (action === "iterate") iterators.push([ours.iterate(pair), model.entries()]);
        else if (action !== "next") for (const key of keys) for (const map of [ours, model]) map[action](key, first);
        for (const both of iterators) {
          const [got, expected] = both.map((one) =>
            JSON.stringify(Array.from({ length: 1 + (count % 30) }, () => one.next().value)),
          );
          expect(got).toBe(expected);
        }
        expect([ours.size, keys.filter((key) => ours.has(key) !== model.has(key))]).toEqual([model.size, []]);
        expect([...model].filter(([key, value]) => ours.get(key) !== value)).toEqual([]);
      }
      expect(JSON.stringify([...ours.iterate(pair)])).toBe(JSON.stringify([...model]));
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("keeps apart 300,000 keys, among which some share a hash, and finds those that outlive most others", () => {
  const map = new KeyMap();
  const numbers = Array.from({ length: 300_000 }, (_, i) => i);
  const keyOf = (i) => `${Math.imul(i, 0x2545f491)}`;
  for (const i of numbers) map.set(keyOf(i), i);
  expect(map.size).toBe(300_000);
  for (const i of numbers) if (i % 10 > 0) map.delete(keyOf(i));
  expect(numbers.filter((i) => map.get(keyOf(i)) !== (i % 10 > 0 ? undefined : i))).toEqual([]);
  expect([...map.iterate((_, value) => value)]).toEqual(numbers.filter((i) => i % 10 === 0));
});

test("has no key that is not a string", () => {
  const map = new KeyMap();
  map.set("1", "one");
  expect([map.get(1), map.has(undefined), map.get(null)]).toEqual([undefined, false, undefined]);
});
