import { fakeClock, SEEDED } from "@pulsekit/fake-clock";
import { createMessageId } from "@pulsekit/messageid";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoChunks } from "../src/producer/chunker.ts";
import { ChunkAssembler } from "../src/receiving/chunk-assembler.ts";
import { StalledChunks } from "../src/workarounds/stalled-chunks.ts";

const message = fc.record({
  value: fc.uint8Array({ minLength: 11, maxLength: 60 }),
  cutAfter: fc.array(fc.nat(5), { maxLength: 2 }),
});
const limits = fc.record({ maxMessages: fc.integer({ min: 1, max: 4 }), maxBytes: fc.integer({ min: 1, max: 200 }) });

/** Each message's producer is cut off some times, and starts again from chunk 0. */
function writesOf({ value, cutAfter }, index) {
  const chunks = splitIntoChunks(
    { producerName: `p${index}`, sequenceId: 0, publishTime: 0 },
    Buffer.from(value),
    1000,
    10,
  );
  return [...cutAfter.flatMap((count) => chunks.slice(0, Math.min(count, chunks.length - 1))), ...chunks];
}

test("interleaved and resent chunks make each message once, and every position is accounted for", () => {
  fc.assert(
    fc.property(
      fc.array(message, { minLength: 1, maxLength: 6 }),
      fc.infiniteStream(fc.nat()),
      limits,
      (messages, choices, bounds) => {
        const clock = fakeClock();
        const settled = [];
        const reports = {
          superseded: ({ ids }) => settled.push(...ids),
          evicted: () => {},
          isStarved: () => false,
          expired: () => expect.unreachable(),
        };
        const assembler = new ChunkAssembler(
          { chunks: { ...bounds, maxAgeMs: 20, discardAfterMs: 1e6 }, maxMessageBytes: 100 },
          clock,
          reports,
        );
        const producers = messages.map(writesOf);
        const log = [];
        const results = [];
        const feed = (id) => assembler.add(id, log[id.entryId].metadata, log[id.entryId].payload);
        for (let open = producers; open.length > 0; open = open.filter((writes) => writes.length > 0)) {
          const entryId = BigInt(log.push(open[choices.next().value % open.length].shift()) - 1);
          const result = feed(createMessageId({ ledgerId: 1n, entryId }));
          if (result.kind !== "pending") results.push(result);
          clock.advance(choices.next().value % 8);
        }

        // One that was evicted is whole when it comes again by itself.
        const whole = results.map((result) => (result.kind === "evicted" ? result.ids.map(feed).at(-1) : result));
        expect(whole.map(({ payload }) => payload.toString("hex")).sort()).toEqual(
          messages.map(({ value }) => Buffer.from(value).toString("hex")).sort(),
        );
        const positions = [...settled, ...whole.flatMap(({ ids }) => ids)].map(({ entryId }) => Number(entryId));
        expect(positions.sort((a, b) => a - b)).toEqual([...log.keys()]);
        expect([assembler.busy, assembler.earliest]).toEqual([false, undefined]);
      },
    ),
    SEEDED,
  );
});

test.for([
  ["corrupt", [{ chunkIndex: 2 }]],
  ["corrupt", [{ chunkCount: 2 ** 30 }]],
  ["corrupt", [{ chunkedSize: 3 }, { chunkedSize: 3, chunkIndex: 1 }]],
  ["corrupt", [{ chunkedSize: 9 }, { chunkedSize: 9, chunkIndex: 1 }]],
  ["oversized", [{ chunkedSize: 2 ** 30 }, { chunkedSize: 2 ** 30, chunkIndex: 1 }]],
  ["incomplete", [{ chunkIndex: 1 }]],
])("it is %s with the chunks %j", ([kind, chunks]) => {
  const settings = { chunks: { maxMessages: 9, maxBytes: 99, maxAgeMs: 9, discardAfterMs: 9 }, maxMessageBytes: 100 };
  const assembler = new ChunkAssembler(settings, fakeClock(), {});
  const results = chunks.map((fields, index) =>
    assembler.add(
      createMessageId({ ledgerId: 1n, entryId: BigInt(index) }),
      { chunkUuid: "u", chunkIndex: 0, chunkCount: 2, chunkedSize: 8, ...fields },
      Buffer.alloc(4),
    ),
  );
  expect(results.at(-1).kind).toBe(kind);
});

