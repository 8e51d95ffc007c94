import { connect } from "@pulsekit/client";
import { type Bench, OURS, type Scenario, type Suite } from "../suite.ts";
import { startNodeWorker } from "../traffic/contenders.ts";
import { createCorpus } from "../traffic/corpus.ts";
import { digestOf, sliceCorpus } from "../traffic/job.ts";
import type { Worker } from "../worker.ts";
import { sendInWindow } from "../workers/node-traffic.ts";
import type { RunJob } from "../workers/pulsekit-run.ts";

const MESSAGES = 500_000;
const SIZE = 100;
const WARM_UP_PASSES = 2;
const unit = "CPU µs/msg";

/** Stores keyed messages in batches of 100, and gives their digest. */
async function fill(bench: Bench, topic: string, count: number): Promise<number> {
  const messages = sliceCorpus(createCorpus(SIZE), SIZE);
  const client = await connect(bench.url);
  const producer = await client.createProducer({ topic, batching: { maxMessages: 100 }, initialSubscription: "keep" });
  let digest = 0;
  await sendInWindow(count, 1000, (index) => {
    const { payload, key } = messages[index % messages.length] as (typeof messages)[number];
    digest += digestOf(payload, key);
    return producer.send({ value: payload, key });
  });
  await client.close();
  return digest;
}

const run: Scenario = {
  name: "workers",
  contenders: [OURS],
  rows: [
    { title: "run", metric: "plain", unit },
    { title: "run with retries and a timeout", metric: "guarded", unit },
    { title: "The second over the first", metric: "ratio", unit: "×", targets: [{ below: 1.5 }] },
    { title: "run with both, and a handler that reads its signal", metric: "signal", unit },
    { title: "runBatch with both, 500 at a time", metric: "batch", unit },
  ],
  async prepare(bench) {
    const [topic, count] = [await bench.createTopic(), bench.scaled(MESSAGES)];
    const expected = await fill(bench, topic, count);
    const pass = async (worker: Worker, mode: RunJob["mode"]): Promise<number> => {
      const { cpuMs = Number.NaN, digest, acks } = await worker.ask({ url: bench.url, topic, count, mode });
      if (digest !== expected || acks !== count) throw new Error(`${mode}: other messages were handled than were sent`);
      return (1000 * cpuMs) / count;
    };
    // A process for each, so that none runs code that V8 has compiled for another.
    const warmed = async (mode: RunJob["mode"]): Promise<() => Promise<number>> => {
      const worker = await startNodeWorker(bench, OURS, "pulsekit-run");
      for (let done = 0; done < WARM_UP_PASSES; done++) await pass(worker, mode);
      return () => pass(worker, mode);
    };
    const measure = {
      plain: await warmed("plain"),
      guarded: await warmed("guarded"),
      signal: await warmed("signal"),
      batch: await warmed("batch"),
    };
    return async () => {
      const [plain, guarded] = [await measure.plain(), await measure.guarded()];
      return { plain, guarded, ratio: guarded / plain, signal: await measure.signal(), batch: await measure.batch() };
    };
  },
};

export const suite: Suite = { title: "Workers: 100 B, keyed, 16 handlers at once", order: 6, scenarios: [run] };
