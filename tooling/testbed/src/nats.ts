import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { freePorts, isListening, LOOPBACK } from "./ports.ts";
import { requireProgram, run } from "./process.ts";
import { inScratchFolder } from "./scratch.ts";
import { ServerProcess } from "./server-process.ts";

const SERVICES_VERSION = "3.0.0-25";
/** A release that still runs on Node 20. */
const CLIENT_VERSION = "3.3.1";

export interface Nats {
  readonly url: string;
  close(): Promise<void>;
}

/**
 * Unpacks Debian's package into the cache. Installing it would need root, and would start a server on every interface.
 */
async function installNatsServer(): Promise<string> {
  const directory = await cached("nats-server-debian", async (cwd) => {
    const remedy =
      "The benchmark takes nats-server from Debian or Ubuntu. Elsewhere, set NATS_URL to a server of yours.";
    await run([requireProgram("apt-get", remedy), "download", "nats-server"], { cwd });
    const archive = (await readdir(cwd)).find((name) => name.endsWith(".deb")) ?? "nats-server.deb";
    await run([requireProgram("dpkg-deb", remedy), "--extract", archive, "."], { cwd });
  });
  const programs = ["usr/sbin", "usr/bin"].map((folder) => join(directory, folder)).join(":");
  return requireProgram("nats-server", `Delete ${directory} and try again.`, programs);
}

/** The server at NATS_URL, which `close` leaves running, or else a new one on loopback. */
export async function connectOrStartNats(): Promise<Nats> {
  const url = process.env.NATS_URL;
  if (url) return { url, close: async () => {} };
  return inScratchFolder(async (directory) => {
    const program = await installNatsServer();
    const port = await freePorts(1);
    const server = new ServerProcess({
      name: "nats",
      directory,
      command: [program, "--addr", LOOPBACK, "--port", String(port)],
      isReady: () => isListening(port),
    });
    await server.start();
    return { url: `nats://${LOOPBACK}:${port}`, close: () => server.kill() };
  });
}

/**
 * The environment of a Node process that can require `@nats-io/services` and `@nats-io/transport-node`, installed on
 * first use.
 */
export async function installNatsPeer(): Promise<Record<string, string>> {
  const directory = await cached(`peer-nats-${SERVICES_VERSION}-${CLIENT_VERSION}`, async (cwd) => {
    const dependencies = { "@nats-io/services": SERVICES_VERSION, "@nats-io/transport-node": CLIENT_VERSION };
    await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies }));
    await run(["npm", "install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
  });
  return { NODE_PATH: join(directory, "node_modules") };
}
