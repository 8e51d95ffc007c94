import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { Sql } from "@pulsekit/sql";
import { UsageError } from "../failure.ts";
import { isDotCommand, runDotCommand } from "./dot-commands.ts";
import { lineAt, readScriptFile } from "./script-file.ts";
import { runStatement, type SqlRun } from "./statement.ts";

const MAX_READ_DEPTH = 16;
const BETWEEN_STATEMENTS = /(?:[\s;]+|--.*|\/\*[\s\S]*?\*\/)*/y;

/** A statement or a dot command. If it comes from a file, `place` has the file and the line. */
export interface Step {
  readonly text: string;
  readonly place?: { readonly file: string; readonly line: number } | undefined;
}

/** A line that starts with a dot is a command, unless it is inside a statement. */
export async function splitScript(sql: Pick<Sql, "split">, script: string, file?: string): Promise<Step[]> {
  const steps: Step[] = [];
  let at = 0;
  let line = 1;
  // Finds each step's line in the script. `split` drops the text between statements, and a comment there may contain a
  // copy of the next statement, so skip that text before searching.
  const add = (text: string): void => {
    BETWEEN_STATEMENTS.lastIndex = at;
    BETWEEN_STATEMENTS.test(script);
    const start = Math.max(at, script.indexOf(text, BETWEEN_STATEMENTS.lastIndex));
    line += lineAt(script.slice(at), start - at) - 1;
    steps.push({ text, place: file === undefined ? undefined : { file, line } });
    line += lineAt(text, text.length) - 1;
    at = start + text.length;
  };
  let unfinished = "";
  for (const [index, part] of script.split(/^([ \t]*\.[a-z].*)/im).entries()) {
    if (index % 2 === 1 && unfinished === "") add(part.trim());
    else if (index % 2 === 1) unfinished += part;
    else {
      const { statements, rest } = await inPlace({ text: "", place: file ? { file, line } : undefined }, () =>
        sql.split(unfinished + part),
      );
      for (const statement of statements) add(statement);
      unfinished = rest;
    }
  }
  if (unfinished !== "") add(unfinished);
  return steps;
}

async function readScript(sql: Sql, file: string, signal: AbortSignal): Promise<Step[]> {
  return splitScript(sql, await readScriptFile(file, signal), file);
}

/** Runs the steps in order, and stops at the first failure. Resolves with false after `.quit`. */
export async function runSteps(run: SqlRun, steps: readonly Step[], signal: AbortSignal, depth = 0): Promise<boolean> {
  for (const step of steps) {
    const goesOn = await inPlace(step, async () => {
      const request = isDotCommand(step.text) ? runDotCommand(step.text, run.display) : { statement: step.text };
      if (request === undefined || request === "quit") return request !== "quit";
      if ("statement" in request) return runStatement(run, request.statement, signal).then(() => true);
      if (depth === MAX_READ_DEPTH) throw new UsageError(`.read is nested ${depth} deep. Does a file read itself?`);
      return readScript(run.sql, request.read, signal);
    });
    if (!(Array.isArray(goesOn) ? await runSteps(run, goesOn, signal, depth + 1) : goesOn)) return false;
  }
  return true;
}

/** Runs `work`, and adds the step's file and line to any error that it throws. */
export async function inPlace<T>({ text, place }: Step, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!place || !isPulsekitError(error) || ["INTERRUPTED", "OUTPUT_CLOSED"].includes(error.code)) throw error;
    const message = `${place.file}, line ${place.line + linesBeforeFault(text, error.message)}: ${error.message}`;
    throw new PulsekitError(error.code, message, { cause: error.cause });
  }
}

/**
 * Counts the lines before the one that DuckDB's error quotes. If the statement has no such line, DuckDB ran a rewritten
 * statement, and the count is 0.
 */
function linesBeforeFault(statement: string, message: string): number {
  const [, number = "1", quoted] = /^LINE (\d+): (?:\.\.\.)?(.+?)(?:\.\.\.)?$/m.exec(message) ?? [];
  const holdsFault = (line: string, index: number): boolean =>
    quoted !== undefined &&
    index >= Number(number) - 1 &&
    line.replaceAll("\t", " ").includes(quoted.replaceAll("\t", " ").trim());
  return Math.max(0, statement.split("\n").findIndex(holdsFault));
}
