import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Results } from "../results.ts";
import { mergedChart, svgChart } from "./chart.ts";
import { markdownReport, mergedReport } from "./markdown.ts";

const START = "<!-- bench:start -->";
const END = "<!-- bench:end -->";

export async function writeResults(results: Results, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  await writeFile(join(folder, "results.md"), markdownReport(results));
  await writeFile(join(folder, "chart.svg"), svgChart(results));
}

/** Replaces what stands between the two markers in performance.md. A page without them gets them at its end. */
export async function writeDocs(results: Results, docs: URL): Promise<void> {
  const path = new URL("performance.md", docs);
  const page = await readFile(path, { encoding: "utf8", flag: "a+" });
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  const [before, after] =
    start >= 0 && end > start ? [page.slice(0, start), page.slice(end + END.length)] : [page, "\n"];
  const chart = "![Pulsekit beside other clients](performance.svg)";
  await writeFile(path, `${before}${START}\n\n${chart}\n\n${markdownReport(results)}\n${END}${after}`);
  await writeFile(new URL("performance.svg", docs), svgChart(results));
}

/** Rewrites the tables and panels of these results' suites alone. */
export async function mergeDocs(results: Results, docs: URL): Promise<void> {
  const [path, chart] = [new URL("performance.md", docs), new URL("performance.svg", docs)];
  const page = await readFile(path, "utf8");
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error("performance.md has no tables yet. Run every suite.");
  const report = mergedReport(page.slice(start + START.length, end), results);
  await writeFile(path, `${page.slice(0, start)}${START}\n\n${report}\n${page.slice(end)}`);
  await writeFile(chart, mergedChart(await readFile(chart, "utf8"), results));
}
