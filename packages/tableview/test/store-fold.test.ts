import { FakeStore, FakeTopic } from "@pulsekit/fake-topic";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createTableView } from "../src/index.ts";
import { text } from "./views.ts";

const VALUES = ["1", "2", "3"];
const partition = fc.nat(1);
const change = fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.constantFrom(...VALUES, null, null));
const logStep = fc.oneof(
  { weight: 5, arbitrary: fc.record({ on: partition, write: fc.array(change, { minLength: 1, maxLength: 3 }) }) },
  {
    weight: 4,
    arbitrary: fc.record({
      on: partition,
      does: fc.constantFrom("compact", "compact", "roll", "roll", "trimCompacted", "all"),
    }),
  },
);
const logSteps = fc.array(logStep, { maxLength: 5, size: "max" });
/** One life of the process: what happens before it, between its fetches and once it is open, and what its kill loses. */
const lifetime = fc.record({
  before: logSteps,
  during: fc.array(fc.tuple(fc.nat(12), logStep), { maxLength: 3 }),
  open: logSteps,
  lostBatches: fc.nat(6),
});

/** After whatever has happened, one undisturbed start must be right. */
const QUIET = { before: [], during: [], open: [], lostBatches: 0 };

const put = (map, key, value) => (value === null ? map.delete(key) : map.set(key, value));

test("a stored view equals the fold of the log over kills, compactions and trims, or has said that it may not", async () => {
  const seen = { resumed: 0, rebuilt: 0, warned: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(lifetime, { minLength: 2, maxLength: 5 }), async (lives) => {
      const topic = new FakeTopic(2);
      const fold = new Map();
      let hasTrimmed = false;
      const perform = ({ on, write, does }) => {
        const log = topic.partition(on);
        if (write) {
          const writes = write.map(([key, value]) => [key + on, value]);
          log.write(...writes);
          for (const [key, value] of writes) put(fold, key, value);
        } else for (const action of does === "all" ? ["roll", "compact", "trimCompacted"] : [does]) log[action]();
        hasTrimmed ||= log.lastTrimmed !== undefined;
      };
      let store = new FakeStore();
      for (const life of [...lives, QUIET]) {
        const { before, during, open, lostBatches } = life;
        before.forEach(perform);
        let fetches = 0;
        topic.beforeFetch = () => {
          fetches++;
          for (const [at, step] of during) if (at === fetches) perform(step);
        };
        const [heard, codes] = [new Map(), []];
        const hadRows = Object.keys(store.toJSON()).length > 1;
        await using view = await createTableView(topic, {
          topic: topic.name,
          schema: text,
          store,
          version: "1",
          indexes: { value: (row) => row },
          messageListeners: [
            (key, row, { previous }) => {
              if (heard.get(key) !== previous) codes.push("wrong previous");
              put(heard, key, row);
            },
          ],
          onError: ({ code }) => codes.push(code),
        });
        topic.beforeFetch = () => {};
        open.forEach(perform);
        await view.refresh();

        const rows = new Map(view);
        expect(codes.filter((code) => !hasTrimmed || !["STORE_REBUILT", "TOPIC_TRIMMED"].includes(code))).toEqual([]);
        expect([heard, new Map(VALUES.flatMap((value) => view.find("value", value))), view.size]).toEqual([
          rows,
          rows,
          rows.size,
        ]);
        if (codes.includes("TOPIC_TRIMMED") && life !== QUIET) seen.warned++;
        else expect(rows).toEqual(fold);
        if (hadRows) seen[codes.includes("STORE_REBUILT") ? "rebuilt" : "resumed"]++;
        store = store.copy(Math.max(0, store.batches.written - lostBatches));
      }
    }),
    { seed: 22, numRuns: 300 },
  );
  expect(seen.resumed).toBeGreaterThan(seen.rebuilt);
  expect(Math.min(seen.rebuilt, seen.warned)).toBeGreaterThan(20);
});
