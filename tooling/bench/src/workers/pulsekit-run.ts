import { type Consumer, connect, type HandlerContext, type ReceivedMessage } from "@pulsekit/client";
import { digestOf } from "../traffic/job.ts";
import { serveJobs, timed } from "./serve-jobs.ts";

export interface RunJob {
  readonly url: string;
  readonly topic: string;
  readonly count: number;
  readonly mode: "plain" | "guarded" | "signal" | "batch";
}

const GUARDS = { retries: { attempts: 5, delayMs: 200 }, timeoutMs: 30_000 };

/** Handles `count` messages with an async handler that does next to nothing, and gives their digest. */
async function drain(consumer: Consumer, { count, mode }: RunJob): Promise<number> {
  const stop = new AbortController();
  const options = { concurrency: 16, signal: stop.signal, ...(mode !== "plain" && GUARDS) };
  let [digest, handled] = [0, 0];
  const note = ({ data, key }: ReceivedMessage): void => {
    digest += digestOf(data, key);
    if (++handled === count) stop.abort();
  };
  const withSignal = async (message: ReceivedMessage, { signal }: HandlerContext): Promise<void> => {
    signal.throwIfAborted();
    note(message);
  };
  if (mode === "batch") await consumer.runBatch(async (all) => all.forEach(note), { ...options, maxMessages: 500 });
  else await consumer.run(mode === "signal" ? withSignal : async (message) => note(message), options);
  return digest;
}

await serveJobs(async (job: RunJob) => {
  const client = await connect(job.url);
  const consumer = await client.subscribe({ topic: job.topic, subscription: job.mode, from: "earliest" });
  let digest = 0;
  const { cpuMs } = await timed(async () => (digest = await drain(consumer, job)));
  const { acks } = consumer.stats();
  await consumer.unsubscribe();
  await client.close();
  return { cpuMs, digest, acks };
});
