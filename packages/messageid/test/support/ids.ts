import fc from "fast-check";
import { expect } from "vitest";

/** Runs repeat exactly unless `FUZZ_SEED` is set; `FUZZ_FACTOR` multiplies their number. */
fc.configureGlobal({ numRuns: 500 * Number(process.env.FUZZ_FACTOR ?? 1), seed: Number(process.env.FUZZ_SEED ?? 1) });

export const INVALID = expect.objectContaining({ name: "TypeError", code: "INVALID_MESSAGE_ID" });

// Small values make equal ids, and so ties, likely.
const int64 = fc.oneof(fc.bigInt(-1n, 2n), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n));
const index = fc.oneof(fc.integer({ min: -1, max: 1 }), fc.nat(2 ** 31 - 2));

export const positions = fc.record(
  { ledgerId: int64, entryId: int64, partition: index, batchIndex: index },
  { requiredKeys: ["ledgerId", "entryId"] },
);

const extras = fc.record(
  {
    batchSize: fc.constant(2 ** 31 - 1),
    ackSet: fc.array(int64),
    firstChunkMessageId: positions,
    chunkMessageIds: fc.array(positions),
    topic: fc.string({ unit: fc.oneof(fc.constant("\ufeff"), fc.string({ unit: "binary", maxLength: 1 })) }),
    duplicate: fc.boolean(),
  },
  { requiredKeys: [] },
);

export const ids = fc.tuple(positions, extras).map(([position, rest]) => ({ ...position, ...rest }));
