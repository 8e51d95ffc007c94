import { copyFile, mkdtemp, readdir, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { startCluster, startPulsarProxy } from "@pulsekit/testbed";
import { readFlags } from "../flags.ts";
import { SCALABLE_CLUSTER } from "../scalable/plan.ts";
import { runScalableChaos } from "../scalable/run.ts";
import { schedule } from "./faults.ts";
import { BROKER_SETTINGS } from "./plan.ts";
import { runChaos } from "./run.ts";

const shared = { seed: 1, messages: 1_000_000, minutes: 25, "max-minutes": 30, "max-disk-mb": 3000, scalable: false };
const flags = process.argv.includes("--scalable")
  ? readFlags({ ...shared, changes: 100, rate: 2500 })
  : readFlags({ ...shared, faults: 200, rate: 1500, proxy: false });
const start = performance.now();
const seconds = (): string => ((performance.now() - start) / 1000).toFixed(1);
const log = (line: string): void => console.error(`${seconds().padStart(7)} s  ${line}`);

async function megabytesIn(directory: string): Promise<number> {
  const names = await readdir(directory, { recursive: true });
  // The servers may delete a file between the listing and `stat`.
  const files = await Promise.all(names.map((name) => stat(join(directory, name)).catch(() => ({ size: 0 }))));
  return Math.round(files.reduce((sum, { size }) => sum + size, 0) / 1e6);
}

log(`starting a cluster at ${new Date().toISOString()}, for seed ${flags.seed}`);
const cluster = await startCluster("changes" in flags ? SCALABLE_CLUSTER : { settings: BROKER_SETTINGS });
const { brokers, bookie, zooKeeper, metadataStoreUrl } = cluster;
// The proxy cannot use a list of brokers for its lookups, so it learns of them from ZooKeeper.
const discovery = { metadataStoreUrl, configurationMetadataStoreUrl: metadataStoreUrl, brokerServiceURL: "" };
const proxy = "proxy" in flags && flags.proxy ? await startPulsarProxy(brokers[0], { settings: discovery }) : undefined;
const close = (): Promise<unknown> => Promise.all([cluster.close(), proxy?.close()]);
const directory = dirname(brokers[0].logFile);
const closing = new AbortController();
let diskMb = 0;

/**
 * Saves the servers' logs, closes the cluster and exits. The cluster must be closed, because a client that resends in a
 * loop would otherwise fill the disk.
 */
async function abandon(reason: string): Promise<never> {
  clearInterval(guard);
  closing.abort();
  const kept = await mkdtemp(join(tmpdir(), "pulsekit-chaos-logs-"));
  for (const { logFile } of [...brokers, bookie, zooKeeper, ...(proxy ? [proxy] : [])])
    await copyFile(logFile, join(kept, basename(logFile)));
  console.log(`FAILED: ${reason}\nThe servers' logs are in ${kept}`);
  await close();
  return process.exit(1);
}

async function enforceLimits(): Promise<void> {
  diskMb = Math.max(diskMb, await megabytesIn(directory));
  if (diskMb > flags["max-disk-mb"]) await abandon(`the cluster wrote ${diskMb} MB, which is over --max-disk-mb.`);
  if (performance.now() - start > flags["max-minutes"] * 60_000) await abandon("the run took over --max-minutes.");
}

const guard = setInterval(() => void enforceLimits(), 2000);
process.once("SIGINT", () => void abandon("interrupted."));

const options = { brokers, bookie, zooKeeper, proxy, durationMs: flags.minutes * 60_000, log, closing: closing.signal };
const running =
  "changes" in flags
    ? runScalableChaos({ ...flags, ...options })
    : runChaos({ ...flags, ...options, faults: schedule(flags.seed, flags.faults, flags.proxy) });
const report = await running.catch((error: unknown) => abandon(`${String(error)}`));
const { violations, faults, totals, observers } = report;
clearInterval(guard);
console.table(faults);
console.table(observers);
console.log("answers" in report ? report.answers : report.verdict);
console.table({ ...totals, seconds: Number(seconds()), diskMb });
if (Object.keys(violations).length > 0) await abandon(JSON.stringify(violations, null, 2));
await close();
console.log("Passed: no violation.");
