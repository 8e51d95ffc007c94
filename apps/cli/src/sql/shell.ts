import { createInterface, type Interface } from "node:readline";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { SplitScript } from "@pulsekit/sql";
import { printableLines, withSignals } from "@pulsekit/support";
import type { Completion } from "./completion.ts";
import { isDotCommand } from "./dot-commands.ts";
import { addToHistory, HISTORY_SIZE, loadHistory } from "./history.ts";
import { pasteAtCursor } from "./paste-at-cursor.ts";

export interface ShellOptions {
  readonly input: NodeJS.ReadableStream;
  /** For the prompt and for errors. Rows are written by `run`. */
  readonly output: NodeJS.WritableStream;
  readonly historyFile: string;
  readonly split: (text: string) => Promise<SplitScript>;
  /** Runs a statement or a dot command. Resolving with false ends the shell. */
  readonly run: (statement: string, signal: AbortSignal) => Promise<boolean>;
  /** Called on Tab, with the statement's text on each side of the cursor. */
  readonly complete: (before: string, after: string) => Promise<Completion>;
  /** Ends the shell. */
  readonly signal: AbortSignal;
}

const GREETING = `End a statement with a semicolon. Tab completes, Ctrl-C cancels, Ctrl-D leaves.
Enter .tables to list the topics, or .help for more.
`;

/** Reads and runs statements until the input ends. A statement that fails does not end the shell. */
export async function runShell(options: ShellOptions): Promise<void> {
  const history = await loadHistory(options.historyFile);
  options.output.write(GREETING);
  await new Shell(options, history).readLines();
}

class Shell {
  readonly #terminal: Interface;
  readonly #options: ShellOptions;
  /** Newest first. */
  #history: string[];
  /** The list that readline's arrow keys go through. */
  #shown: string[] = [];
  /** The lines since the last fresh prompt, which become one entry of the history. */
  #typed: string[] = [];
  /** The start of a statement whose semicolon has not come yet. */
  #unfinished = "";
  #cancel: ((reason: unknown) => void) | undefined;
  #saving = Promise.resolve();
  #closed = false;

  constructor(options: ShellOptions, history: string[]) {
    const { input, output, signal } = options;
    this.#options = options;
    this.#history = history;
    this.#terminal = createInterface({
      input,
      output,
      signal,
      terminal: true,
      history: [...history],
      historySize: HISTORY_SIZE,
      completer: (before: string, done: (error: null, completion: Completion) => void) =>
        void this.#complete(before).then((completion) => this.#closed || done(null, completion)),
    });
    // Readline adds each line to its history. Replace that list with ours, which has whole statements.
    this.#terminal.on("history", (list) => {
      this.#shown = list;
      this.#showHistory();
    });
    pasteAtCursor(this.#terminal, input);
    this.#terminal.on("SIGINT", () => this.#interrupt());
    this.#terminal.on("close", () => {
      this.#closed = true;
    });
  }

  async readLines(): Promise<void> {
    const { output, signal } = this.#options;
    try {
      this.#prompt();
      for await (const line of this.#terminal) {
        // From Node 24, readline gives the line ends of a recalled statement as carriage returns.
        if (!(await this.#accept(line.replaceAll("\r", "\n")))) return;
        signal.throwIfAborted();
        this.#prompt();
      }
      output.write("\n");
    } finally {
      this.#remember();
      await this.#saving;
      this.#terminal.close();
    }
  }

  /** Resolves with false when the shell is to end. */
  async #accept(line: string): Promise<boolean> {
    const { split, run, output } = this.#options;
    const word = this.#unfinished === "" ? line.trim().toLowerCase() : undefined;
    if (word === "") return true;
    if (/^\.?(exit|quit);?$|^\\q$/.test(word ?? "")) return false;
    const command = /^help;?$/.test(word ?? "") ? ".help" : word && isDotCommand(word) && line;
    this.#typed.push(line);
    return withSignals([this.#options.signal], async (signal, cancel) => {
      this.#cancel = cancel;
      try {
        const { statements, rest } = command
          ? { statements: [command], rest: "" }
          : await split(`${this.#unfinished}${line}\n`);
        this.#unfinished = rest;
        if (rest === "") this.#remember();
        for (const statement of statements) if ((await run(statement, signal)) === false) return false;
      } catch (error) {
        if (!isPulsekitError(error) || error.code === "OUTPUT_CLOSED") throw error;
        this.#abandon();
        output.write(signal.aborted ? "Cancelled\n" : `error: ${printableLines(describeError(error))}\n`);
      } finally {
        this.#cancel = undefined;
      }
      return true;
    });
  }

  #complete(before: string): Promise<Completion> {
    return this.#options.complete(this.#unfinished + before, this.#terminal.line.slice(before.length));
  }

  #remember(): void {
    const entry = this.#typed.splice(0).join("\n").trim();
    if (entry === "" || entry === this.#history[0]) return;
    this.#history = [entry, ...this.#history].slice(0, HISTORY_SIZE);
    this.#showHistory();
    this.#saving = this.#saving.then(() => addToHistory(this.#options.historyFile, entry));
  }

  #showHistory(): void {
    this.#shown.splice(0, this.#shown.length, ...this.#history);
  }

  /** Drops the unfinished statement. It stays in the history, where the user can recall and correct it. */
  #abandon(): void {
    this.#unfinished = "";
    this.#remember();
  }

  #interrupt(): void {
    if (this.#cancel) return this.#cancel(new PulsekitError("INTERRUPTED", "Cancelled"));
    this.#abandon();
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
