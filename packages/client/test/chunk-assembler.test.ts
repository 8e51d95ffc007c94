import { createMessageId } from "@pulsekit/messageid";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ChunkAssembler } from "../src/consumer/chunk-assembler.ts";
import { splitIntoChunks } from "../src/producer/chunker.ts";
import { fakeClock, SEEDED } from "./fake-clock.ts";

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
          expired: () => expect.unreachable(),
        };
        const assembler = new ChunkAssembler(
          { chunks: { ...bounds, maxAgeMs: 20, discardAfterMs: 1e6 }, maxMessageBytes: 100 },
          true,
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
  const assembler = new ChunkAssembler(settings, true, fakeClock(), {});
  const results = chunks.map((fields, index) =>
    assembler.add(
      createMessageId({ ledgerId: 1n, entryId: BigInt(index) }),
      { chunkUuid: "u", chunkIndex: 0, chunkCount: 2, chunkedSize: 8, ...fields },
      Buffer.alloc(4),
    ),
  );
  expect(results.at(-1).kind).toBe(kind);
});
