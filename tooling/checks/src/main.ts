import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { boundaries } from "./boundaries.ts";
import type { Check } from "./check.ts";
import { lockfile, rootDependencies } from "./dependencies.ts";
import { examples } from "./examples.ts";
import { links } from "./links.ts";
import { releasedCommands } from "./released-commands.ts";
import { releasedPrograms } from "./released-programs.ts";
import { support } from "./support.ts";
import { format, lint, types, unused } from "./tools.ts";

const CHECKS: Readonly<Record<string, Check>> = {
  "root-dependencies": rootDependencies,
  lockfile,
  format,
  types,
  lint,
  boundaries,
  // Each of these two brings a compiler of its own, which takes a second to load.
  api: async (options) => (await import("./api-reports.ts")).api(options),
  "released-api": async (options) => (await import("./released-api.ts")).releasedApi(options),
  unused,
  links,
  support,
  examples,
  "released-commands": releasedCommands,
  "released-programs": releasedPrograms,
};
const FIXABLE = ["root-dependencies", "format", "api"];

const root = fileURLToPath(new URL("../../..", import.meta.url));
const fix = process.argv.includes("--fix");
const words = process.argv.slice(2).filter((word) => word !== "--fix");
const named = words.filter((word) => Object.hasOwn(CHECKS, word));
const paths = words.filter((word) => !named.includes(word)).map((word) => relative(root, resolve(root, word)));

const unknown = paths.find((path) => !existsSync(join(root, path)));
if (unknown !== undefined) {
  console.error(`"${unknown}" is neither a path from the root nor a check (${Object.keys(CHECKS).join(", ")}).`);
  process.exit(2);
}

const wanted = named.length > 0 ? named : fix ? FIXABLE : Object.keys(CHECKS);
for (const [name, check] of Object.entries(CHECKS).filter(([each]) => wanted.includes(each))) {
  const start = performance.now();
  const problems = await check({ root, paths: paths.includes("") ? [] : paths, fix });
  console.log(
    `${problems.length === 0 ? "ok  " : "FAIL"} ${name} (${((performance.now() - start) / 1000).toFixed(1)} s)`,
  );
  for (const problem of problems) console.log(problem.replace(/^/gm, "     "));
  if (problems.length > 0) process.exitCode = 1;
}
