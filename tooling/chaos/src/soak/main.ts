import { fork } from "node:child_process";
import { once } from "node:events";
import { createAdmin } from "@pulsekit/admin";
import { startProxy, startPulsar } from "@pulsekit/testbed";
import { readFlags } from "../flags.ts";
import { Random } from "../random.ts";
import { within } from "../waiting.ts";
import { MIB, type Sample, trends } from "./memory.ts";
import { LIMIT_BYTES, WIDE_TOPIC } from "./pressure.ts";
import type { Note } from "./subject.ts";

const FAULT_INTERVAL_MS = 3000;
const GRACE_MS = 600_000;

const { minutes, seed } = readFlags({ minutes: 20, seed: 1 });
const random = new Random(seed, "soak");
const mebibytes = (bytes: number): string => `${(bytes / MIB).toFixed(2)} MiB`;
const pulsar = await startPulsar({ settings: { transactionCoordinatorEnabled: false } });
const admin = createAdmin(pulsar.adminUrl);
const proxy = await startProxy(pulsar.url);
await admin.topics.create("steady", { partitions: 2 });
await admin.topics.create(WIDE_TOPIC, { partitions: 500 });

const samples: Sample[] = [];
const failures: string[] = [];
let faults: NodeJS.Timeout | undefined;

function disturb(): void {
  if (random.fraction() < 0.75) proxy.cut();
  else admin.topics.unload("steady").catch((error: unknown) => console.error(`An unload failed: ${String(error)}`));
}

async function hear(note: Note): Promise<void> {
  if ("sample" in note) {
    const { heap, buffers, handles } = note.sample;
    samples.push(note.sample);
    const counts = Object.entries(note.counts).map(([name, count]) => `${count} ${name}`);
    console.log(`heap ${mebibytes(heap)}, buffers ${mebibytes(buffers)}, ${handles} handles; ${counts.join(", ")}`);
  } else if ("pressure" in note) {
    const { situation, messageBytes, heldMessages, heldBytes } = note.pressure;
    const line = `${situation}: ${heldMessages} messages of ${messageBytes} bytes hold ${mebibytes(heldBytes)}`;
    console.log(line);
    if (heldBytes > LIMIT_BYTES) failures.push(`${line}, over the limit of ${mebibytes(LIMIT_BYTES)}`);
  } else {
    clearInterval(faults);
    if (note.network === "faulty") faults = setInterval(disturb, FAULT_INTERVAL_MS);
    if (note.network === "away") {
      proxy.refuse();
      proxy.cut();
    } else await proxy.accept();
    subject.send("done");
  }
}

const durationMs = minutes * 60_000;
const subject = fork(new URL("subject.js", import.meta.url), [proxy.url, `${durationMs}`], {
  execArgv: ["--expose-gc"],
});
subject.on("message", (note) => void hear(note as Note));
const exit = await within(once(subject, "exit"), durationMs + GRACE_MS);
if (exit?.[0] !== 0) failures.push(exit ? "the clients' process failed" : "the clients' process did not end by itself");
subject.kill();
clearInterval(faults);
await proxy.close();
await pulsar.close();

for (const { measure, quarters, level } of minutes > 0 ? trends(samples) : []) {
  console.log(`${measure} by quarter: ${quarters.map(measure === "handles" ? String : mebibytes).join(", ")}`);
  if (!level) failures.push(`${measure} did not level off`);
}
console.log(failures.length > 0 ? `FAILED: ${failures.join("; ")}` : "Passed.");
process.exitCode = failures.length > 0 ? 1 : 0;
