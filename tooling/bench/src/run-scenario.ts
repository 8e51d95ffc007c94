import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { createAdmin } from "@pulsekit/admin";
import { describeError } from "@pulsekit/contracts";
import type { Options } from "./options.ts";
import type { PlannedScenario } from "./plan.ts";
import type { Addresses } from "./pulsars.ts";
import { type ScenarioResult, summarize } from "./results.ts";
import type { Bench, Sample } from "./suite.ts";
import { Worker } from "./worker.ts";

type RunOptions = Pick<Options, "rounds" | "scale" | "profile" | "out">;

/** Measures the contenders in turn, round after round. One that fails loses all its figures; the others go on. */
export async function runScenario(
  scenario: PlannedScenario,
  pulsar: Addresses,
  options: RunOptions,
): Promise<Omit<ScenarioResult, "setting">> {
  const { suite, name, contenders } = scenario;
  const cleanUps: (() => unknown)[] = [];
  const samples = new Map(contenders.map((contender): [string, Sample[]] => [contender, []]));
  const failures: Record<string, string> = {};
  try {
    const measure = await scenario.prepare(createBench(name, pulsar, options, cleanUps));
    for (let round = scenario.spareRound ? -1 : 0; round < options.rounds; round++) {
      // Each round starts with another contender, so that none always follows the same one.
      const first = Math.max(0, round) % contenders.length;
      for (const contender of [...contenders.slice(first), ...contenders.slice(0, first)]) {
        const own = samples.get(contender);
        if (!own) continue;
        try {
          const sample = await measure(contender);
          if (round >= 0) own.push(sample);
        } catch (error) {
          samples.delete(contender);
          failures[contender] = describeError(error);
        }
      }
    }
  } catch (error) {
    failures["set-up"] = describeError(error);
  }
  for (const cleanUp of cleanUps.reverse()) {
    try {
      await cleanUp();
    } catch (error) {
      console.error(`Cleaning up after ${name}: ${describeError(error)}`);
    }
  }
  const { rounds, scale } = options;
  return { suite, name, rounds, scale, rows: scenario.rows.map((row) => summarize(row, samples)), failures };
}

function createBench(name: string, pulsar: Addresses, options: RunOptions, cleanUps: (() => unknown)[]): Bench {
  const admin = createAdmin(pulsar.adminUrl);
  const profiling = options.profile ? ["--cpu-prof", `--cpu-prof-dir=${options.out}/${name}`] : [];
  return {
    ...pulsar,
    admin,
    scaled: (amount) => Math.max(1, Math.round(amount * options.scale)),
    async createTopic({ partitions } = {}) {
      const topic = `persistent://public/default/bench-${randomBytes(6).toString("hex")}`;
      await admin.topics.create(topic, { partitions });
      cleanUps.push(() => admin.topics.delete(topic, { force: true }));
      return topic;
    },
    startWorker(command, env) {
      const worker = new Worker(command, env);
      cleanUps.push(() => worker.close());
      return worker;
    },
    node: (script) => [process.execPath, ...profiling, fileURLToPath(script)],
    defer: (cleanUp) => void cleanUps.push(cleanUp),
  };
}
