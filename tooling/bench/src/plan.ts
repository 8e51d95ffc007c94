import { readdir } from "node:fs/promises";
import type { Options } from "./options.ts";
import type { ScenarioResult } from "./results.ts";
import { MIN_ROUNDS } from "./statistics.ts";
import { OURS, type Scenario, type Suite } from "./suite.ts";

export interface PlannedScenario extends Scenario {
  /** Its suite's title. */
  readonly suite: string;
  /** Its suite's file, without the extension. `--rows` takes it for all of the suite. */
  readonly suiteName: string;
}

/** The scenarios of every file in suites/, in the order of the report. */
export async function loadScenarios(): Promise<PlannedScenario[]> {
  const folder = new URL("suites/", import.meta.url);
  const files = (await readdir(folder)).filter((name) => name.endsWith(".js")).sort();
  const suites = await Promise.all(
    files.map(async (name) => {
      const { suite } = (await import(new URL(name, folder).href)) as { suite: Suite };
      return { ...suite, suiteName: name.replace(/\.js$/, "") };
    }),
  );
  return suites
    .sort((a, b) => (a.order ?? 100) - (b.order ?? 100))
    .flatMap(({ title, suiteName, scenarios }) =>
      scenarios.map((scenario) => ({ ...scenario, suite: title, suiteName })),
    );
}

/** Applies `--rows` and `--peers`. A name that matches nothing is an error, so that a typing slip drops no row. */
export function choose(
  scenarios: readonly PlannedScenario[],
  { rows, peers }: Pick<Options, "rows" | "peers">,
): PlannedScenario[] {
  const matches = ({ name, suiteName }: PlannedScenario, row: string): boolean =>
    name.startsWith(row) || suiteName === row;
  const unknown =
    rows?.find((row) => !scenarios.some((scenario) => matches(scenario, row))) ??
    peers?.find((peer) => !scenarios.some(({ contenders }) => contenders.includes(peer)));
  if (unknown !== undefined) throw new Error(`No scenario or peer is called "${unknown}". See --list.`);
  return scenarios
    .filter((scenario) => rows?.some((row) => matches(scenario, row)) ?? true)
    .map((scenario) => ({
      ...scenario,
      contenders: scenario.contenders.filter((name) => name === OURS || (peers?.includes(name) ?? true)),
    }));
}

/** Why a scenario's result may not stand in the docs, if there is a reason. */
export function flawOf({ contenders }: Scenario, result: ScenarioResult | undefined): string | undefined {
  if (!result) return "has not run";
  if (Object.keys(result.failures).length > 0) return "failed";
  if (result.scale !== 1) return `ran at scale ${result.scale}`;
  if (result.rounds < MIN_ROUNDS) return `has fewer than ${MIN_ROUNDS} rounds`;
  const absent = contenders.find((contender) => !result.rows.some(({ figures }) => contender in figures));
  return absent && `ran without ${absent}`;
}
