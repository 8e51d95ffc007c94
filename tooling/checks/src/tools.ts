// The checks that other people's programs carry out. They are on PATH, as we run in a package script.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Check, isSelected } from "./check.ts";
import { members } from "./workspace.ts";

function tool(root: string, program: string, args: readonly string[]): string[] {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  if (error) throw error;
  return status === 0 ? [] : [`${stdout}${stderr}`.trimEnd()];
}

export const format: Check = ({ root, paths, fix }) =>
  tool(root, "biome", ["check", "--colors=off", "--no-errors-on-unmatched", ...(fix ? ["--write"] : []), ...paths]);

export const lint: Check = ({ root, paths }) =>
  tool(root, "oxlint", [
    "--type-aware",
    "--deny-warnings",
    "--report-unused-disable-directives",
    "-f",
    "unix",
    ...paths,
  ]);

/** Source alone: tests need no annotations. */
export const types: Check = (options) =>
  [...members(options.root).flatMap(({ path }) => [path, `${path}/page`]), "scripts"]
    .filter((path) => isSelected(path, options) && existsSync(join(options.root, path, "tsconfig.json")))
    .flatMap((path) => tool(options.root, "tsc", ["--noEmit", "-p", path]));

export const unused: Check = (options) => {
  const workspaces =
    options.paths.length === 0 ? [] : members(options.root).filter(({ path }) => isSelected(path, options));
  return tool(options.root, "knip", [
    "--no-progress",
    "--no-config-hints",
    ...workspaces.flatMap(({ path }) => ["-W", path]),
  ]);
};
