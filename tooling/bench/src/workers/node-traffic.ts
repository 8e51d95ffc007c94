// What the Node clients share, so that they differ in nothing but the client.
import { readFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { quantile } from "../statistics.ts";
import type { Sample } from "../suite.ts";
import { sliceCorpus, type TrafficJob } from "../traffic/job.ts";
import { peakMiB, timed } from "./serve-jobs.ts";

type Send = (index: number) => Promise<unknown>;

export interface TrafficClient {
  /** `send` publishes the job's message of that number. */
  openProducer(): Promise<{ send: Send; close: () => Promise<unknown> }>;
  /** `drain` receives and acks all, closes the consumer, which flushes the acks, and returns the digest. */
  openConsumer(): Promise<{ drain: () => Promise<number> }>;
  close(): Promise<unknown>;
}

let corpus: Buffer | undefined;

/** Gives the payload and key of each message of a job. */
export function messagesOf(job: TrafficJob): (index: number) => { payload: Buffer; key: string } {
  return cycle(sliceCorpus((corpus ??= readFileSync(job.corpus)), job.size));
}

/** Gives the item of each index, wrapping around. */
export function cycle<Item>(items: readonly Item[]): (index: number) => Item {
  if (items.length === 0) throw new Error("There are no messages to send");
  return (index) => items[index % items.length] as Item;
}

/** Gives a `TrafficSample`. */
export async function runTraffic(job: TrafficJob, client: TrafficClient): Promise<Sample> {
  const sample: Record<string, number> = {};
  const loopDelay = job.watchLoop ? monitorEventLoopDelay({ resolution: 1 }) : undefined;
  const phase = async (name: string, work: () => Promise<unknown>): Promise<void> => {
    loopDelay?.enable();
    const { wallMs, cpuMs } = await timed(work);
    sample[`${name}WallMs`] = wallMs;
    sample[`${name}CpuMs`] = cpuMs;
    if (!loopDelay) return;
    loopDelay.disable();
    sample.loopDelayMs = Math.max(sample.loopDelayMs ?? 0, loopDelay.percentile(99) / 1e6);
    loopDelay.reset();
  };

  if (job.only !== "consume") {
    const { send, close } = await client.openProducer();
    await phase("produce", async () => {
      if (job.window === 1) Object.assign(sample, await sendOneByOne(job.count, send));
      else await (job.sliding ? sendInWindow : sendInGroups)(job.count, job.window, send);
    });
    await close();
  }
  if (job.only !== "produce") {
    const { drain } = await client.openConsumer();
    await phase("consume", async () => (sample.digest = await drain()));
  }
  await client.close();
  const { user, system } = process.cpuUsage();
  return { ...sample, processCpuMs: (user + system) / 1000, peakMiB: peakMiB() };
}

/** Starts `size` sends and awaits them together, until `count` have been confirmed. */
export async function sendInGroups(count: number, size: number, send: Send): Promise<void> {
  for (let index = 0; index < count; ) {
    const sends: Promise<unknown>[] = [];
    while (sends.length < size && index < count) sends.push(send(index++));
    await Promise.all(sends);
  }
}

/** Keeps `window` sends in flight until `count` have been confirmed. */
export function sendInWindow(count: number, window: number, send: Send): Promise<void> {
  return new Promise((resolve, reject) => {
    let [started, confirmed] = [0, 0];
    const onReceipt = (): void => {
      if (++confirmed === count) resolve();
      else if (started < count) send(started++).then(onReceipt, reject);
    };
    while (started < Math.min(window, count)) send(started++).then(onReceipt, reject);
  });
}

async function sendOneByOne(count: number, send: Send): Promise<Sample> {
  const times: number[] = [];
  while (times.length < count) {
    const start = performance.now();
    await send(times.length);
    times.push(performance.now() - start);
  }
  return { p50Ms: quantile(times, 0.5), p99Ms: quantile(times, 0.99) };
}
