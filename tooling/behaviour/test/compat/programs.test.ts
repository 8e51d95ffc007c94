import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "#harness";
import { DEPARTURES, like, outcomesOf } from "./departures.ts";
import { programs, recordedOutputOf, runFixture, runProgram } from "./run-program.ts";

// interop/compat checks the recordings against pulsar-client itself.
for (const program of programs) {
  test(`${program}.cjs prints what it does with pulsar-client, and exits`, async ({ broker, signal }) => {
    expect(await runProgram(program, broker, signal)).toBe(readFileSync(recordedOutputOf(program), "utf8"));
  });
}

test("where pulsar-client loses data, leaks or crashes, we do as the manual says", async ({ broker, signal }) => {
  const expected = Object.entries(DEPARTURES).map(([label, [, ours]]) => [label, like(ours)]);
  expect(outcomesOf(await runFixture("departures", broker, { signal }))).toEqual(Object.fromEntries(expected));
});
