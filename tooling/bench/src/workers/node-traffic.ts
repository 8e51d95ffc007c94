// What the two Node clients share, so that they differ in nothing but the client.
import { readFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { quantile } from "../statistics.ts";
import type { Sample } from "../suite.ts";
import { sliceCorpus, type TrafficJob, type TrafficSample } from "../traffic/job.ts";
import { peakMiB, timed } from "./serve-jobs.ts";

export interface TrafficClient {
  openProducer(): Promise<{ send: (payload: Buffer, key: string) => Promise<unknown>; close: () => Promise<unknown> }>;
  /** `drain` receives and acks all, closes the consumer, which flushes the acks, and returns the digest. */
  openConsumer(): Promise<{ drain: () => Promise<number> }>;
  close(): Promise<unknown>;
}

let corpus: Buffer | undefined;

export async function runTraffic(job: TrafficJob, client: TrafficClient): Promise<TrafficSample> {
  const messages = sliceCorpus((corpus ??= readFileSync(job.corpus)), job.size);
  const loopDelay = job.watchLoop ? monitorEventLoopDelay({ resolution: 1 }) : undefined;
  const loopDelays: number[] = [];
  const phase = async (work: () => Promise<unknown>) => {
    loopDelay?.enable();
    const times = await timed(work);
    loopDelay?.disable();
    loopDelays.push((loopDelay?.percentile(99) ?? 0) / 1e6);
    loopDelay?.reset();
    return times;
  };

  const producer = await client.openProducer();
  const send = (index: number): Promise<unknown> => {
    const message = messages[index % messages.length];
    if (!message) throw new Error("The corpus is empty");
    return producer.send(message.payload, message.key);
  };
  let latency: Sample = {};
  const produce = await phase(async () => {
    if (job.window === 1) latency = await sendOneByOne(job.count, send);
    else await sendInWindow(job.count, job.window, send);
  });
  await producer.close();

  const consumer = await client.openConsumer();
  let digest = 0;
  const consume = await phase(async () => (digest = await consumer.drain()));
  await client.close();
  return {
    ...latency,
    ...(loopDelay && { loopDelayMs: Math.max(...loopDelays) }),
    produceWallMs: produce.wallMs,
    produceCpuMs: produce.cpuMs,
    consumeWallMs: consume.wallMs,
    consumeCpuMs: consume.cpuMs,
    peakMiB: peakMiB(),
    digest,
  };
}

/** Keeps `window` sends in flight until `count` have been confirmed. */
export function sendInWindow(count: number, window: number, send: (index: number) => Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    let [started, confirmed] = [0, 0];
    const onReceipt = (): void => {
      if (++confirmed === count) resolve();
      else if (started < count) send(started++).then(onReceipt, reject);
    };
    while (started < Math.min(window, count)) send(started++).then(onReceipt, reject);
  });
}

async function sendOneByOne(count: number, send: (index: number) => Promise<unknown>): Promise<Sample> {
  const times: number[] = [];
  while (times.length < count) {
    const start = performance.now();
    await send(times.length);
    times.push(performance.now() - start);
  }
  return { p50Ms: quantile(times, 0.5), p99Ms: quantile(times, 0.99) };
}
