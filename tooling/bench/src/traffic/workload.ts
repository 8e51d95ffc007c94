import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Bench, OURS, type Sample } from "../suite.ts";
import type { Worker } from "../worker.ts";
import { startTrafficWorker } from "./contenders.ts";
import { createCorpus } from "./corpus.ts";
import { digestOf, PROPERTIES, sliceCorpus, type TrafficJob, type TrafficSample } from "./job.ts";
import { createOrders, digestOfOrder } from "./orders.ts";
import { createClassicTopic, createScalableTopic, SUBSCRIPTION, type TrafficTopic } from "./topics.ts";

const DEFAULTS = {
  keyed: false,
  batch: 100,
  window: 1000,
  queue: 1000,
  compression: "none",
  chunking: false,
  form: "loop",
} as const;
const BACKLOG_WAIT_MS = 10_000;
/** A pass takes a few seconds at most, so one that hangs need not hold up the run for long. */
const PASS_TIMEOUT_MS = 45_000;
/** For how long a new process repeats its work unmeasured, after a first pass that includes its start. */
const WARM_UP_MS: Readonly<Record<string, number>> = { cpp: 0, npm: 1000, java: 6000, "java-v5": 6000 };
const OUR_WARM_UP_MS = 2500;

export interface Workload extends Partial<Omit<TrafficJob, "url" | "caFile" | "topic" | "subscription" | "corpus">> {
  readonly size: number;
  readonly count: number;
  readonly partitions?: number;
  /** Makes the topic a scalable one. */
  readonly segments?: number;
  /** The worker that stands for the contender, if it is not the one of that name. */
  readonly worker?: string;
}

type Measure = (contender: string) => Promise<Sample>;
type WorkloadOf = (contender: string) => Workload;

/** A contender's topic, and the job that it does there in every round. */
interface Station {
  readonly job: TrafficJob;
  readonly topic: TrafficTopic;
  readonly start: () => Promise<Worker>;
  /** Does the job, and throws unless what it consumed is whole and acked. */
  readonly pass: (worker: Worker, changes?: Partial<TrafficJob>) => Promise<TrafficSample>;
}

/** Returns how to take one measurement of a workload. Each contender keeps one warmed process for all its rounds. */
export async function prepareWorkload(bench: Bench, workloadOf: WorkloadOf): Promise<Measure> {
  const stationOf = await prepareStations(bench, workloadOf);
  const warmed = memoize(async (contender) => {
    const { job, topic, start, pass } = await stationOf(contender);
    if (job.only === "consume") {
      const filler = await startTrafficWorker(bench, OURS);
      await pass(filler, { only: "produce" });
      await filler.close();
    }
    const worker = await start();
    let passes = 0;
    const next = async (): Promise<TrafficSample> => {
      if (job.only !== "consume") return pass(worker);
      // The topic's first subscription keeps the messages, and each pass reads them through a new one.
      const subscription = `pass-${passes++}`;
      await bench.admin.subscriptions.create(topic.name, subscription, { from: "earliest" });
      return pass(worker, { subscription });
    };
    await next();
    const end = performance.now() + bench.scaled(WARM_UP_MS[contender] ?? OUR_WARM_UP_MS);
    while (performance.now() < end) await next();
    return async () => perMessage(await next(), job.count);
  });
  return async (contender) => (await warmed(contender))();
}

/** Like `prepareWorkload`, but one new process produces and another consumes, and CPU is that of the whole process. */
export async function prepareColdWorkload(bench: Bench, workloadOf: WorkloadOf): Promise<Measure> {
  const stationOf = await prepareStations(bench, workloadOf);
  return async (contender) => {
    const { start, pass } = await stationOf(contender);
    const inNewProcess = async (only: "produce" | "consume"): Promise<TrafficSample> => {
      const worker = await start();
      return pass(worker, { only }).finally(() => worker.close());
    };
    const [produced, consumed] = [await inNewProcess("produce"), await inNewProcess("consume")];
    return { ...produced, produceProcessMs: produced.processCpuMs, consumeProcessMs: consumed.processCpuMs };
  };
}

async function prepareStations(bench: Bench, workloadOf: WorkloadOf): Promise<(contender: string) => Promise<Station>> {
  const folder = await mkdtemp(join(tmpdir(), "pulsekit-bench-"));
  bench.defer(() => rm(folder, { recursive: true }));
  const corpusPath = join(folder, "corpus");
  const corpus = createCorpus(workloadOf(OURS).size);
  await writeFile(corpusPath, corpus);
  return memoize(async (contender) => {
    const workload = workloadOf(contender);
    const topic = await (workload.segments ? createScalableTopic : createClassicTopic)(bench, workload);
    const job: TrafficJob = {
      ...DEFAULTS,
      ...workload,
      url: bench.url,
      caFile: bench.caFile,
      topic: topic.name,
      subscription: SUBSCRIPTION,
      corpus: corpusPath,
      count: bench.scaled(workload.count),
    };
    const pass: Station["pass"] = async (worker, changes) => {
      const changed = { ...job, ...changes };
      const sample = (await worker.ask(changed, PASS_TIMEOUT_MS)) as TrafficSample;
      if (changed.only === "produce") return sample;
      checkDigest(changed, corpus, sample.digest);
      await checkBacklog(topic, changed.subscription);
      return sample;
    };
    return { job, topic, pass, start: () => startTrafficWorker(bench, workload.worker ?? contender) };
  });
}

function memoize<Value>(make: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const made = new Map<string, Promise<Value>>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

function perMessage(sample: TrafficSample, count: number): Sample {
  return {
    ...sample,
    produceCpuUs: (1000 * sample.produceCpuMs) / count,
    consumeCpuUs: (1000 * sample.consumeCpuMs) / count,
    produceRate: (1000 * count) / sample.produceWallMs,
    consumeRate: (1000 * count) / sample.consumeWallMs,
  };
}

export function checkDigest(
  job: Pick<TrafficJob, "size" | "count" | "keyed" | "schema">,
  corpus: Buffer,
  digest: number,
): void {
  const digests = job.schema
    ? createOrders().map(digestOfOrder)
    : sliceCorpus(corpus, job.size).map(({ payload, key }) =>
        job.keyed ? digestOf(payload, key, PROPERTIES) : digestOf(payload),
      );
  let expected = 0;
  for (let index = 0; index < job.count; index++) expected += digests[index % digests.length] ?? 0;
  if (digest !== expected) throw new Error(`Other messages arrived than were sent: digest ${digest}, not ${expected}`);
}

async function checkBacklog(topic: TrafficTopic, subscription: string): Promise<void> {
  for (const end = performance.now() + BACKLOG_WAIT_MS; ; await sleep(20)) {
    const backlog = await topic.backlog(subscription);
    if (backlog === 0) return;
    if (performance.now() > end) throw new Error(`${backlog} entries were left unacknowledged`);
  }
}
