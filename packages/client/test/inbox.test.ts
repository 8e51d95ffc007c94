import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { Inbox, isWithdrawn } from "../src/receiving/inbox.ts";
import { PartitionQueue } from "../src/receiving/partition-queue.ts";

function setUp(options) {
  const clock = fakeClock();
  const inbox = new Inbox(
    clock,
    4,
    () => {},
    () => {},
  );
  return { clock, inbox, a: new PartitionQueue(inbox, options), b: new PartitionQueue(inbox) };
}

test("a withdrawal takes back one partition's messages, claimed ones too, and frees their room", () => {
  const { inbox, a, b } = setUp();
  a.add(["a1", "a2"], 100);
  b.add(["b1"], 100);
  const [claim, stillWanted] = [inbox.claim(), a.reserve(3, 100)];
  expect(a.bytes).toBe(500);
  a.withdraw();
  expect(isWithdrawn(claim)).toBe(true);
  expect(stillWanted()).toBe(false);
  expect(a).toMatchObject({ counted: 0, bytes: 0 });
  expect([inbox.take(), inbox.take()]).toEqual(["b1", undefined]);
});

test("receivers are served in order, and one that aborts takes nothing", async () => {
  const { inbox, a } = setUp();
  const stop = new AbortController();
  const waits = [inbox.receive(stop.signal).catch(() => "aborted"), inbox.receive(), inbox.receive()];
  stop.abort();
  a.add(["first", "second"], 1);
  expect(await Promise.all(waits)).toEqual(["aborted", "first", "second"]);
});

test("the end rejects every wait, now and later", async () => {
  const { inbox } = setUp();
  const waits = [inbox.receive(), inbox.arrival()];
  inbox.end(new Error("closed"));
  for (const wait of [...waits, inbox.receive()]) await expect(wait).rejects.toThrow("closed");
});

test("those that wait for room get it in turn, once the inbox is half empty", async () => {
  const { clock, inbox, a } = setUp();
  const refilled = [];
  a.add([1, 2, 3, 4], 1);
  for (const name of ["first", "second"]) inbox.whenRoom(() => refilled.push(name) && a.add([5, 6], 1));
  inbox.take();
  await clock.advanceAsync(0);
  expect(refilled).toEqual([]);
  inbox.take();
  expect(refilled, "from within a take").toEqual([]);
  await clock.advanceAsync(0);
  expect(refilled).toEqual(["first"]);
});

test.for([
  { readPastBusyKeys: Number.POSITIVE_INFINITY, waiting: 1, afterFreeKey: 1 },
  { readPastBusyKeys: 1, waiting: 2, afterFreeKey: 1 },
  { readPastBusyKeys: 0, waiting: 3, afterFreeKey: 1 },
  { readPastBusyKeys: undefined, waiting: 3, afterFreeKey: 3 },
])(
  "with readPastBusyKeys $readPastBusyKeys, $waiting of three messages count while two wait for their key",
  (given) => {
    const { a } = setUp(given);
    a.add([1, 2, 3], 10);
    a.startedWaiting();
    a.startedWaiting();
    expect(a).toMatchObject({ counted: given.waiting, bytes: 30, waitingForKey: 2 });
    a.foundFreeKey();
    expect(a).toMatchObject({ counted: given.afterFreeKey, bytes: 30 });
  },
);
