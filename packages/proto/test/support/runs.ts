const factor = Number(process.env.FUZZ_FACTOR ?? 1);

/** Options for `fc.assert`. Runs repeat exactly unless `FUZZ_SEED` is set; `FUZZ_FACTOR` multiplies their number. */
export const runs = (count: number) => ({ numRuns: count * factor, seed: Number(process.env.FUZZ_SEED ?? 1) });
