// Records what this release offers, as the baseline of the released-* checks: npm run freeze
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { blocksOf, pages } from "./markdown.ts";
import { runPrograms } from "./programs.ts";
import { describeCommandLine } from "./released-commands.ts";
import { frozenPrograms, outputFileOf } from "./released-programs.ts";
import { RELEASES, releases } from "./releases.ts";
import { publishedMembers } from "./workspace.ts";

/** An output counts as stable when this many runs agree on it. */
const RUNS = 5;
/** It serves our own packages, and promises applications nothing. */
const UNPROMISED = "support";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const folder = join(RELEASES, String(releases(root).length + 1));
const frozen = new Set(frozenPrograms(root).map(({ code }) => code));
const programs = pages({ root, paths: [], fix: false })
  .filter(({ path }) => path !== `packages/${UNPROMISED}/README.md`)
  .flatMap(blocksOf)
  .filter(({ kind, language, code }) => kind === "program" && language === "js" && !frozen.has(code));

const outputs = programs.map(() => new Set<string>());
for (let run = 0; run < RUNS; run++) {
  for (const [index, outcome] of (await runPrograms(root, programs)).entries()) {
    if ("problem" in outcome) throw new Error(outcome.problem);
    outputs[index]?.add(outcome.output);
  }
}

mkdirSync(join(root, folder, "programs"), { recursive: true });
for (const [index, { place, code }] of programs.entries()) {
  const file = join(root, folder, "programs", `${place.replace(".md", "").replace(/\W/g, "-").toLowerCase()}.mjs`);
  writeFileSync(file, code);
  const [output = "", ...others] = outputs[index] ?? [];
  if (others.length === 0) writeFileSync(outputFileOf(file), output);
}
for (const { directory } of publishedMembers(root).filter(({ path }) => basename(path) !== UNPROMISED)) {
  const report = `${basename(directory)}.api.md`;
  if (existsSync(join(directory, report))) cpSync(join(directory, report), join(root, folder, "api", report));
}
const commands = Object.entries(await describeCommandLine(root)).map(
  ([command, uses]) => `  ${JSON.stringify(command)}: ${JSON.stringify(uses)}`,
);
writeFileSync(join(root, folder, "commands.json"), `{\n${commands.join(",\n")}\n}\n`);
console.log(`Wrote ${folder}. Read its .out files, and delete any that could differ on another machine or day.`);
