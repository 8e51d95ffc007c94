import { type Bench, OURS, type Sample, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import type { SqlJob } from "../workers/sql-job.ts";

/** Ten times the messages may take this many times as long, and still be called in step. */
const IN_STEP = 12;
const GIGABYTE_IN_MIB = Math.floor(1e9 / 2 ** 20);
/** Twenty times faster, as a share of the slower time. */
const TWENTIETH = { unit: "%", targets: [{ below: 5 }] };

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
      targets: [{ below: GIGABYTE_IN_MIB }],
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

/** Each call adds messages to the topic, which the next one counts. */
async function prepareCached(bench: Bench, size: number): Promise<(work: "read" | "cached") => Promise<Sample>> {
  let job = await fillTopic(bench, size);
  return async (work) => {
    const sample = await inNewProcess(bench, OURS, { ...job, work });
    job = { ...job, messages: sample.messages ?? job.messages };
    return sample;
  };
}

function ratio(part: number | undefined, whole: number | undefined): number {
  return (part ?? Number.NaN) / (whole ?? Number.NaN);
}

const cache: Scenario = {
  name: "sql-cache",
  contenders: [OURS],
  rows: [
    { title: "A bare read of 1 million JSON messages over 100,000 keys", metric: "readMs", unit: "ms" },
    { title: "The first compacted aggregate, with `cache`", metric: "firstMs", unit: "ms" },
    { title: "The first aggregate, against the bare read", metric: "overRead", unit: "×", targets: [{ below: 1.5 }] },
    { title: "The same aggregate after 1,000 new messages", metric: "againMs", unit: "ms" },
    { title: "The second aggregate, as a share of the first", metric: "againShare", ...TWENTIETH },
  ],
  async prepare(bench) {
    const run = await prepareCached(bench, 1_000_000);
    return async () => {
      const { wallMs: readMs = Number.NaN, cpuMs: readCpuMs = Number.NaN } = await run("read");
      const sample = await run("cached");
      const { firstMs, againMs } = sample;
      return {
        ...sample,
        readMs,
        readCpuMs,
        overRead: ratio(firstMs, readMs),
        againShare: 100 * ratio(againMs, firstMs),
      };
    };
  },
};

const lookups: Scenario = {
  name: "sql-lookups",
  contenders: [OURS],
  rows: [
    { title: "A query that reads all of 1 million JSON messages", metric: "fullMs", unit: "ms" },
    { title: "The last 10 messages", metric: "lastMs", unit: "ms" },
    { title: "The last 10, as a share of the full read", metric: "lastShare", ...TWENTIETH },
    { title: "One message by id", metric: "byIdMs", unit: "ms" },
    { title: "One by id, as a share of the full read", metric: "byIdShare", ...TWENTIETH },
  ],
  async prepare(bench) {
    const job = await fillTopic(bench, 1_000_000);
    return async () => {
      const sample = await inNewProcess(bench, OURS, { ...job, work: "lookups" });
      const { fullMs, lastMs, byIdMs } = sample;
      return { ...sample, lastShare: 100 * ratio(lastMs, fullMs), byIdShare: 100 * ratio(byIdMs, fullMs) };
    };
  },
};

const cacheScale: Scenario = {
  name: "sql-large-cache",
  contenders: [OURS],
  rows: [
    { title: "Cached aggregate, 10 million messages over 1 million keys", metric: "firstMs", unit: "ms" },
    { title: "Its time, against that for 1 million", metric: "growth", unit: "×", targets: [{ below: IN_STEP }] },
    { title: "The same after 1,000 new messages", metric: "againMs", unit: "ms" },
    { title: "Peak memory at 10 million", metric: "peakMiB", unit: "MiB", targets: [{ below: GIGABYTE_IN_MIB }] },
  ],
  async prepare(bench) {
    const [runSmall, runLarge] = [await prepareCached(bench, 1_000_000), await prepareCached(bench, 10_000_000)];
    return async () => {
      const small = await runSmall("cached");
      const large = await runLarge("cached");
      return { ...large, growth: ratio(large.firstMs, small.firstMs) };
    };
  },
};

export const suite: Suite = { title: "SQL", scenarios: [count, scale, cache, lookups, cacheScale] };
