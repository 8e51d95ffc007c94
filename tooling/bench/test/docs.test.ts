import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { writeDocs } from "../src/report/files.ts";
import { summarize } from "../src/results.ts";

const targets = [
  { against: "npm", times: 5 },
  { against: "npm", times: 50 },
  { against: "cpp", times: 1 },
  { against: "cpp", times: 1, strictly: true },
];
const row = { metric: "value", unit: "µs", targets };
const contenders = ["pulsekit", "npm", "cpp"];
const plan = [
  { suite: "First", suiteName: "first", name: "a", rows: [{ ...row, title: "a < b", chart: true, readme: true }] },
  { suite: "Second", suiteName: "second", name: "b", rows: [{ ...row, title: "b", chart: true }] },
  { suite: "Last", suiteName: "last", name: "c", rows: [{ ...row, title: "c" }] },
  { suite: "Last", suiteName: "last", name: "d", rows: [{ ...row, title: "d" }] },
].map((scenario) => ({ ...scenario, contenders }));
const VALUES = { pulsekit: [2, 2, 2, 2, 2], npm: [16, 20, 20, 20, 24], cpp: [1, 3, 3, 3, 3] };

function resultOf(name: string, changes: object = {}, values: Record<string, number[]> = VALUES) {
  const { suite, rows } = plan.find((scenario) => scenario.name === name);
  const samples = new Map(Object.entries(values).map(([who, own]) => [who, own.map((value) => ({ value }))]));
  const summary = rows.map((each) => summarize(each, samples));
  return { suite, name, setting: "A machine", rounds: 5, scale: 1, failures: {}, rows: summary, ...changes };
}

const everything = () => plan.map(({ name }) => resultOf(name));

/** The three files after a write of each list of results, and what the last write left out. */
async function docsAfter(...writes) {
  const root = await mkdtemp(join(tmpdir(), "pulsekit-bench-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await mkdir(join(root, "docs"));
  const files = ["docs/performance.md", "docs/performance.svg", "README.md"].map((name) => join(root, name));
  for (const file of files)
    await writeFile(file, "Intro\n<!-- bench:start -->\n### Stale\n<!-- bench:end -->\nOutro\n");
  let leftOut: string[] = [];
  for (const scenarios of writes) leftOut = await writeDocs(plan, { scenarios }, pathToFileURL(`${root}/`));
  const [page, chart, readme] = await Promise.all(files.map((file) => readFile(file, "utf8")));
  return { page, chart, readme, leftOut };
}

test("the page keeps its prose, and has each current table once", async () => {
  const { page, leftOut } = await docsAfter(everything(), everything());
  expect(leftOut).toEqual([]);
  expect(page).toMatch(/^Intro\n.*\nOutro\n$/s);
  expect(page.match(/^### .*/gm)).toEqual(["### First", "### Second", "### Last"]);
  expect(page).toContain("Targets: 8 met, 4 level, 4 missed, 0 not measured.");
});

test("a ratio comes with its interval, and is called level if that includes 1", async () => {
  const { page, chart, readme } = await docsAfter(everything());
  expect(page).toContain("| 2 ±0%    | 20 ±20% (10×, 8–12) | 3 ±33% (level, 0.5–1.5) |");
  expect(page).toContain(
    "50× npm client: **missed**; at least level with C++: met; better than C++: **level, so not met**",
  );
  expect(readme).toMatch(/^Intro\n.*\| a < b \| 10× \(8–12\) \| level \(0.5–1.5\) \|\n\n<!-- bench:end -->\nOutro\n$/s);
  expect(chart).toMatch(/a &#60; b.*width="19".*width="192".*\(10×\).*\(level\)/s);
  expect(chart.match(/<g /g)).toHaveLength(2);
});

test("runs of single suites, in any order, leave the page as one run of all does", async () => {
  const [a, b, c, d] = everything();
  expect((await docsAfter([c, d], [b], [a])).page).toBe((await docsAfter(everything())).page);
});

test("the chart and the README wait for all their suites", async () => {
  const { chart, readme, leftOut } = await docsAfter([resultOf("a")]);
  expect(chart).toContain("Stale");
  expect(readme).toContain("Stale");
  expect(leftOut).toEqual(["The chart and the README are not written: they also need second."]);
});

test("a table from runs that differ says which scenario had which", async () => {
  const { page } = await docsAfter([resultOf("c"), resultOf("d", { setting: "Another", rounds: 9 })]);
  expect(page).toContain("### Last\n\nA machine. Medians of 5 rounds: c.\nAnother. Medians of 9 rounds: d.\n\n|");
});

test.each([
  ["has not run", []],
  ["failed", [resultOf("d", { failures: { npm: "lost" } })]],
  ["ran at scale 0.1", [resultOf("d", { scale: 0.1 })]],
  ["has fewer than 5 rounds", [resultOf("d", { rounds: 3 })]],
  ["ran without cpp", [resultOf("d", {}, { ...VALUES, cpp: [] })]],
])("a suite with a scenario that %s keeps its table, and the others are written", async (flaw, last) => {
  const again = ["a", "b", "c"].map((name) => resultOf(name, { setting: "Another" }));
  const { page, leftOut } = await docsAfter(everything(), [...again, ...last]);
  expect(leftOut).toEqual([`"Last" is not written: d ${flaw}.`]);
  expect(page).toContain("### First\n\nAnother.");
  expect(page).toContain("### Last\n\nA machine.");
});
