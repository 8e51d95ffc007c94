import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@pulsekit/client";
import { javaProgram } from "@pulsekit/testbed";
import { type Bench, OURS, type Sample, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { sendInWindow } from "../workers/node-traffic.ts";
import { keyOf, paddedRowOf, rowOf, type TableJob } from "../workers/table-job.ts";

/** The most that a cost may grow for ten times the input, and still be called in step. */
const IN_STEP = 15;
const LARGE_LOAD_TIMEOUT_MS = 1_800_000;

/** Sends the orders from `first` up to the job's number of messages. */
async function fill({ url, topic, messages }: TableJob, first: number, value: typeof rowOf): Promise<void> {
  const client = await connect(url);
  try {
    const producer = await client.createProducer({ topic, batching: { maxMessages: 100 } });
    await sendInWindow(messages - first, 10_000, (n) =>
      producer.send({ key: keyOf(first + n), value: value(first + n) }),
    );
  } finally {
    await client.close();
  }
}

async function filledTopic(bench: Bench, messages: number, value = rowOf): Promise<TableJob> {
  const job: TableJob = { url: bench.url, topic: await bench.createTopic(), messages: bench.scaled(messages) };
  // Without a subscription, the broker would be free to drop the messages.
  await bench.admin.subscriptions.create(job.topic, "keep");
  await fill(job, 0, value);
  return job;
}

async function newFolder(bench: Bench): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "pulsekit-bench-"));
  bench.defer(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A table is loaded once, at start-up, so each measurement gets a cold process. */
async function measure(bench: Bench, contender: string, script: string, job: TableJob): Promise<Sample> {
  const worker =
    contender === "java"
      ? bench.startWorker(await javaProgram(new URL("../../peers/Table.java", import.meta.url), { fullSpeed: true }))
      : await startNodeWorker(bench, contender === "npm" ? contender : OURS, script);
  const sample = await worker.ask(job, LARGE_LOAD_TIMEOUT_MS);
  await worker.close();
  if (sample.keys !== job.messages) throw new Error(`It found ${sample.keys} keys of ${job.messages}`);
  return sample;
}

const load: Scenario = {
  name: "tableview-load",
  contenders: [OURS, "npm", "java"],
  rows: [
    {
      title: "Load 1 million keys",
      metric: "wallMs",
      unit: "ms",
      targets: [
        { against: "npm", times: 5 },
        { against: "java", times: 3 },
      ],
    },
    { title: "Peak memory of that load", metric: "peakMiB", unit: "MiB", targets: [{ against: "java", times: 1 }] },
  ],
  async prepare(bench) {
    const job = await filledTopic(bench, 1_000_000);
    return (contender) => measure(bench, contender, `${contender}-table`, job);
  },
};

const restart: Scenario = {
  name: "tableview-restart",
  contenders: [OURS, "memory"],
  rows: [
    {
      title: "Restart from a store of 1 million keys, with 1,000 new",
      metric: "wallMs",
      unit: "ms",
      targets: [{ against: "memory", times: 20 }],
    },
  ],
  async prepare(bench) {
    let job = await filledTopic(bench, 1_000_000);
    const folder = await newFolder(bench);
    await measure(bench, OURS, "pulsekit-table", { ...job, folder });
    return async (contender) => {
      if (contender !== OURS) return measure(bench, contender, "pulsekit-table", job);
      const stored = job.messages;
      job = { ...job, messages: stored + bench.scaled(1000) };
      await fill(job, stored, rowOf);
      return measure(bench, contender, "pulsekit-table", { ...job, folder });
    };
  },
};

const large: Scenario = {
  name: "tableview-large",
  contenders: [OURS],
  rows: [
    { title: "Load 10 million keys of 100 B into a store", metric: "seconds", unit: "s" },
    { title: "Peak heap of that load", metric: "heapMB", unit: "MB", targets: [{ below: 200 }] },
    { title: "Its time against that of 1 million", metric: "growth", unit: "×", targets: [{ below: IN_STEP }] },
  ],
  async prepare(bench) {
    const usual = await filledTopic(bench, 1_000_000, paddedRowOf);
    const tenfold = await filledTopic(bench, 10_000_000, paddedRowOf);
    const folder = await newFolder(bench);
    const loadAnew = async (job: TableJob): Promise<Sample> => {
      await rm(folder, { recursive: true });
      return measure(bench, OURS, "pulsekit-table", { ...job, folder });
    };
    return async () => {
      const [first, second] = [await loadAnew(usual), await loadAnew(tenfold)];
      const wallMs = Number(second.wallMs);
      return { ...second, seconds: wallMs / 1000, growth: wallMs / Number(first.wallMs) };
    };
  },
};

const atMostTwice = [{ against: "lmdb", times: 0.5 }];

const get: Scenario = {
  name: "tableview-get",
  contenders: [OURS, "lmdb"],
  rows: [
    { title: "Get 100 B from a store of 1 million keys", metric: "bytesUs", unit: "µs", targets: atMostTwice },
    { title: "Get the same row as an object", metric: "objectUs", unit: "µs", targets: atMostTwice },
  ],
  async prepare(bench) {
    const job = await filledTopic(bench, 1_000_000, paddedRowOf);
    const folder = await newFolder(bench);
    return (contender) => measure(bench, contender, `${contender}-get`, { ...job, folder: join(folder, contender) });
  },
};

export const suite: Suite = { title: "TableView", order: 8, scenarios: [load, restart, large, get] };
