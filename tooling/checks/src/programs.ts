// Runs the examples that are whole programs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@pulsekit/testbed";
import { inExampleFolders } from "./example-folders.ts";
import { type Place, TIME_LIMIT_MS } from "./follow-page.ts";

export interface Program {
  /** File and line. */
  readonly place: string;
  readonly code: string;
  /** Default "js". */
  readonly language?: string;
}

/** What a program printed, or why it failed. */
export type Outcome = { readonly output: string } | { readonly problem: string };

export async function runProgram({ place, code, language }: Program, { cwd, env }: Place): Promise<Outcome> {
  const [file, ...flags] = language === "ts" ? ["example.mts", "--import", "tsx"] : ["example.mjs"];
  writeFileSync(join(cwd, file), code);
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    return { output: await run([process.execPath, ...flags, file], { cwd, env, signal }) };
  } catch (error) {
    const what = signal.aborted ? `did not exit within ${TIME_LIMIT_MS / 1000} s` : "failed";
    return { problem: `${place}: the example ${what}. ${error instanceof Error ? error.message : ""}` };
  }
}

/** Runs each as an ES module, in an empty folder, beside a new embedded broker. The outcomes are in the same order. */
export function runPrograms(root: string, programs: readonly Program[]): Promise<Outcome[]> {
  return inExampleFolders(
    root,
    programs.map((program) => (place) => runProgram(program, place)),
  );
}
