// Does what a reader of a page does: saves its files, types its commands, and looks for the output that it shows.
import type { ChildProcess } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { spawnTethered, terminate } from "@pulsekit/testbed";
import type { Block } from "./markdown.ts";

export const TIME_LIMIT_MS = 60_000;

export interface Place {
  readonly cwd: string;
  /** Added to this process's environment. */
  readonly env: NodeJS.ProcessEnv;
}

interface Terminal {
  readonly child: ChildProcess;
  printed: string;
  /** The exit code or the signal, once all of the output has been read. */
  status?: number | string | null;
}

export function saveFiles(blocks: readonly Block[], folder: string): void {
  for (const { file, code } of blocks.filter(({ kind }) => kind === "file")) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), code);
  }
}

/** The source of a pattern for text that a page shows, in which "…" stands for any text within a line. */
export function outputPattern(shown: string): string {
  const literals = shown.split("…");
  return literals.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*");
}

/** The lines of `expected` that were not printed, or not as often. Space at a line's ends is ignored. */
export function missingLines(expected: string, printed: string): string[] {
  const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
  const [wanted, lines] = [linesOf(expected), linesOf(stripVTControlCharacters(printed))];
  return wanted.filter((line) => {
    const pattern = new RegExp(`^${outputPattern(line)}$`);
    return lines.filter((each) => pattern.test(each)).length < wanted.filter((each) => each === line).length;
  });
}

function open(code: string, place: Place): Terminal {
  const terminal: Terminal = { child: spawnTethered(["bash", "-e", "-o", "pipefail", "-c", code], place), printed: "" };
  terminal.child.stdin?.end();
  for (const stream of [terminal.child.stdout, terminal.child.stderr])
    stream?.setEncoding("utf8").on("data", (text: string) => (terminal.printed += text));
  terminal.child.once("close", (code, signal) => (terminal.status = code ?? signal));
  return terminal;
}

async function until(isDone: () => boolean, failure: () => string): Promise<void> {
  const deadline = Date.now() + TIME_LIMIT_MS;
  while (!isDone()) {
    if (Date.now() > deadline) throw new Error(failure());
    await setTimeout(20);
  }
}

async function expectToEnd(terminal: Terminal): Promise<void> {
  await until(
    () => terminal.status !== undefined,
    () => `the command did not exit within ${TIME_LIMIT_MS / 1000} s.`,
  );
  if (terminal.status !== 0) throw new Error(`the command ended with ${terminal.status}.`);
}

/** The terminals of one reader. */
class Terminals {
  /** A command that has ended is dropped once its output was shown, so that it cannot stand in for a later one. */
  #all: Terminal[] = [];
  readonly #running: Terminal[] = [];
  readonly #place: Place;
  #afterOutput = false;

  constructor(place: Place) {
    this.#place = place;
  }

  get printed(): string {
    return this.#all.map(({ printed }) => printed).join("\n");
  }

  async follow({ kind, code }: Block): Promise<void> {
    if (kind === "output") return this.#expectOutput(code);
    if (kind === "interrupt") return this.#interrupt();
    if (kind !== "run" && kind !== "start") return;
    if (this.#afterOutput) this.#all = this.#all.filter(({ status }) => status === undefined);
    this.#afterOutput = false;
    const terminal = open(kind === "start" ? `exec env ${code}` : code, this.#place);
    this.#all.push(terminal);
    if (kind === "run") return expectToEnd(terminal);
    this.#running.push(terminal);
    await until(
      () => terminal.printed.includes("\n") || terminal.status !== undefined,
      () => "the command printed nothing.",
    );
  }

  async interruptAll(): Promise<void> {
    while (this.#running.length > 0) await this.#interrupt();
  }

  async kill(): Promise<void> {
    await Promise.all(this.#all.map(({ child }) => terminate(child)));
  }

  async #interrupt(): Promise<void> {
    const terminal = this.#running.pop();
    if (!terminal) throw new Error("no command is running.");
    terminal.child.kill("SIGINT");
    await expectToEnd(terminal);
  }

  async #expectOutput(expected: string): Promise<void> {
    this.#afterOutput = true;
    const missing = () => missingLines(expected, this.printed);
    const failure = () => `nothing printed these lines:\n${missing().join("\n")}`;
    await until(() => missing().length === 0 || this.#all.every(({ status }) => status !== undefined), failure);
    if (missing().length > 0) throw new Error(failure());
  }
}

/** Follows the blocks in order, and then stops what still runs. Gives the first problem, if there is one. */
export async function followPage(blocks: readonly Block[], place: Place): Promise<string[]> {
  saveFiles(blocks, place.cwd);
  const terminals = new Terminals(place);
  let at = "";
  try {
    for (const block of blocks) {
      at = block.place;
      await terminals.follow(block);
    }
    at = `${at}, at the final Ctrl-C`;
    await terminals.interruptAll();
    return [];
  } catch (error) {
    const reason = error instanceof Error ? error.message : "";
    return [`${at}: ${reason}\nThe output was:\n${terminals.printed.slice(-4000)}`];
  } finally {
    await terminals.kill();
  }
}
