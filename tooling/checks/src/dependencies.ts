import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Check } from "./check.ts";
import { type Dependencies, publishedMembers, readManifest } from "./workspace.ts";

/** A URL would tie the lockfile to the registry or mirror of whoever wrote it. */
export const lockfile: Check = ({ root }) =>
  readFileSync(join(root, "pnpm-lock.yaml"), "utf8")
    .split("\n")
    .flatMap((line, index) =>
      /:\/\/|\btarball:/.test(line) && !/^\s*deprecated:/.test(line)
        ? [`pnpm-lock.yaml:${index + 1} names an address: ${line.trim()}`]
        : [],
    );

/** An install from a git URL gets only the root's dependencies, so they repeat those of every published package. */
export const rootDependencies: Check = ({ root, fix }) => {
  const { catalog = {} }: { catalog?: Dependencies } = parse(readFileSync(join(root, "pnpm-workspace.yaml"), "utf8"));
  const manifest = readManifest(root);
  const problems: string[] = [];
  let changed = false;
  for (const field of ["dependencies", "optionalDependencies", "peerDependencies"] as const) {
    const wanted = new Map<string, string>();
    for (const member of publishedMembers(root)) {
      for (const [name, written] of Object.entries(member.manifest[field] ?? {})) {
        if (written.startsWith("workspace:")) continue;
        const range = written === "catalog:" ? (catalog[name] ?? written) : written;
        const other = wanted.get(name) ?? range;
        if (other !== range) problems.push(`${member.path} wants ${name} ${range}, and another package ${other}.`);
        wanted.set(name, other);
      }
    }
    const expected = Object.fromEntries([...wanted].sort(([a], [b]) => (a < b ? -1 : 1)));
    if (isDeepStrictEqual(manifest[field] ?? {}, expected)) continue;
    manifest[field] = expected;
    changed = true;
    if (!fix) problems.push(`The root's ${field} differ from the packages'. Run: npm run fix -- root-dependencies`);
  }
  if (fix && changed) {
    writeFileSync(join(root, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    execFileSync("pnpm", ["install", "--no-frozen-lockfile", "--prefer-offline"], { cwd: root });
  }
  return problems;
};
