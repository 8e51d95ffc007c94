import { type Bench, OURS, type Sample, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import type { SqlJob } from "../workers/sql-job.ts";

/** Ten times the messages may take this many times as long, and still be called in step. */
const IN_STEP = 12;

/** A topic of 200 B JSON messages, ten for each key. */
async function fillTopic(bench: Bench, size: number): Promise<Omit<SqlJob, "work">> {
  const keys = bench.scaled(size / 10);
  const job = { url: bench.url, topic: await bench.createTopic(), messages: keys * 10, keys };
  // A backlog keeps the messages, whatever the cluster's retention is.
  await bench.admin.subscriptions.create(job.topic, "keep");
  await inNewProcess(bench, OURS, { ...job, work: "fill" });
  return job;
}

// Peak memory is that of a process's whole life, so each measurement has its own.
async function inNewProcess(bench: Bench, contender: string, job: SqlJob): Promise<Sample> {
  const worker = await startNodeWorker(bench, contender, `${contender}-sql`);
  try {
    return await worker.ask(job);
  } finally {
    await worker.close();
  }
}

const count: Scenario = {
  name: "sql-count",
  contenders: [OURS, "npm"],
  rows: [
    {
      title: "Compacted count over 1 million JSON messages",
      metric: "wallMs",
      unit: "ms",
      targets: [{ against: "npm", times: 3 }],
      chart: true,
    },
  ],
  async prepare(bench) {
    const job = await fillTopic(bench, 1_000_000);
    return (contender) => inNewProcess(bench, contender, { ...job, work: "count" });
  },
};

const scale: Scenario = {
  name: "sql-scale",
  contenders: [OURS],
  rows: [
    { title: "Compacted query, 500,000 messages over 50,000 keys", metric: "smallMs", unit: "ms" },
    { title: "Compacted query, 5 million messages over 500,000 keys", metric: "largeMs", unit: "ms" },
    { title: "Time for ten times the messages", metric: "growth", unit: "×", targets: [{ below: IN_STEP }] },
    {
      title: "Peak memory at 5 million",
      metric: "peakMiB",
      unit: "MiB",
      targets: [{ below: Math.floor(1e9 / 2 ** 20) }],
    },
  ],
  async prepare(bench) {
    const [smallJob, largeJob] = [await fillTopic(bench, 500_000), await fillTopic(bench, 5_000_000)];
    return async () => {
      const { wallMs: smallMs = Number.NaN } = await inNewProcess(bench, OURS, { ...smallJob, work: "query" });
      const large = await inNewProcess(bench, OURS, { ...largeJob, work: "query" });
      const largeMs = large.wallMs ?? Number.NaN;
      return { ...large, smallMs, largeMs, growth: largeMs / smallMs };
    };
  },
};

export const suite: Suite = { title: "SQL", scenarios: [count, scale] };
