import { expect, onTestFinished, test } from "vitest";
import { parseOptions } from "../src/options.ts";
import { choose } from "../src/plan.ts";
import { runScenario } from "../src/run-scenario.ts";
import { Worker } from "../src/worker.ts";

const targets = [
  { against: "npm", times: 10 },
  { against: "cpp", times: 1 },
  { against: "java", times: 1 },
  { below: 2 },
];

/** Runs three rounds on prepared values. Java has only one, and fails in its second round. */
async function runPrepared(more = {}, rounds = "3") {
  const values = { pulsekit: [1, 2, 5], npm: [20, 20, 20], cpp: [1, 1, 1], java: [9] };
  const calls: string[] = [];
  const scenario = {
    suite: "Suite",
    suiteName: "sizes",
    name: "small",
    contenders: Object.keys(values),
    rows: [
      { title: "a < b", metric: "value", unit: "µs", targets, chart: true },
      { title: "Rate", metric: "value", unit: "1/s", better: "higher" as const },
    ],
    ...more,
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
  return { calls, scenario, result: await runScenario(scenario, unused, parseOptions(["--rounds", rounds])) };
}

test("contenders take turns, and one that fails keeps no figure", async () => {
  const { calls, result } = await runPrepared();
  expect(calls.join(" ")).toBe("pulsekit npm cpp java npm cpp java pulsekit cpp pulsekit npm clean-up");
  expect(result.failures).toEqual({ java: "3 messages were lost" });
  expect(Object.keys(result.rows[0].figures)).toEqual(["pulsekit", "npm", "cpp"]);
});

test("a spare round's figures are dropped", async () => {
  const { figures } = (await runPrepared({ spareRound: true }, "2")).result.rows[0];
  expect(figures.pulsekit.values).toEqual([2, 5]);
});

test("a run's samples become figures, ratios and verdicts", async () => {
  const [cost, rate] = (await runPrepared()).result.rows;
  expect(cost.figures).toMatchObject({
    pulsekit: { median: 2, low: 1, high: 5 },
    npm: { ratio: { median: 10, low: 4, high: 20 } },
    cpp: { ratio: { median: 0.5, low: 0.2, high: 1 } },
  });
  expect(cost.targets.map(({ verdict }) => verdict)).toEqual(["level", "met", "not measured", "level"]);
  expect(rate.figures).toMatchObject({ npm: { ratio: { median: 0.1 } }, cpp: { ratio: { median: 2 } } });
});

test("flags choose rows and peers, and a slip in one is refused", async () => {
  const { scenario } = await runPrepared();
  const chosen = (...args: string[]) => choose([scenario, { ...scenario, name: "large" }], parseOptions(args));
  expect(chosen("--rows", "sm", "--peers", "cpp")).toMatchObject([{ name: "small", contenders: ["pulsekit", "cpp"] }]);
  expect(chosen("--rows", "sizes")).toMatchObject([{ name: "small" }, { name: "large" }]);
  expect(chosen("--rows", "none")).toEqual([]);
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
