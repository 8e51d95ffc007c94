import { setImmediate as turn } from "node:timers/promises";
import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { Permits } from "../src/receiving/permits.ts";
import { Rewinder } from "../src/workarounds/rewind-during-read.ts";

const at = (entryId) => ({ ledgerId: 1n, entryId: BigInt(entryId) });

/** A consumer with four permits, on a topic whose last entry is `last`. It never acks entry 0. `sent` is what it asks of the broker. */
function consumer(last, { compacted = false } = {}) {
  const clock = fakeClock();
  const [sent, questions] = [[], []];
  const permits = new Permits({ messages: () => 4, bytes: () => 1000 }, { counted: 0, bytes: 0 }, 1, (count) =>
    sent.push(`flow ${count}`),
  );
  const rewinder = new Rewinder(clock, permits, compacted, {
    unacked: () => [at(0)],
    lastEntry: () => new Promise((resolve) => questions.push(resolve)),
    request: (epoch) => sent.push(`rewind ${epoch}`),
    resume: () => permits.topUp(),
    spoiled: () => rewinder.begin(),
  });
  permits.topUp();
  sent.length = 0;
  return {
    clock,
    rewinder,
    sent,
    /** Whether the entry is dropped. */
    arrive(entryId, epoch = rewinder.epoch) {
      permits.charge(1);
      const dropped = rewinder.arrived({ ledgerId: 1, entryId }, rewinder.epochOf(epoch));
      permits.topUp();
      return dropped;
    },
    async answer() {
      for (const resolve of questions.splice(0)) resolve(at(last));
      await turn();
    },
    async wait(ms) {
      clock.advance(ms);
      await turn();
    },
  };
}

test("in a backlog, the request waits until the permits are used up, and old entries are dropped", async () => {
  const { answer, arrive, clock, rewinder, sent, wait } = consumer(99);
  expect(arrive(0)).toBe(false);
  rewinder.begin();
  await answer();
  rewinder.begin();
  expect([arrive(1), arrive(2), sent]).toEqual([true, true, []]);
  expect([arrive(3), sent]).toEqual([true, ["rewind 1"]]);
  expect(arrive(4, 0)).toBe(true);
  await answer();
  await wait(99);
  expect(sent).toEqual(["rewind 1"]);
  await wait(1);
  expect([sent, arrive(0), clock.pending()]).toEqual([["rewind 1", "flow 5"], false, 0]);
});

test("an old entry that comes after the broker has taken the request calls for another rewind", async () => {
  const { answer, arrive, rewinder, sent, wait } = consumer(99);
  rewinder.begin();
  for (const entryId of [0, 1, 2, 3]) arrive(entryId);
  await answer();
  await wait(100);
  expect([arrive(4, 0), arrive(0), arrive(5), arrive(6)]).not.toContain(false);
  await answer();
  await wait(100);
  expect([sent, arrive(0)]).toEqual([["rewind 1", "flow 4", "rewind 2", "flow 4"], false]);
});

test("a rewind that is asked for before the last one has brought anything does not delay it", async () => {
  const { answer, arrive, rewinder, sent, wait } = consumer(99);
  rewinder.begin();
  for (const entryId of [0, 1, 2, 3]) arrive(entryId);
  await answer();
  await wait(50);
  rewinder.begin();
  await wait(50);
  expect(sent).toEqual(["rewind 1", "flow 4"]);
});

test("permits follow a request at the limit, should the broker not answer", async () => {
  const { arrive, rewinder, sent, wait } = consumer(99);
  rewinder.begin();
  for (const entryId of [0, 1, 2, 3]) arrive(entryId);
  await wait(10_000);
  await wait(100);
  expect(sent).toEqual(["rewind 1", "flow 4"]);
});

test("at the topic's end it goes at once, also when only an earlier entry is still owed", async () => {
  const { answer, arrive, rewinder, sent } = consumer(2);
  for (const entryId of [0, 1, 2]) arrive(entryId);
  for (const epoch of [1, 2]) {
    rewinder.begin();
    await answer();
    expect(sent).toContain(`rewind ${epoch}`);
    arrive(0);
  }
});

test("a second rewind waits for what the first one is still to bring", async () => {
  const { answer, arrive, rewinder, sent } = consumer(1);
  arrive(0);
  rewinder.begin();
  await answer();
  arrive(1);
  arrive(0);
  rewinder.begin();
  await answer();
  expect(sent).not.toContain("rewind 2");
  arrive(1);
  expect(sent).toContain("rewind 2");
});

test("silence ends the wait only if the broker answers in the midst of it", async () => {
  const { answer, rewinder, sent, wait } = consumer(99);
  rewinder.begin();
  await answer();
  await wait(500);
  await wait(5000);
  await answer();
  expect(sent).toEqual([]);
  await wait(500);
  expect(sent).toEqual(["rewind 1"]);
});

test("the wait has a limit", async () => {
  const { rewinder, sent, wait } = consumer(99);
  rewinder.begin();
  await wait(9999);
  expect(sent).toEqual([]);
  await wait(1);
  expect(sent).toEqual(["rewind 1"]);
});

test("a compacted read, which has no epochs, lets the rest of the last write pass first", async () => {
  const { answer, arrive, rewinder, sent } = consumer(99, { compacted: true });
  rewinder.begin();
  await answer();
  expect([0, 1, 2, 3, 4].map((entryId) => arrive(entryId, -1))).not.toContain(false);
  expect(sent).toEqual([]);
  await answer();
  expect([sent[0], arrive(0, -1)]).toEqual(["rewind 1", false]);
});

test("the attachment's end also ends the wait, with no request", async () => {
  const { answer, clock, rewinder, sent } = consumer(0);
  rewinder.begin();
  rewinder.close();
  await answer();
  expect(sent).toEqual([]);
  expect(clock.pending()).toBe(0);
});

test("around a rewind that the broker makes by itself, the reading stops before it and again after it", async () => {
  const { answer, arrive, rewinder, sent } = consumer(1);
  arrive(0);
  void rewinder.quiesce().then(() => sent.push("idle"));
  await answer();
  expect(sent).toEqual([]);
  arrive(1);
  await turn();
  rewinder.begin();
  await answer();
  expect([arrive(0), sent]).toEqual([true, ["idle"]]);
  expect([arrive(1), sent]).toEqual([true, ["idle", "rewind 1"]]);
});

test("entries that the broker's own rewind brings before its answer are not awaited again", async () => {
  const { answer, arrive, rewinder, sent } = consumer(0);
  arrive(0);
  void rewinder.quiesce();
  await answer();
  expect(arrive(0)).toBe(true);
  rewinder.begin();
  await answer();
  expect(sent).toEqual(["rewind 1"]);
});
