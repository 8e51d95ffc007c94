import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

export type Dependencies = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  description?: string;
  private?: boolean;
  bin?: Record<string, string>;
  exports?: Record<string, unknown>;
  scripts?: Record<string, string>;
  dependencies?: Dependencies;
  devDependencies?: Dependencies;
  optionalDependencies?: Dependencies;
  peerDependencies?: Dependencies;
}

export interface Member {
  /** From the root, such as "packages/client". */
  readonly path: string;
  readonly directory: string;
  readonly manifest: Manifest;
}

export function readManifest(directory: string): Manifest {
  const manifest: Manifest = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  return manifest;
}

export function members(root: string): Member[] {
  return ["packages", "apps", "tooling"]
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((path) => existsSync(join(root, path, "package.json")))
    .map((path) => ({ path, directory: join(root, path), manifest: readManifest(join(root, path)) }));
}

export function publishedMembers(root: string): Member[] {
  return members(root).filter(({ manifest }) => !manifest.private);
}

/** One entry of a package's `exports`. */
export interface Library extends Member {
  /** Such as "@pulsekit/support/net". */
  readonly specifier: string;
  /** For its files, such as "support-net". */
  readonly name: string;
  readonly declarations: string;
}

export function librariesOf(member: Member): Library[] {
  return Object.keys(member.manifest.exports ?? {})
    .filter((entry) => !entry.endsWith(".json"))
    .map((entry) => ({
      ...member,
      specifier: member.manifest.name + entry.slice(1),
      name: basename(member.path) + entry.slice(1).replaceAll("/", "-"),
      declarations: join(member.directory, "dist", entry, "index.d.ts"),
    }));
}

/** What a package may load on a user's machine. */
export function runtimeDependencies(manifest: Manifest): string[] {
  return Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.peerDependencies });
}

/** The files that git has or would add, as paths from the root. */
export function projectFiles(root: string): string[] {
  const listing = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root, encoding: "utf8" });
  return listing.split("\0").filter((path) => path !== "" && existsSync(join(root, path)));
}
