import { copyFile, mkdtemp, readdir, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { startCluster, startPulsarProxy } from "@pulsekit/testbed";
import { readFlags } from "../flags.ts";
import { schedule } from "./faults.ts";
import { BROKER_SETTINGS } from "./plan.ts";
import { runChaos } from "./run.ts";

const flags = readFlags({
  seed: 1,
  messages: 1_000_000,
  faults: 200,
  rate: 1500,
  minutes: 25,
  "max-minutes": 30,
  "max-disk-mb": 3000,
  proxy: false,
});
const start = performance.now();
const seconds = (): string => ((performance.now() - start) / 1000).toFixed(1);
const log = (line: string): void => console.error(`${seconds().padStart(7)} s  ${line}`);

async function megabytesIn(directory: string): Promise<number> {
  const names = await readdir(directory, { recursive: true });
  // The servers delete files meanwhile.
  const files = await Promise.all(names.map((name) => stat(join(directory, name)).catch(() => ({ size: 0 }))));
  return Math.round(files.reduce((sum, { size }) => sum + size, 0) / 1e6);
}

log(`starting a cluster at ${new Date().toISOString()}, for seed ${flags.seed}`);
const cluster = await startCluster({ settings: BROKER_SETTINGS });
const { brokers, bookie, zooKeeper, metadataStoreUrl } = cluster;
// The proxy cannot use a list of brokers for its lookups, so it learns of them from ZooKeeper.
const discovery = { metadataStoreUrl, configurationMetadataStoreUrl: metadataStoreUrl, brokerServiceURL: "" };
const proxy = flags.proxy ? await startPulsarProxy(brokers[0], { settings: discovery }) : undefined;
const close = (): Promise<unknown> => Promise.all([cluster.close(), proxy?.close()]);
const directory = dirname(brokers[0].logFile);
const closing = new AbortController();
let diskMb = 0;

/** A client that resends in a loop would fill the disk whatever the run did, so the cluster has to go. */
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

const { violations, faults, totals, observers, answers } = await runChaos({
  ...flags,
  brokers,
  bookie,
  zooKeeper,
  proxy,
  faults: schedule(flags.seed, flags.faults, flags.proxy),
  durationMs: flags.minutes * 60_000,
  log,
  closing: closing.signal,
}).catch((error: unknown) => abandon(`${String(error)}`));
clearInterval(guard);
console.table(faults);
console.table(observers);
console.log(answers);
console.table({ ...totals, seconds: Number(seconds()), diskMb });
if (Object.keys(violations).length > 0) await abandon(JSON.stringify(violations, null, 2));
await close();
console.log("Passed: no violation.");
