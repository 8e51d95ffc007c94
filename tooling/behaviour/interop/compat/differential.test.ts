import { readFileSync } from "node:fs";
import { installNodePeer } from "@pulsekit/testbed";
import { beforeAll, expect } from "vitest";
import { onBothBrokers, testOn } from "#harness";
import { DEPARTURES, like, outcomesOf } from "../../test/compat/departures.ts";
import { programs, recordedOutputOf, runFixture, runProgram } from "../../test/compat/run-program.ts";

let nodeModules = "";

beforeAll(async () => {
  ({ nodeModules } = await installNodePeer());
}, 900_000);

onBothBrokers((test) => {
  for (const program of programs) {
    test(`${program}.cjs prints the same with both packages`, async ({ broker, signal }) => {
      const [official, ours] = await Promise.all([
        runProgram(program, broker, signal, nodeModules),
        runProgram(program, broker, signal),
      ]);
      expect(ours).toBe(official);
      expect(readFileSync(recordedOutputOf(program), "utf8")).toBe(official);
    });
  }
});

// Each has a process of its own, as some crash it.
for (const [label, [expected]] of Object.entries(DEPARTURES)) {
  testOn("embedded")(`pulsar-client still differs on ${label}`, async ({ broker, signal }) => {
    const outcome = await runFixture("departures", broker, { signal, nodeModules, args: [label] }).then(
      (output) => outcomesOf(output)[label],
      String,
    );
    expect(outcome).toEqual(like(expected));
  });
}
