import { readFileSync } from "node:fs";
import { installNodePeer } from "@pulsekit/testbed";
import { beforeAll, expect } from "vitest";
import { onBothBrokers } from "#harness";
import { programs, recordedOutputOf, runProgram } from "../../test/compat/run-program.ts";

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
