import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LinkedList } from "../src/consumer/run/linked-list.ts";

test("a linked list holds what a Set would, in the same order", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(5)), { maxLength: 60, size: "max" }), (steps) => {
      const items = Array.from({ length: 6 }, (_, name) => ({ name, older: undefined, newer: undefined }));
      const [list, model] = [new LinkedList(), new Set()];
      for (const [isAdding, name] of steps) {
        if (!isAdding) expect(list.delete(items[name])).toBe(model.delete(name));
        else if (!model.has(name)) {
          list.add(items[name]);
          model.add(name);
        }
        expect(list.toArray().map((item) => item.name)).toEqual([...model]);
        expect(list.size).toBe(model.size);
      }
    }),
    SEEDED,
  );
});
