import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type Check, isSelected } from "./check.ts";
import { type Program, runPrograms } from "./programs.ts";
import { releases } from "./releases.ts";

/** The file beside a program that holds its output. A program whose output varies has none. */
export const outputFileOf = (program: string): string => program.replace(/\.mjs$/, ".out");

/** The programs of every release's manual. The place of each is its file. */
export function frozenPrograms(root: string): Program[] {
  return releases(root)
    .flatMap((release) => readdirSync(join(release, "programs")).map((name) => join(release, "programs", name)))
    .filter((file) => file.endsWith(".mjs"))
    .map((file) => ({ place: relative(root, file), code: readFileSync(file, "utf8") }));
}

function difference(file: string, output: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const [was, is] = [readFileSync(file, "utf8").split("\n"), output.split("\n")];
  const line = (was.length > is.length ? was : is).findIndex((_, index) => was[index] !== is[index]);
  if (line < 0) return undefined;
  return `line ${line + 1} of its output has changed.\n  was: ${was[line] ?? ""}\n  now: ${is[line] ?? ""}`;
}

/** The programs of each released manual still run, and print what they did. */
export const releasedPrograms: Check = async (options) => {
  const programs = frozenPrograms(options.root).filter(({ place }) => isSelected(place, options));
  const outcomes = await runPrograms(options.root, programs);
  return outcomes.flatMap((outcome, index) => {
    if ("problem" in outcome) return outcome.problem;
    const place = programs[index]?.place ?? "";
    const changed = difference(join(options.root, outputFileOf(place)), outcome.output);
    return changed === undefined ? [] : `${place}: ${changed}`;
  });
};
