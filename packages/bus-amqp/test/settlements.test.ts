import fc from "fast-check";
import { expect, test } from "vitest";
import { Settlements } from "../src/settlements.ts";

test("joined acks settle exactly the confirmed deliveries, each once, in any order of completion", () => {
  const step = fc.tuple(fc.constantFrom("receive", "receive", "confirm", "confirm", "reject", "flush"), fc.nat());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      const atBroker = new Set();
      const unknownTags = [];
      const settle = ({ fields: { deliveryTag } }, allUpTo) => {
        if (!atBroker.delete(deliveryTag)) unknownTags.push(deliveryTag);
        if (allUpTo) for (const tag of atBroker) if (tag < deliveryTag) atBroker.delete(tag);
      };
      const settlements = new Settlements({ ack: settle, reject: (message) => settle(message, false) }, () => {});
      const running = [];
      let lastTag = 0;
      for (const [action, choice] of [...steps, ["flush", 0]]) {
        if (action === "receive") {
          running.push({ fields: { deliveryTag: ++lastTag } });
          atBroker.add(lastTag);
          settlements.received(running.at(-1));
        } else if (action === "flush") {
          settlements.flush();
          expect([[...atBroker], unknownTags]).toEqual([running.map(({ fields }) => fields.deliveryTag), []]);
        } else if (running.length > 0) settlements[action](running.splice(choice % running.length, 1)[0], false);
      }
    }),
    { seed: 13, numRuns: 300 },
  );
});
