import { readdir } from "node:fs/promises";
import type { Options } from "./options.ts";
import { OURS, type Scenario, type Suite } from "./suite.ts";

export interface PlannedScenario extends Scenario {
  readonly suite: string;
}

/** The scenarios of every file in suites/, in the order of the report. */
export async function loadScenarios(): Promise<PlannedScenario[]> {
  const folder = new URL("suites/", import.meta.url);
  const files = (await readdir(folder)).filter((name) => name.endsWith(".js")).sort();
  const modules = await Promise.all(
    files.map((name) => import(new URL(name, folder).href) as Promise<{ suite: Suite }>),
  );
  return modules
    .map(({ suite }) => suite)
    .sort((a, b) => (a.order ?? 100) - (b.order ?? 100))
    .flatMap(({ title, scenarios }) => scenarios.map((scenario) => ({ ...scenario, suite: title })));
}

/** Applies `--rows` and `--peers`. A name that matches nothing is an error, so that a typing slip drops no row. */
export function choose(
  scenarios: readonly PlannedScenario[],
  { rows, peers }: Pick<Options, "rows" | "peers">,
): PlannedScenario[] {
  const unknown =
    rows?.find((row) => !scenarios.some(({ name }) => name.startsWith(row))) ??
    peers?.find((peer) => !scenarios.some(({ contenders }) => contenders.includes(peer)));
  if (unknown !== undefined) throw new Error(`No scenario or peer is called "${unknown}". See --list.`);
  return scenarios
    .filter(({ name }) => rows?.some((row) => name.startsWith(row)) ?? true)
    .map((scenario) => ({
      ...scenario,
      contenders: scenario.contenders.filter((name) => name === OURS || (peers?.includes(name) ?? true)),
    }));
}

/** A suite is one table of the docs, so writing a part of one would drop its other rows. */
export function checkWholeSuites(scenarios: readonly PlannedScenario[], names: readonly string[]): void {
  const suites = new Set(scenarios.filter(({ name }) => names.includes(name)).map(({ suite }) => suite));
  const missing = scenarios.filter(({ name, suite }) => suites.has(suite) && !names.includes(name));
  if (missing.length > 0) throw new Error(`--write-docs also needs ${missing.map(({ name }) => name).join(", ")}.`);
}
