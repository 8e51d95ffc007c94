import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { mkdtemp, rm, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { freePorts, run } from "@pulsekit/testbed";
import { type TestBroker, target } from "#harness";

const FOLDER = join(import.meta.dirname, "fixtures", "programs");
const COMPAT = dirname(createRequire(import.meta.url).resolve("@pulsekit/compat/package.json"));

/** Programs written for pulsar-client. Beside each, a `.txt` file holds what it prints with that package. */
export const programs = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".cjs"))
  .map((file) => basename(file, ".cjs"));

export function recordedOutputOf(program: string): string {
  return join(FOLDER, `${program}.txt`);
}

interface RunOptions {
  readonly signal: AbortSignal;
  /** Holds the official package. Without it, "pulsar-client" is an alias of ours. */
  readonly nodeModules?: string;
  readonly args?: string[];
  readonly env?: Record<string, string>;
}

/** What a program prints. It must exit by itself. */
export function runProgram(program: string, broker: TestBroker, signal: AbortSignal, nodeModules?: string) {
  // This one writes pulsar:// URLs of its own, and gives the TLS options values that only a plain connection ignores.
  const url = program === "odd-client" ? broker.plainUrl : broker.url;
  // The programs also look topics up by HTTP, and an HTTPS lookup through Pulsar's proxy finds no broker with TLS.
  const adminUrl = target.proxy === "tls-proxy" ? broker.directAdminUrl : broker.adminUrl;
  return runFixture(`programs/${program}`, { url, adminUrl }, { signal, nodeModules });
}

/** The same for any program under fixtures/. */
export async function runFixture(name: string, broker: Pick<TestBroker, "url" | "adminUrl">, options: RunOptions) {
  const { signal, nodeModules, args = [] } = options;
  const cwd = await mkdtemp(join(tmpdir(), "pulsekit-compat-"));
  try {
    if (!nodeModules) await symlink(COMPAT, join(cwd, "pulsar-client"));
    const closedPort = await freePorts(1);
    const env = {
      NODE_PATH: nodeModules ?? cwd,
      FORCE_EXIT: nodeModules && "1",
      PULSAR_URL: broker.url,
      PULSAR_ADMIN_URL: broker.adminUrl,
      CLOSED_URL: `pulsar://127.0.0.1:${closedPort}`,
      TOPIC_PREFIX: `compat-${randomBytes(6).toString("hex")}`,
      ...options.env,
    };
    return await run([process.execPath, join(FOLDER, "..", `${name}.cjs`), ...args], { cwd, env, signal });
  } finally {
    await rm(cwd, { recursive: true });
  }
}
