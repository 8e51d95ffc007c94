import { OURS, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { npm, WITHOUT_JAVA, workloadOf } from "../traffic/scenarios.ts";
import { prepareColdWorkload } from "../traffic/workload.ts";

const wholeProcess = { unit: "CPU ms", targets: [npm(10)], chart: true, readme: true };

const firstMessages: Scenario = {
  name: "first-messages",
  contenders: [OURS, ...WITHOUT_JAVA],
  rows: [
    { title: "Start and produce 100,000 of 100 B", metric: "produceProcessMs", ...wholeProcess },
    { title: "Start and consume 100,000 of 100 B", metric: "consumeProcessMs", ...wholeProcess },
  ],
  prepare: (bench) =>
    prepareColdWorkload(bench, (contender) => workloadOf({ base: { size: 100, count: 100_000 } }, contender)),
};

const latency: Scenario = {
  name: "latency",
  contenders: [OURS, ...WITHOUT_JAVA],
  rows: [
    { title: "One awaited send, p50 of the first 1,000", metric: "p50Ms", unit: "ms", targets: [npm(1)] },
    { title: "One awaited send, p99 of the first 1,000", metric: "p99Ms", unit: "ms", targets: [npm(1)] },
  ],
  prepare(bench) {
    // The peers would wait for their batch timers. Ours has none, and keeps batching on as it is by default.
    const plan = { base: { size: 100, count: 1000, window: 1, batch: 0 }, ours: { batch: 100 } };
    return prepareColdWorkload(bench, (contender) => workloadOf(plan, contender));
  },
};

const importTime: Scenario = {
  name: "import",
  contenders: [OURS, "npm"],
  rows: [{ title: "Import", metric: "wallMs", unit: "ms", targets: [npm(1), npm(2)] }],
  prepare: async (bench) => async (contender) => {
    const worker = await startNodeWorker(bench, contender, "import-time");
    return worker.ask({ contender }).finally(() => worker.close());
  },
};

export const suite: Suite = { title: "A cold process", order: 2, scenarios: [firstMessages, latency, importTime] };
