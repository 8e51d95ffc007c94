import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { CursorWatch } from "../src/reader/cursor-watch.ts";

const at = (text) => {
  const [ledgerId, entryId] = text.split(":").map(Number);
  return { ledgerId, entryId };
};
const show = ({ ledgerId, entryId }) => `${ledgerId}:${entryId}`;

/** A started watch, whose questions the test answers by hand. */
function watching({ after = "-1:-1", earlier, lastIdCountsMarkers = false } = {}) {
  const clock = fakeClock();
  const state = { passed: [], acks: [], verdicts: [], questions: [], hasPermits: true };
  const watch = new CursorWatch(
    clock,
    {
      after: at(after),
      lastIdCountsMarkers,
      hasPermits: () => state.hasPermits,
      positions: () => new Promise((resolve, reject) => state.questions.push({ resolve, reject })),
      ack: (position) => state.acks.push(show(position)),
    },
    {
      pass: ({ type, position }) => {
        state.passed.push(position ? show(position) : type);
        if (position) watch.decoded(position);
      },
      moved: () => state.verdicts.push("moved"),
      trimmed: () => state.verdicts.push("trimmed"),
      unchecked: () => state.verdicts.push("unchecked"),
    },
    earlier?.watch,
  );
  watch.start();
  watch.granted();
  return Object.assign(state, {
    watch,
    clock,
    deliver(...ids) {
      for (const id of ids) watch.receive({ type: "message", position: at(id) }, Buffer.alloc(0));
      clock.advance(0);
    },
    async answer(lastId, markDelete) {
      state.questions.shift().resolve({ position: at(lastId), ackedUpTo: at(markDelete) });
      await clock.advanceAsync(0);
    },
  });
}

/** A watch that has passed 5:0 and 5:1, of a log that ends at 5:9. */
async function reading(options) {
  const reader = watching(options);
  await reader.answer("5:9", "5:-1");
  reader.deliver("5:0", "5:1");
  return reader;
}

test("entries without a gap pass at once, and ask nothing", async () => {
  expect(await reading()).toMatchObject({ passed: ["5:0", "5:1"], questions: [] });
});

test("the first entry waits for the answer that says where the cursor began", async () => {
  const reader = watching();
  reader.deliver("5:0");
  expect(reader.passed).toEqual([]);
  await reader.answer("5:9", "5:-1");
  expect(reader).toMatchObject({ passed: ["5:0"], questions: [] });
});

test("one answer covers the gaps that came before the question, and no later one", async () => {
  const reader = await reading();
  reader.deliver("5:3", "5:5");
  reader.deliver("5:6", "6:0");
  expect(reader.passed).toEqual(["5:0", "5:1"]);
  await reader.answer("6:0", "5:1");
  expect(reader.passed).toEqual(["5:0", "5:1", "5:3", "5:5", "5:6"]);
  await reader.answer("6:0", "5:1");
  expect(reader).toMatchObject({ passed: expect.arrayContaining(["6:0"]), questions: [], verdicts: [] });
});

test("nothing passes a gap that the cursor has been moved over", async () => {
  const reader = await reading();
  reader.deliver("5:7");
  await reader.answer("5:9", "5:6");
  expect(reader).toMatchObject({ passed: ["5:0", "5:1"], verdicts: ["moved"] });
  expect(reader.clock.pending()).toBe(0);
});

test("silence leads to a check, but only while the broker has permits", async () => {
  const reader = await reading();
  reader.hasPermits = false;
  reader.clock.advance(60_000);
  expect(reader.questions).toEqual([]);
  reader.hasPermits = true;
  reader.watch.granted();
  reader.clock.advance(500);
  await reader.answer("5:9", "5:9");
  expect(reader.verdicts).toEqual(["moved"]);
});

test("a reader that is seen at the end stops asking", async () => {
  const reader = await reading();
  reader.clock.advance(600);
  await reader.answer("5:1", "5:1");
  expect({ acks: reader.acks, timers: reader.clock.pending() }).toEqual({ acks: ["5:1"], timers: 0 });
});

