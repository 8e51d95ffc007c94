import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@pulsekit/client";
import { serveJobs, timed } from "./serve-jobs.ts";

export interface IdleJob {
  readonly url: string;
  readonly topic: string;
  readonly consumers: number;
  readonly idleMs: number;
}

await serveJobs(async ({ url, topic, consumers: length, idleMs }: IdleJob) => {
  const client = await connect(url);
  const subscribing = Array.from({ length }, () => client.subscribe({ topic, subscription: "idle", type: "shared" }));
  // Each waits for a message, as an idle service does. Closing the client ends the waits.
  const waits = Promise.allSettled((await Promise.all(subscribing)).map((consumer) => consumer.receive()));
  await sleep(idleMs / 4);
  const { wallMs, cpuMs } = await timed(() => sleep(idleMs));
  await client.close();
  await waits;
  return { cpuPercent: (100 * cpuMs) / wallMs };
});
