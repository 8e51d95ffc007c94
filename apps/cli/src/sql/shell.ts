import { createInterface, type Interface } from "node:readline";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { SplitScript } from "@pulsekit/sql";
import { onAbort } from "@pulsekit/support";
import { printableLines } from "../terminal/printable.ts";
import { addToHistory, HISTORY_SIZE, loadHistory } from "./history.ts";

export interface ShellOptions {
  readonly input: NodeJS.ReadableStream;
  /** For the prompt and for errors. Rows are written by `run`. */
  readonly output: NodeJS.WritableStream;
  readonly historyFile: string;
  readonly split: (text: string) => Promise<SplitScript>;
  readonly run: (statement: string, signal: AbortSignal) => Promise<void>;
  /** Ends the shell. */
  readonly signal: AbortSignal;
}

const HELP = `End a statement with a semicolon. Ctrl-C cancels it, and Ctrl-D or "exit" leaves.
  show tables;
  describe orders;
  select * from orders where __compacted_query__ = true;
`;

/** Reads and runs statements until the input ends. A statement that fails ends only itself. */
export async function runShell(options: ShellOptions): Promise<void> {
  const { input, output, historyFile, signal } = options;
  const history = await loadHistory(historyFile);
  output.write(HELP);
  const terminal = createInterface({ input, output, terminal: true, history, historySize: HISTORY_SIZE, signal });
  try {
    await new Shell(terminal, options).readLines();
  } finally {
    terminal.close();
  }
}

class Shell {
  readonly #terminal: Interface;
  readonly #options: ShellOptions;
  /** The start of a statement whose semicolon has not come yet. */
  #unfinished = "";
  #running: AbortController | undefined;
  #closed = false;

  constructor(terminal: Interface, options: ShellOptions) {
    this.#terminal = terminal;
    this.#options = options;
    terminal.on("SIGINT", () => this.#interrupt());
    terminal.on("close", () => {
      this.#closed = true;
    });
  }

  async readLines(): Promise<void> {
    const { output, historyFile, signal } = this.#options;
    this.#prompt();
    for await (const line of this.#terminal) {
      const command = this.#unfinished === "" ? line.trim().toLowerCase() : "";
      if (/^\.?(exit|quit);?$|^\\q$/.test(command)) return;
      if (/^\.?help;?$/.test(command)) output.write(HELP);
      else if (line.trim() !== "" || this.#unfinished !== "") {
        await Promise.all([this.#accept(line), line.trim() !== "" && addToHistory(historyFile, line)]);
      }
      signal.throwIfAborted();
      this.#prompt();
    }
    output.write("\n");
  }

  async #accept(line: string): Promise<void> {
    const { split, run, output } = this.#options;
    const running = new AbortController();
    const { signal } = running;
    const forget = onAbort(this.#options.signal, (reason) => running.abort(reason));
    this.#running = running;
    try {
      const { statements, rest } = await split(`${this.#unfinished}${line}\n`);
      this.#unfinished = rest;
      for (const statement of statements) await run(statement, signal);
    } catch (error) {
      if (!isPulsekitError(error) || error.code === "OUTPUT_CLOSED") throw error;
      this.#unfinished = "";
      output.write(signal.aborted ? "Cancelled\n" : `error: ${printableLines(describeError(error))}\n`);
    } finally {
      forget();
      this.#running = undefined;
    }
  }

  #interrupt(): void {
    if (this.#running) {
      this.#running.abort(new PulsekitError("INTERRUPTED", "Cancelled"));
      return;
    }
    this.#unfinished = "";
    this.#terminal.write(null, { ctrl: true, name: "e" });
    this.#terminal.write(null, { ctrl: true, name: "u" });
    this.#options.output.write("^C\n");
    this.#prompt();
  }

  #prompt(): void {
    if (this.#closed) return;
    this.#terminal.setPrompt(this.#unfinished === "" ? "sql> " : "...> ");
    this.#terminal.prompt(true);
  }
}