test("a cursor beyond the last id is watched, since a commit may bring messages that it has passed", async () => {
  const reader = await reading();
  reader.clock.advance(600);
  await reader.answer("5:1", "5:4");
  expect(reader.verdicts).toEqual([]);
  reader.clock.advance(10_000);
  await reader.answer("5:4", "5:5");
  expect(reader.verdicts).toEqual(["moved"]);
});

test("after a suspicion, the last entry stays unacked until the topic has long been idle", async () => {
  const earlier = await reading();
  earlier.deliver("5:3");
  await earlier.answer("5:3", "5:2");
  const reader = watching({ after: "5:1", earlier });
  await reader.answer("5:3", "5:0");
  reader.deliver("5:1", "5:3");
  await reader.answer("5:3", "5:0");
  reader.clock.advance(10_000);
  expect(reader.acks).toEqual(["5:1"]);
  reader.clock.advance(100);
  expect(reader).toMatchObject({ acks: ["5:1", "5:3"], verdicts: [] });
});

test("aborted messages at the start are passed once a new cursor has got to the same place", async () => {
  const attempt = async (earlier) => {
    const reader = watching({ earlier });
    await reader.answer("5:9", "5:-1");
    reader.deliver("5:4");
    await reader.answer("5:9", "5:3");
    return reader;
  };
  const first = await attempt();
  expect(first.verdicts).toEqual(["moved"]);
  expect(await attempt(first)).toMatchObject({ passed: ["5:4"], verdicts: [] });
});

test.for([
  { lastIdCountsMarkers: false, verdicts: ["moved"] },
  { lastIdCountsMarkers: true, verdicts: [] },
])("a cursor that is twice past the last id, when %j", async ({ lastIdCountsMarkers, verdicts }) => {
  const attempt = async (earlier) => {
    const reader = watching({ after: "5:1", earlier, lastIdCountsMarkers });
    await reader.answer("5:9", "5:9");
    return reader;
  };
  expect((await attempt(await attempt())).verdicts).toEqual(verdicts);
});

test.for([
  { what: "a trim of unread entries is reported", lastId: "5:9", markDelete: "5:9", verdicts: ["trimmed"] },
  { what: "the deletion of a ledger that was read is not", lastId: "5:1", markDelete: "6:-1", verdicts: [] },
])("$what", async ({ lastId, markDelete, verdicts }) => {
  const earlier = await reading();
  earlier.clock.advance(600);
  await earlier.answer(lastId, "5:1");
  earlier.deliver("6:0");
  await earlier.answer("6:0", markDelete);
  const reader = watching({ after: "5:1", earlier });
  await reader.answer("6:0", "6:-1");
  reader.deliver("6:0");
  expect(reader).toMatchObject({ passed: ["6:0"], verdicts });
});

test.for([
  { lastId: "5:1", passed: ["5:0", "5:1", "endOfTopic"] },
  { lastId: "5:9", passed: ["5:0", "5:1"] },
])("the end of a topic at $lastId is passed on only if it was read", async ({ lastId, passed }) => {
  const reader = await reading();
  reader.watch.receive({ type: "endOfTopic" }, Buffer.alloc(0));
  reader.clock.advance(0);
  await reader.answer(lastId, lastId);
  expect(reader.passed).toEqual(passed);
});

test("a broker that refuses the check three times is reported, and reading goes on", async () => {
  const reader = await reading();
  reader.deliver("5:3");
  for (let attempt = 0; attempt < 3; attempt++) {
    expect(reader.passed).toHaveLength(2);
    reader.questions.shift().reject(new Error("refused"));
    await reader.clock.advanceAsync(500);
  }
  expect(reader).toMatchObject({ passed: ["5:0", "5:1", "5:3"], verdicts: ["unchecked"] });
});
