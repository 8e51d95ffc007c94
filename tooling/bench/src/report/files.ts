import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { flawOf, type PlannedScenario } from "../plan.ts";
import type { Results } from "../results.ts";
import { svgChart } from "./chart.ts";
import { markdownReport, mergedReport, readmeTable } from "./markdown.ts";

const START = "<!-- bench:start -->";
const END = "<!-- bench:end -->";

/** Empty if the folder has none yet. */
export async function readResults(folder: string): Promise<Results> {
  const path = join(folder, "results.json");
  return existsSync(path) ? (JSON.parse(await readFile(path, "utf8")) as Results) : { scenarios: [] };
}

export async function writeResults(results: Results, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  await writeFile(join(folder, "results.md"), markdownReport(results));
  await writeFile(join(folder, "chart.svg"), svgChart(results));
}

/**
 * Rewrites the table of each suite whose results are all sound, and the chart and the README's table if all their
 * suites are among those. Gives a sentence for each part that has results but is left as it was.
 */
export async function writeDocs(plan: readonly PlannedScenario[], results: Results, root: URL): Promise<string[]> {
  const touched = new Set(results.scenarios.map(({ suite }) => suite));
  const flaws = plan.flatMap((scenario) => {
    const flaw = flawOf(
      scenario,
      results.scenarios.find(({ name }) => name === scenario.name),
    );
    return flaw ? [{ suite: scenario.suite, text: `${scenario.name} ${flaw}` }] : [];
  });
  const isWhole = ({ suite }: { suite: string }): boolean => !flaws.some((flaw) => flaw.suite === suite);
  const whole = { scenarios: results.scenarios.filter(isWhole) };
  const leftOut = flaws
    .filter(({ suite }) => touched.has(suite))
    .map(({ suite, text }) => `"${suite}" is not written: ${text}.`);

  const titles = [...new Set(plan.map(({ suite }) => suite))];
  if (whole.scenarios.length > 0)
    await rewrite(new URL("docs/performance.md", root), (earlier) => mergedReport(earlier, whole, titles));
  const shown = plan.filter(({ rows }) => rows.some(({ chart, readme }) => chart || readme));
  if (shown.every(isWhole)) {
    await writeFile(new URL("docs/performance.svg", root), svgChart(whole));
    await rewrite(new URL("README.md", root), () => readmeTable(whole));
  } else if (shown.some(isWhole)) {
    const missing = shown.filter((scenario) => !isWhole(scenario)).map(({ suiteName }) => suiteName);
    leftOut.push(`The chart and the README are not written: they also need ${[...new Set(missing)].join(", ")}.`);
  }
  return leftOut;
}

/** Replaces what stands between a page's two markers. */
async function rewrite(path: URL, change: (earlier: string) => string): Promise<void> {
  const page = await readFile(path, "utf8");
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`${path.pathname} needs the lines ${START} and ${END}.`);
  const text = change(page.slice(start + START.length, end));
  await writeFile(path, `${page.slice(0, start)}${START}\n\n${text}\n${page.slice(end)}`);
}
