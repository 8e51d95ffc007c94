import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { parseOptions } from "../src/options.ts";
import { checkWholeSuites, choose } from "../src/plan.ts";
import { mergeDocs, writeDocs } from "../src/report/files.ts";
import { runScenario } from "../src/run-scenario.ts";
import { Worker } from "../src/worker.ts";

const targets = [
  { against: "npm", times: 10 },
  { against: "cpp", times: 1 },
  { against: "java", times: 1 },
  { below: 2 },
];

/** Runs three rounds on prepared values. Java has only one, and fails in its second round. */
async function runPrepared() {
  const values = { pulsekit: [1, 2, 5], npm: [20, 20, 20], cpp: [1, 1, 1], java: [9] };
  const calls: string[] = [];
  const scenario = {
    suite: "Suite",
    name: "small",
    contenders: Object.keys(values),
    rows: [
      { title: "a < b", metric: "value", unit: "µs", targets, chart: true },
      { title: "Rate", metric: "value", unit: "1/s", better: "higher" as const },
    ],
    async prepare(bench) {
      bench.defer(() => calls.push("clean-up"));
      return async (contender: string) => {
        calls.push(contender);
        if (values[contender].length === 0) throw new Error("3 messages were lost");
        return { value: values[contender].shift() };
      };
    },
  };
  const unused = { url: "pulsar://127.0.0.1:1", adminUrl: "http://127.0.0.1:1" };
  return { calls, scenario, result: await runScenario(scenario, unused, parseOptions([])) };
}

test("contenders take turns, and one that fails keeps no figure", async () => {
  const { calls, result } = await runPrepared();
  expect(calls.join(" ")).toBe("pulsekit npm cpp java npm cpp java pulsekit cpp pulsekit npm clean-up");
  expect(result.failures).toEqual({ java: "3 messages were lost" });
  expect(Object.keys(result.rows[0].figures)).toEqual(["pulsekit", "npm", "cpp"]);
});

test("medians decide the ratios and the verdicts", async () => {
  const [cost, rate] = (await runPrepared()).result.rows;
  expect(cost.figures).toMatchObject({ pulsekit: { median: 2, spread: 1 }, npm: { ratio: 10 }, cpp: { ratio: 0.5 } });
  expect(cost.targets.map(({ verdict }) => verdict)).toEqual(["met", "missed", "not measured", "missed"]);
  expect(rate.figures).toMatchObject({ npm: { ratio: 0.1 }, cpp: { ratio: 2 } });
});

test("the docs keep their prose and hold the tables once", async () => {
  const folder = await mkdtemp(join(tmpdir(), "bench-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "performance.md"), "Intro\n<!-- bench:start -->stale<!-- bench:end -->\nOutro\n");
  const results = { setting: "A machine.", scenarios: [(await runPrepared()).result] };
  await writeDocs(results, pathToFileURL(`${folder}/`));
  await writeDocs(results, pathToFileURL(`${folder}/`));
  const page = await readFile(join(folder, "performance.md"), "utf8");
  expect(page).toMatch(/^Intro\n.*\| 2 ±100% +\| 20 ±0% \(10×\).*1× C\+\+: \*\*missed\*\*.*\nOutro\n$/s);
  expect(page.match(/### Suite|stale/g)).toEqual(["### Suite"]);
  expect(await readFile(join(folder, "performance.svg"), "utf8")).toMatch(/a &#60; b.*width="28".*width="280"/s);
});

test("one suite's new results leave the docs as a run of all would, and a part of a suite is refused", async () => {
  const { result, scenario } = await runPrepared();
  const inSuite = (suite, rows) => ({
    ...result,
    suite,
    rows: rows.map((row) => ({ ...row, title: suite + row.title })),
  });
  const [first, last] = [inSuite("First", result.rows), inSuite("Last", result.rows)];
  const changed = { ...result.rows[0], targets: [{ below: 9, verdict: "met" }] };
  changed.figures = { ...changed.figures, pulsekit: { median: 7, spread: 0 } };
  const docsAfter = async (...writes) => {
    const folder = await mkdtemp(join(tmpdir(), "pulsekit-bench-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    for (const [write, scenarios, setting = "A machine."] of writes)
      await write({ setting, scenarios }, pathToFileURL(`${folder}/`));
    return Promise.all(["md", "svg"].map((type) => readFile(join(folder, `performance.${type}`), "utf8")));
  };
  const again = inSuite("First", [changed]);
  const merged = await docsAfter([writeDocs, [first, last]], [mergeDocs, [again]]);
  expect(merged).toEqual(await docsAfter([writeDocs, [again, last]]));
  expect(merged[0]).toContain("Targets: 2 met, 2 missed, 1 not measured.");
  const [elsewhere] = await docsAfter([writeDocs, [first, last]], [mergeDocs, [again], "Another machine."]);
  expect(elsewhere).toContain("### First\n\nAnother machine.\n\n|");
  expect(() => checkWholeSuites([scenario, { ...scenario, name: "large" }], ["small"])).toThrow("also needs large");
});

test("flags choose rows and peers, and a slip in one is refused", async () => {
  const { scenario } = await runPrepared();
  const chosen = (...args: string[]) => choose([scenario, { ...scenario, name: "large" }], parseOptions(args));
  expect(chosen("--rows", "sm", "--peers", "cpp")).toMatchObject([{ name: "small", contenders: ["pulsekit", "cpp"] }]);
  expect(() => chosen("--rows", "smal1")).toThrow('"smal1"');
  expect(() => chosen("--peers", "go")).toThrow('"go"');
  expect(() => chosen("--rounds", "0")).toThrow("--rounds");
});

test("a worker answers past its log lines, and its death is reported with its output", async () => {
  const worker = new Worker(["sh", "-c", 'read -r job; echo a log line; echo "$job"; read -r job; echo broken >&2']);
  onTestFinished(() => worker.close());
  expect(await worker.ask({ count: 3 })).toEqual({ count: 3 });
  await expect(worker.ask({})).rejects.toThrow("broken");
});
