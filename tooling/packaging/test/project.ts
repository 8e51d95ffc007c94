import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Member, projectFiles, publishedMembers, runtimeDependencies } from "@pulsekit/checks";
import { type Command, run } from "@pulsekit/testbed";
import { inject } from "vitest";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
export const root = here("../../..");

export const published = publishedMembers(root);
export const libraries = published.filter(({ manifest }) => manifest.exports?.["."]);
export const nameOf = ({ manifest }: Member) => manifest.name;
/** Not through pnpm's shims, whose NODE_PATH leads into the checkout. */
export const tool = (script: string) => [process.execPath, here(`../node_modules/${script}`)] as const;
export const typeRoot = here("../node_modules/@types");
export const readPage = (path: string) => readFileSync(join(root, path), "utf8");
/** What a page says to install from a registry, if it says so. */
export const namesToInstall = (page: string) => /^npm install (@pulsekit.*)$/m.exec(readPage(page))?.[1].split(" ");
export const ROUND_TRIP_PASSED = "500 messages came back\n";

export function tarballOf({ manifest: { name, version } }: Member) {
  return join(inject("scratch"), "tarballs", `${name.slice(1).replace("/", "-")}-${version}.tgz`);
}

/** The named packages, and those of ours that they need. */
export function closure(...names: string[]): Member[] {
  const direct = published.filter((member) => names.includes(nameOf(member)));
  return [...new Set(direct.flatMap((member) => [member, ...closure(...runtimeDependencies(member.manifest))]))];
}

// What pnpm and vitest tell their children would let a project find packages and programs in the checkout.
const userEnvironment = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) =>
        /^(npm_(?!config_(registry|cache)$)|pnpm_|NODE_(PATH|ENV)$|INIT_CWD$|PULSAR_|VITEST)/.test(name),
      )
      .map((name) => [name, undefined]),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

/** An empty folder outside the checkout. */
export function folder() {
  const path = mkdtempSync(join(inject("scratch"), "project-"));
  const runHere = (...command: Command) =>
    run(command, { cwd: path, env: userEnvironment, signal: AbortSignal.timeout(500_000) });
  return {
    path,
    env: userEnvironment,
    write: (file: string, text: string) => writeFileSync(join(path, file), text),
    run: runHere,
    install: (...args: string[]) => runHere("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args),
  };
}

/** A user's project after `npm install ...args`, holding the programs in fixtures/. */
export async function install(...args: string[]) {
  const project = folder();
  cpSync(here("fixtures"), project.path, { recursive: true });
  project.write("package.json", '{ "private": true }');
  await project.install(...args);
  return project;
}

/** The version of each copy of each package in a project. */
export function installedIn({ path }: { path: string }) {
  const { packages } = JSON.parse(readFileSync(join(path, "node_modules", ".package-lock.json"), "utf8"));
  const versions: Record<string, string[]> = {};
  for (const [location, { version }] of Object.entries(packages))
    (versions[location.replace(/.*node_modules\//, "")] ??= []).push(version);
  return versions;
}

/** A git repository of the checkout as it is now, committed or not. */
export async function snapshot() {
  const copy = folder();
  for (const file of projectFiles(root)) cpSync(join(root, file), join(copy.path, file));
  await copy.run("git", "init", "-q", "-b", "main");
  await copy.run("git", "config", "user.name", "test");
  await copy.run("git", "config", "user.email", "test@example.invalid");
  await copy.run("git", "add", "-A");
  await copy.run("git", "commit", "-qm", "Snapshot");
  return copy;
}
