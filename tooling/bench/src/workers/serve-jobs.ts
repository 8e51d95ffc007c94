import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Sample } from "../suite.ts";

/** The main loop of a worker written for Node. A job that throws ends the process, which fails the measurement. */
export async function serveJobs<Job>(handle: (job: Job) => Promise<Sample>): Promise<void> {
  for await (const line of createInterface(process.stdin)) {
    console.log(JSON.stringify(await handle(JSON.parse(line) as Job)));
  }
}

/** The wall time of `work`, and the CPU time of all the process's threads during it. */
export async function timed(work: () => Promise<unknown>): Promise<{ wallMs: number; cpuMs: number }> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { wallMs: performance.now() - start, cpuMs: (user + system) / 1000 };
}

/** `resourceUsage().maxRSS` would count the memory of the process that started this one. */
export function peakMiB(): number {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS / 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]) / 1024;
}
