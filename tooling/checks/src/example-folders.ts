// The surroundings of an example: a folder outside the checkout that can import our packages, and a broker of its own.
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Pulsar } from "@pulsekit/testbed";
import type { Place } from "./follow-page.ts";
import { members, runtimeDependencies } from "./workspace.ts";

const AT_ONCE = 3;
/** The commands that a reader's project has, and their files in node_modules. */
const COMMANDS = {
  pulsekit: "@pulsekit/cli/dist/main.js",
  tsc: "typescript/bin/tsc",
  tsx: "tsx/dist/cli.mjs",
  vitest: "vitest/vitest.mjs",
};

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

function writeCommands(scratch: string): void {
  const write = (name: string, command: string) =>
    writeFileSync(join(scratch, "bin", name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  mkdirSync(join(scratch, "bin"));
  for (const [name, file] of Object.entries(COMMANDS)) write(name, `node "${join(scratch, "node_modules", file)}"`);
  // The real npx would download a command that it does not find.
  write("npx", "");
}

async function inNewFolder<Result>(scratch: string, job: (place: Place) => Promise<Result>): Promise<Result> {
  const entry = pathToFileURL(join(scratch, "node_modules/@pulsekit/broker/dist/index.js"));
  const { startBroker }: { startBroker: () => Promise<Pulsar> } = await import(entry.href);
  const [cwd, home] = [mkdtempSync(join(scratch, "example-")), mkdtempSync(join(scratch, "home-"))];
  const broker = await startBroker();
  const inherited = Object.keys(process.env).filter((name) => /^(PULSAR_|PULSEKIT_|XDG_|FORCE_COLOR$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    PULSAR_URL: broker.url,
    PULSAR_ADMIN_URL: broker.adminUrl,
    PATH: [join(scratch, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    no_proxy: "*",
  };
  try {
    return await job({ cwd, env });
  } finally {
    await broker.close();
  }
}

/** Runs each job in an empty folder, beside a new embedded broker. The results are in the same order. */
export async function inExampleFolders<Result>(
  root: string,
  jobs: readonly ((place: Place) => Promise<Result>)[],
): Promise<Result[]> {
  const queue = jobs.entries();
  const scratch = mkdtempSync(join(tmpdir(), "pulsekit-examples-"));
  const results: Result[] = [];
  try {
    linkPackages(root, scratch);
    writeCommands(scratch);
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (const [index, job] of queue) results[index] = await inNewFolder(scratch, job);
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return results;
}
