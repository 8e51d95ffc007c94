import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "#harness";
import { programs, recordedOutputOf, runProgram } from "./run-program.ts";

// interop/compat checks the recordings against pulsar-client itself.
for (const program of programs) {
  test(`${program}.cjs prints what it does with pulsar-client, and exits`, async ({ broker, signal }) => {
    expect(await runProgram(program, broker, signal)).toBe(readFileSync(recordedOutputOf(program), "utf8"));
  });
}
