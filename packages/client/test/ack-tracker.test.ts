import { SEEDED } from "@pulsekit/fake-clock";
import { batchMemberId, createMessageId, isUnacked } from "@pulsekit/messageid";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AckTracker } from "../src/consumer/acks/ack-tracker.ts";

const entryId = (index) => createMessageId({ ledgerId: 5n, entryId: BigInt(index) });
const action = fc.record({
  kind: fc.constantFrom("ack", "ack", "ack", "cumulative", "drain", "redeliver"),
  entry: fc.nat(),
  member: fc.nat(),
});

/** Applies acks as Pulsar does to `open`, which holds each entry's unacked members. */
function applyAcks(open, commands, batchIndexAcks) {
  for (const { kind, positions } of commands) {
    for (const { entryId: entry, ackSet } of positions) {
      if (kind === "Cumulative") for (const earlier of open.slice(0, Math.max(0, Number(entry)))) earlier.clear();
      const members = open[entry] ?? new Set();
      if (!ackSet?.length) members.clear();
      else if (batchIndexAcks) for (const index of members) if (!isUnacked(ackSet, index)) members.delete(index);
    }
  }
}

test("the broker hears of exactly what was acked, with batch-index acks or without", () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(1, 2, 3, 65), { minLength: 1, maxLength: 5 }),
      fc.array(action, { maxLength: 40 }),
      fc.boolean(),
      (sizes, actions, batchIndexAcks) => {
        const tracker = new AckTracker();
        const members = () => sizes.map((size) => new Set(Array(size).keys()));
        const [atBroker, unacked] = [members(), members()];
        const idOf = (entry, member) =>
          sizes[entry] === 1 ? entryId(entry) : batchMemberId(entryId(entry), member, sizes[entry]);
        const drain = () => {
          applyAcks(atBroker, tracker.drain(undefined), batchIndexAcks);
          for (const [entry, open] of unacked.entries()) {
            expect([...atBroker[entry]]).toEqual(
              batchIndexAcks || open.size === 0 ? [...open] : [...Array(sizes[entry]).keys()],
            );
          }
        };
        for (const [entry, size] of sizes.entries())
          expect(tracker.delivered(entryId(entry), size, 0, "rewound")).toBeUndefined();
        for (const { kind, ...picked } of actions) {
          const entry = picked.entry % sizes.length;
          const member = picked.member % sizes[entry];
          if (kind === "drain") drain();
          else if (kind === "ack") {
            tracker.ack(idOf(entry, member));
            unacked[entry].delete(member);
          } else if (kind === "cumulative") {
            tracker.ackCumulative(idOf(entry, member));
            for (const earlier of unacked.slice(0, entry)) earlier.clear();
            for (const index of Array(member + 1).keys()) unacked[entry].delete(index);
          } else if (atBroker[entry].size > 0) {
            const counts = tracker.delivered(entryId(entry), sizes[entry], 0, "rewound");
            expect([...counts.keys()].filter((index) => counts[index] >= 0)).toEqual([...unacked[entry]]);
          }
        }
        drain();
      },
    ),
    SEEDED,
  );
});

test("the chunks of a message are never split over two commands", () => {
  const tracker = new AckTracker();
  for (const start of [0, 700, 1400]) {
    const chunkMessageIds = Array.from({ length: 700 }, (_, index) => entryId(start + index));
    tracker.ack({ ...chunkMessageIds.at(-1), firstChunkMessageId: chunkMessageIds[0], chunkMessageIds });
  }
  expect(tracker.drain(undefined).map(({ positions }) => positions.length)).toEqual([1400, 700]);
});

test("an id that names only its first and last chunk waits for the delivery", () => {
  const tracker = new AckTracker();
  const chunkMessageIds = [0, 2, 4].map(entryId);
  const fromText = { ...entryId(4), firstChunkMessageId: entryId(0) };
  expect([tracker.ack(fromText), tracker.defer(fromText), tracker.drain(undefined)]).toEqual([undefined, true, []]);
  expect(tracker.delivered(createMessageId({ ...fromText, chunkMessageIds }), 1, 0, "rewound")).toEqual([-1]);
  expect(tracker.drain(undefined)[0].positions.map((position) => position.entryId)).toEqual([0n, 2n, 4n]);
});
