// The check of the manual's examples. CONTRIBUTING.md has the rules that a page follows.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { freePorts, run } from "@pulsekit/testbed";
import type { Check } from "./check.ts";
import { inExampleFolders } from "./example-folders.ts";
import { followPage, missingLines, type Place, saveFiles } from "./follow-page.ts";
import { type Block, blocksOf, type Page, pages } from "./markdown.ts";
import { runProgram } from "./programs.ts";

const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  module: "nodenext",
  target: "es2023",
  types: ["node"],
  allowImportingTsExtensions: true,
  skipLibCheck: true,
};

/** A program by itself, and the output that the page shows right after it. */
export interface Example {
  readonly program: Block;
  readonly output: Block | undefined;
}

export function examplesIn(blocks: readonly Block[]): Example[] {
  return blocks.flatMap((program, index) => {
    const next = blocks.slice(index + 1).find(({ kind }) => kind !== "prose");
    return program.kind === "program" ? { program, output: next?.kind === "output" ? next : undefined } : [];
  });
}

export async function runExample({ program, output }: Example, place: Place): Promise<string[]> {
  const outcome = await runProgram(program, place);
  if ("problem" in outcome) return [outcome.problem];
  const missing = missingLines(output?.code ?? "", outcome.output);
  if (missing.length === 0) return [];
  return [`${program.place}: the example did not print:\n${missing.join("\n")}\nThe output was:\n${outcome.output}`];
}

async function compile(page: Page, blocks: readonly Block[], place: Place): Promise<string[]> {
  const sources = blocks
    .filter(({ language }) => language === "ts")
    .map((block): Block => ({ ...block, kind: "file", file: block.file || `line-${block.place.split(":")[1]}.mts` }));
  saveFiles([...blocks, ...sources], place.cwd);
  const config = {
    ...(existsSync(join(place.cwd, "tsconfig.json")) && { extends: "./tsconfig.json" }),
    compilerOptions: COMPILER_OPTIONS,
    files: sources.map(({ file }) => file),
  };
  writeFileSync(join(place.cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(place.cwd, "tsconfig.check.json"), JSON.stringify(config));
  return run(["tsc", "-p", "tsconfig.check.json"], place).then(
    () => [],
    (error: Error) => [`${page.path}: its TypeScript does not compile. ${error.message}`],
  );
}

/** The source files that no command runs and no other file imports, and the names that stand twice. */
function strayFiles(blocks: readonly Block[]): string[] {
  const files = blocks.filter(({ kind }) => kind === "file");
  const users = blocks.filter(({ kind }) => kind === "file" || kind === "run" || kind === "start");
  return files.flatMap((block) => {
    if (files.find(({ file }) => file === block.file) !== block) return `${block.place}: ${block.file} stands twice.`;
    if (block.language !== "js" && block.language !== "ts") return [];
    const isUsed = users.some((other) => other !== block && other.code.includes(basename(block.file)));
    return isUsed ? [] : `${block.place}: nothing runs or imports ${block.file}.`;
  });
}

async function follow(blocks: readonly Block[], place: Place): Promise<string[]> {
  const port = String(await freePorts(1));
  writeFileSync(join(place.cwd, "package.json"), '{ "type": "module" }');
  return followPage(
    blocks.map((block) => ({ ...block, code: block.code.replace(/\b3000\b/g, port) })),
    place,
  );
}

function jobsOf(root: string, page: Page): ((place: Place) => Promise<string[]>)[] {
  const blocks = blocksOf(page);
  const examples = examplesIn(blocks);
  const steps = blocks.filter((block) => !examples.some(({ output }) => output === block));
  const jobs = examples.map((example) => (place: Place) => runExample(example, place));
  if (blocks.some(({ language }) => language === "ts")) jobs.push((place) => compile(page, blocks, place));

  const test = /^<!-- Run by (\S+) -->$/m.exec(page.text)?.[1];
  if (test !== undefined) {
    const source = existsSync(join(root, test)) ? readFileSync(join(root, test), "utf8") : "";
    if (!source.includes(page.path)) jobs.push(async () => [`${page.path}: ${test} does not name this page.`]);
  } else if (steps.some(({ kind }) => kind !== "program" && kind !== "prose")) {
    jobs.push(async (place) => [...strayFiles(steps), ...(await follow(steps, place))]);
  }
  return jobs;
}

/** Every example compiles, runs, and prints what its page shows. The API reference holds only declarations. */
export const examples: Check = async (options) => {
  const written = pages(options).filter(({ path }) => !path.startsWith("docs/api/"));
  const jobs = written.flatMap((page) => jobsOf(options.root, page));
  return (await inExampleFolders(options.root, jobs)).flat();
};