/** A key-shared consumer's assembler for one message of three chunks, which return whenever it gives them back. */
function keyShared({ returning = true } = {}) {
  const clock = fakeClock();
  const settings = { chunks: { maxMessages: 9, maxBytes: 99, maxAgeMs: 10, discardAfterMs: 100 }, maxMessageBytes: 99 };
  const [givenBackAt, expiredAt] = [[], []];
  const deliver = (chunkIndex) =>
    assembler.add(
      createMessageId({ ledgerId: 1n, entryId: BigInt(chunkIndex) }),
      { chunkUuid: "u", chunkIndex, chunkCount: 3, chunkedSize: 3 },
      Buffer.from(String(chunkIndex)),
    );
  const reports = {
    isStarved: () => false,
    evicted: () => expect.unreachable(),
    expired: () => expiredAt.push(clock.now()),
  };
  const assembler = new ChunkAssembler(settings, clock, reports, {
    ordered: true,
    stalled: new StalledChunks(10),
    giveBack({ ids }) {
      givenBackAt.push(clock.now());
      if (returning) for (const { entryId } of ids) deliver(Number(entryId));
    },
  });
  return { clock, deliver, givenBackAt, expiredAt };
}

test("on key-shared, stalled chunks go back at doubling intervals, and expire if they return after the limit", () => {
  const { clock, deliver, givenBackAt, expiredAt } = keyShared();
  deliver(0);
  clock.advance(1000);
  expect([givenBackAt, expiredAt]).toEqual([[10, 20, 40, 80, 100], [110]]);
  expect(clock.pending()).toBe(0);
});

test("on key-shared, a new chunk starts the wait afresh", () => {
  const { clock, deliver, expiredAt } = keyShared();
  deliver(0);
  clock.advance(90);
  deliver(1);
  clock.advance(1000);
  expect(expiredAt).toEqual([200]);
});

test("on key-shared, a last chunk that comes first waits for the others", () => {
  const { clock, deliver } = keyShared();
  expect(deliver(2).kind).toBe("pending");
  clock.advance(15);
  expect([deliver(0).kind, String(deliver(1).payload)]).toEqual(["pending", "012"]);
});

test("on key-shared, a last chunk that stays alone goes back once, and expires early", () => {
  const { clock, deliver, givenBackAt, expiredAt } = keyShared();
  deliver(2);
  clock.advance(1000);
  expect([givenBackAt, expiredAt]).toEqual([[10], [20]]);
});

test("on key-shared, a last chunk that overtakes those that went back gets its whole wait", () => {
  const { clock, deliver, givenBackAt, expiredAt } = keyShared({ returning: false });
  deliver(0);
  deliver(1);
  clock.advance(10);
  deliver(2);
  clock.advance(1000);
  expect([givenBackAt, expiredAt]).toEqual([[10, 20], []]);
});

test("where attaching anew can help, returning chunks cause it three times, and still expire", () => {
  const clock = fakeClock();
  const events = [];
  const settings = { chunks: { maxMessages: 9, maxBytes: 99, maxAgeMs: 10, discardAfterMs: 100 }, maxMessageBytes: 99 };
  const chunk = { chunkUuid: "u", chunkIndex: 0, chunkCount: 2, chunkedSize: 8 };
  const deliver = () => assembler.add(createMessageId({ ledgerId: 1n, entryId: 0n }), chunk, Buffer.alloc(4));
  const reports = {
    isStarved: () => false,
    evicted: () => {},
    expired: () => events.push(`expired at ${clock.now()}`),
  };
  const assembler = new ChunkAssembler(settings, clock, reports, {
    ordered: true,
    stalled: new StalledChunks(10),
    giveBack: deliver,
    rejoin() {
      events.push(`rejoined at ${clock.now()}`);
      assembler.clear();
      deliver();
    },
  });
  deliver();
  clock.advance(1000);
  expect(events).toEqual(["rejoined at 20", "rejoined at 30", "rejoined at 40", "expired at 140"]);
  expect(clock.pending()).toBe(0);
});

test("a message gets its full time again once the broker has permits for the rest", () => {
  const clock = fakeClock();
  const expiredAt = [];
  const reports = { isStarved: () => clock.now() < 29, expired: () => expiredAt.push(clock.now()) };
  const settings = { chunks: { maxMessages: 9, maxBytes: 99, maxAgeMs: 10, discardAfterMs: 10 }, maxMessageBytes: 99 };
  new ChunkAssembler(settings, clock, reports).add(
    createMessageId({ ledgerId: 1n, entryId: 0n }),
    { chunkUuid: "u", chunkIndex: 0, chunkCount: 2, chunkedSize: 2 },
    Buffer.from("a"),
  );
  clock.advance(100);
  expect(expiredAt).toEqual([40]);
});
