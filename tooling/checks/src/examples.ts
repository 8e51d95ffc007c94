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
export function linkPackages(root: string, scratch: string): void {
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

/** What an example printed, or why it failed. */
export type Outcome = { readonly output: string } | { readonly problem: string };

async function runExample({ place, code }: Example, scratch: string): Promise<Outcome> {
  const entry = pathToFileURL(join(scratch, "node_modules/@pulsekit/broker/dist/index.js"));
  const { startBroker }: { startBroker: () => Promise<Pulsar> } = await import(entry.href);
  const cwd = mkdtempSync(join(scratch, "example-"));
  writeFileSync(join(cwd, "example.mjs"), code);
  const broker = await startBroker();
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    const env = { PULSAR_URL: broker.url, PULSAR_ADMIN_URL: broker.adminUrl, FORCE_COLOR: undefined };
    return { output: await run([process.execPath, "example.mjs"], { cwd, env, signal }) };
  } catch (error) {
    const what = signal.aborted ? `did not exit within ${TIME_LIMIT_MS / 1000} s` : "failed";
    return { problem: `${place}: the example ${what}. ${error instanceof Error ? error.message : ""}` };
  } finally {
    await broker.close();
  }
}

/** Runs each as an ES module, in an empty folder, beside a new embedded broker. The outcomes are in the same order. */
export async function runExamples(root: string, all: readonly Example[]): Promise<Outcome[]> {
  const queue = all.entries();
  const scratch = mkdtempSync(join(tmpdir(), "pulsekit-examples-"));
  const outcomes: Outcome[] = [];
  try {
    linkPackages(root, scratch);
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (const [index, example] of queue) outcomes[index] = await runExample(example, scratch);
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return outcomes;
}

/** Each example exits by itself with 0. */
export const examples: Check = async (options) =>
  (await runExamples(options.root, findExamples(options))).flatMap((each) => ("problem" in each ? each.problem : []));
