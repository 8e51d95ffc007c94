import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached, installCppPeer, installNodePeer, javaProgram, requireProgram, run } from "@pulsekit/testbed";
import { type Bench, OURS } from "../suite.ts";
import type { Worker } from "../worker.ts";
import { SCALABLE_VERSION } from "./topics.ts";

const PEERS = new URL("../../peers/", import.meta.url);

/** Starts workers/NAME.js, which can `require` the official Node client if that is the contender. */
export async function startNodeWorker(bench: Bench, contender: string, name: string): Promise<Worker> {
  const peer = contender === OURS ? {} : { NODE_PATH: (await installNodePeer()).nodeModules };
  // With this variable set, Node parses every root certificate as it starts. That cost belongs to neither client.
  const env = { ...peer, NODE_EXTRA_CA_CERTS: undefined };
  return bench.startWorker(bench.node(new URL(`../workers/${name}.js`, import.meta.url)), env);
}

/** The process that does a `TrafficJob` with the contender's client. */
export async function startTrafficWorker(bench: Bench, contender: string): Promise<Worker> {
  if (contender === "cpp") return bench.startWorker([await compileCppWorker()]);
  if (contender === "compat") return startNodeWorker(bench, OURS, "compat-traffic");
  if (contender === "java-v5") {
    const options = { version: SCALABLE_VERSION, fullSpeed: true };
    return bench.startWorker(await javaProgram(new URL("ScalableTraffic.java", PEERS), options));
  }
  if (contender !== "java") return startNodeWorker(bench, contender, `${contender}-traffic`);
  return bench.startWorker(await javaProgram(new URL("Traffic.java", PEERS), { fullSpeed: true }));
}

async function compileCppWorker(): Promise<string> {
  const source = fileURLToPath(new URL("traffic.cc", PEERS));
  const { flags } = await installCppPeer();
  const hash = createHash("sha256")
    .update(await readFile(source))
    .update(flags.join())
    .digest("hex");
  const folder = await cached(`bench-cpp-${hash.slice(0, 16)}`, async (output) => {
    const compiler = requireProgram("g++", "Install g++ to measure the C++ client.");
    await run([compiler, "-std=c++17", "-O3", "-pthread", source, "-o", join(output, "traffic"), ...flags]);
  });
  return join(folder, "traffic");
}
