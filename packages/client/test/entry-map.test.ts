import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EntryMap } from "../src/consumer/acks/entry-map.ts";

// Neighbours on both sides of the largest safe integer, where a number would take two entries for one.
const part = fc.tuple(fc.constantFrom(0n, 2n ** 53n - 2n), fc.bigInt(-1n, 3n)).map(([base, step]) => base + step);
const step = fc.record({
  kind: fc.constantFrom("get", "set", "set", "delete"),
  id: fc.record({ ledgerId: fc.constantFrom(5n, 2n ** 53n + 1n), entryId: part }),
});

test("it holds what a plain map would, whichever entry was used last", () => {
  const property = fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
    const [map, model] = [new EntryMap(), new Map()];
    for (const { kind, id } of steps) {
      const name = `${id.ledgerId}:${id.entryId}`;
      if (kind === "get") expect(map.get(id)).toBe(model.get(name));
      else if (kind === "set") {
        const position = map.positionOf(id);
        expect(`${position.ledgerId}:${position.entryId}`).toBe(name);
        map.set(id, position);
        model.set(name, position);
      } else if (model.has(name)) {
        map.delete(model.get(name));
        model.delete(name);
      }
      expect(map.size).toBe(model.size);
    }
    expect(new Set(map.values())).toEqual(new Set(model.values()));
  });
  fc.assert(property, SEEDED);
});
