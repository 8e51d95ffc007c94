import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Pulsar, run } from "@pulsekit/testbed";
import type { Check } from "./check.ts";
import { type Example, findExamples } from "./markdown.ts";
import { members, runtimeDependencies } from "./workspace.ts";

const TIME_LIMIT_MS = 60_000;
const AT_ONCE = 3;

/** Lets an example import any of our packages, and any library that one of them uses or is tested with. */
function linkPackages(root: string, scratch: string): void {
  const link = (name: string, target: string) => {
    const path = join(scratch, "node_modules", name);
    if (existsSync(path) || !existsSync(target)) return;
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  };
  for (const { directory, manifest } of members(root)) {
    link(manifest.name, directory);
    for (const name of [...runtimeDependencies(manifest), ...Object.keys(manifest.devDependencies ?? {})]) {
      link(name, join(directory, "node_modules", name));
    }
  }
}

async function runExample({ place, code }: Example, scratch: string): Promise<string[]> {
  const entry = pathToFileURL(join(scratch, "node_modules/@pulsekit/broker/dist/index.js"));
  const { startBroker }: { startBroker: () => Promise<Pulsar> } = await import(entry.href);
  const cwd = mkdtempSync(join(scratch, "example-"));
  writeFileSync(join(cwd, "example.mjs"), code);
  const broker = await startBroker();
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    const env = { PULSAR_URL: broker.url, PULSAR_ADMIN_URL: broker.adminUrl };
    await run([process.execPath, "example.mjs"], { cwd, env, signal });
    return [];
  } catch (error) {
    const what = signal.aborted ? `did not exit within ${TIME_LIMIT_MS / 1000} s` : "failed";
    return [`${place}: the example ${what}. ${error instanceof Error ? error.message : ""}`];
  } finally {
    await broker.close();
  }
}

/** Each example runs as an ES module, in an empty folder, beside a new embedded broker, and exits by itself with 0. */
export const examples: Check = async (options) => {
  const queue = findExamples(options).values();
  const scratch = mkdtempSync(join(tmpdir(), "pulsekit-examples-"));
  const problems: string[] = [];
  try {
    linkPackages(options.root, scratch);
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (const example of queue) problems.push(...(await runExample(example, scratch)));
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return problems;
};
