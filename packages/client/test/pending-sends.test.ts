import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { PendingSend, PendingSends } from "../src/producer/pending-sends.ts";

function pendingWith(...sequenceIds) {
  const [clock, events] = [fakeClock(), []];
  const pending = new PendingSends(clock, 100, {
    answered: (send) => events.push(send.positions.flatMap((position) => position?.entryId ?? [])),
    timedOut: () => events.push("timeout"),
  });
  const add = (ids) =>
    pending.add(
      Object.assign(
        new PendingSend(
          [],
          ids.map((sequenceId) => ({ sequenceId, highestSequenceId: sequenceId })),
          false,
        ),
        { written: true },
      ),
    );
  for (const ids of sequenceIds) add(ids);
  return { clock, events, pending, add };
}

const at = (entryId) => ({ ledgerId: 1, entryId });

test("a duplicate's receipt may overtake, and sends still settle in order", () => {
  const { events, pending } = pendingWith([5], [3], [6]);
  expect([pending.receipt(3, undefined), events]).toEqual([true, []]);
  expect([pending.receipt(5, at(0)), pending.receipt(6, at(1)), pending.receipt(2, at(9))]).toEqual([true, true, true]);
  expect(events).toEqual([[0], [], [1]]);
});

test("a send that was passed over is resent, but not as one that may have been stored", () => {
  const { pending } = pendingWith([0], [1], [2]);
  expect(pending.receipt(1, at(0))).toBe(false);
  expect(pending.restart().map(({ entries, resent }) => [entries[0].sequenceId, resent])).toEqual([
    [0, false],
    [2, true],
  ]);
});

test("a chunk keeps its position when its resend is a duplicate", () => {
  const { events, pending } = pendingWith([0, 1, 2]);
  pending.receipt(0, at(7));
  pending.restart();
  for (const [sequenceId, position] of [
    [0, undefined],
    [1, at(8)],
    [2, at(9)],
  ])
    pending.receipt(sequenceId, position);
  expect(events).toEqual([[7, 8, 9]]);
});

test("the timeout counts from the oldest send that is still pending", () => {
  const { clock, events, pending, add } = pendingWith([0]);
  clock.advance(60);
  add([1]);
  pending.receipt(0, at(0));
  clock.advance(99);
  expect(events).toEqual([[0]]);
  clock.advance(1);
  expect(events).toEqual([[0], "timeout"]);
});
