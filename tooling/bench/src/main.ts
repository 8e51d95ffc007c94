import { availableParallelism, cpus, totalmem } from "node:os";
import { describeError } from "@pulsekit/contracts";
import { type Options, parseOptions, USAGE } from "./options.ts";
import { choose, loadScenarios, type PlannedScenario } from "./plan.ts";
import { Pulsars, versionOf } from "./pulsars.ts";
import { readResults, writeDocs, writeResults } from "./report/files.ts";
import { markdownReport } from "./report/markdown.ts";
import type { Results, ScenarioResult } from "./results.ts";
import { runScenario } from "./run-scenario.ts";

async function describeSetting({ onEmbeddedBroker }: PlannedScenario, adminUrl: string): Promise<string> {
  const broker = onEmbeddedBroker ? "The embedded broker" : `Apache Pulsar ${await versionOf(adminUrl)}`.trim();
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${broker}, Node ${process.versions.node}, ${machine}`;
}

/** A Pulsar that does not start fails this scenario alone. */
async function runOne(scenario: PlannedScenario, pulsars: Pulsars, options: Options): Promise<ScenarioResult> {
  try {
    const pulsar = await pulsars.get(scenario);
    return {
      setting: await describeSetting(scenario, pulsar.adminUrl),
      ...(await runScenario(scenario, pulsar, options)),
    };
  } catch (error) {
    const [{ suite, name }, { rounds, scale }] = [scenario, options];
    return { suite, name, setting: "No broker", rounds, scale, rows: [], failures: { Pulsar: describeError(error) } };
  }
}

const hasFailed = ({ failures }: ScenarioResult): boolean => Object.keys(failures).length > 0;

/** Saves the results after each scenario, so that a run that is stopped loses only the one at hand. */
async function runAll(all: readonly PlannedScenario[], options: Options): Promise<Results> {
  const earlier = options.keep ? (await readResults(options.out)).scenarios : [];
  const done = new Map(earlier.map((result) => [result.name, result]));
  const suffices = (result: ScenarioResult): boolean =>
    !hasFailed(result) && result.scale === options.scale && result.rounds >= options.rounds;
  const finished = options.resume ? earlier.filter(suffices).map(({ name }) => name) : [];
  const chosen = choose(all, options).filter(({ name }) => !finished.includes(name));
  const soFar = (): Results => ({ scenarios: all.flatMap(({ name }) => done.get(name) ?? []) });
  const pulsars = new Pulsars();
  try {
    for (const [index, scenario] of chosen.entries()) {
      const start = performance.now();
      const result = await runOne(scenario, pulsars, options);
      const seconds = Math.round((performance.now() - start) / 1000);
      console.error(`${index + 1}/${chosen.length} ${scenario.name}: ${seconds} s`);
      for (const [who, why] of Object.entries(result.failures)) console.error(`${who} failed: ${why}`);
      done.set(scenario.name, result);
      await writeResults(soFar(), options.out);
    }
    return soFar();
  } finally {
    await pulsars.close();
  }
}

async function main(options: Options): Promise<void> {
  if (options.help) return console.log(USAGE);
  const scenarios = await loadScenarios();
  if (options.list) {
    for (const { suiteName, name, contenders } of scenarios)
      console.log(`${suiteName}  ${name}: ${contenders.join(", ")}`);
    return;
  }
  const results = await runAll(scenarios, options);
  console.log(markdownReport(results));
  console.error(`The JSON and the chart are in ${options.out}`);
  const failed = results.scenarios.filter(hasFailed).map(({ name }) => `${name} failed.`);
  const leftOut = options.writeDocs ? await writeDocs(scenarios, results, new URL("../../../", import.meta.url)) : [];
  if (failed.length + leftOut.length > 0) throw new Error([...failed, ...leftOut].join("\n"));
}

try {
  await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 1;
}
