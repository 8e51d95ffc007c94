import { startBroker } from "@pulsekit/broker";
import { expect, test } from "vitest";
import { runChaos } from "../src/chaos/run.ts";
import { hideRows, plant } from "./plant.ts";

async function violationsWith(options) {
  const broker = await startBroker();
  try {
    const report = await runChaos({ brokers: [broker], seed: 1, faults: [], messages: 3000, rate: 1000, ...options });
    return report.violations;
  } finally {
    await broker.close();
  }
}

test.concurrent("a run with nothing planted has no violation", async () => {
  expect(await violationsWith({ faults: ["cut between sent chunks", "cut between delivered chunks"] })).toEqual({});
});

test.concurrent("an entry dropped on the wire is a loss, and leaves a backlog", async () => {
  const violations = await violationsWith({ tamper: (network) => plant(network, "loss"), patienceMs: 2000 });
  expect(violations.lost?.examples[0]).toMatch(/^exclusive-small never got/);
  expect(violations.backlog?.examples).toContainEqual(expect.stringMatching(/^exclusive-small of /));
});

test.concurrent("rows hidden on the wire make the compacted reads and the sums wrong", async () => {
  const violations = await violationsWith({ tamper: hideRows });
  for (const kind of ["compacted read", "compacted sum", "view", "stored view"])
    expect(violations[kind]?.examples[0], kind).toMatch(/ was confirmed before it$/);
  // The first sum can begin before the hidden rows are sent, and is then right. The one at the end cannot be.
  // Where a send during the query makes up for the hidden row in the count, the sum gives it away.
  expect(violations.sum?.examples[0]).toMatch(/SQL sum (\d+|at the end) (counted|summed) /);
});

test.concurrent("an entry overtaken on the wire is a reordering, and no loss", async () => {
  const violations = await violationsWith({ tamper: (network) => plant(network, "reordering") });
  expect(Object.keys(violations)).toEqual(["reordered"]);
  expect(violations.reordered?.examples[0]).toMatch(/^exclusive-small got/);
});
