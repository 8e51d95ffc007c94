import type { ChildProcess } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, isRunning, spawnTethered, terminate } from "./process.ts";

const START_LIMIT_MS = 240_000;

export interface ServerDefinition {
  /** Names the log file, and the server in errors. */
  readonly name: string;
  readonly command: Command;
  readonly directory: string;
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** Called repeatedly while the server starts. A rejection means "not yet". */
  readonly isReady: () => Promise<boolean>;
}

/** What a test can do to a server's process. */
export interface ServerControl {
  readonly logFile: string;
  /** False once the process has gone, by a kill or of its own accord. */
  isRunning(): boolean;
  /** SIGKILL. */
  kill(): Promise<void>;
  /** Starts it again on the same ports and data, and resolves when it serves. */
  start(): Promise<void>;
  /** SIGSTOP. Its sockets stay open, and it answers nothing until `resume`. */
  pause(): void;
  /** SIGCONT. */
  resume(): void;
}

/** A server that logs to a file and can be killed and started again. It cannot outlive this process. */
export class ServerProcess {
  readonly logFile: string;
  readonly #definition: ServerDefinition;
  #child: ChildProcess | undefined;

  constructor(definition: ServerDefinition) {
    this.#definition = definition;
    this.logFile = join(definition.directory, `${definition.name}.log`);
  }

  /** Resolves when the server is ready. Rejects with the end of its log if it dies or takes four minutes. */
  async start(): Promise<void> {
    const { name, command, directory, env, isReady } = this.#definition;
    if (this.#child && isRunning(this.#child)) throw new Error(`${name} already runs.`);
    const output = openSync(this.logFile, "a");
    const child = spawnTethered(command, { cwd: directory, env, output });
    closeSync(output);
    this.#child = child;
    const deadline = Date.now() + START_LIMIT_MS;
    while (isRunning(child) && Date.now() < deadline) {
      if (await isReady().catch(() => false)) return;
      await sleep(200);
    }
    await this.kill();
    const lines = readFileSync(this.logFile, "utf8").split("\n").slice(-25);
    throw new Error(
      `${name} did not start. The end of its log:\n${lines.map((line) => line.slice(0, 400)).join("\n")}`,
    );
  }

  /** Resolves when the process has gone. Default signal: SIGKILL. */
  async kill(signal?: NodeJS.Signals): Promise<void> {
    if (this.#child) await terminate(this.#child, signal);
  }

  /** A plain object, which can be spread into a server's description. */
  control(): ServerControl {
    return {
      logFile: this.logFile,
      isRunning: () => this.#child !== undefined && isRunning(this.#child),
      kill: () => this.kill(),
      start: () => this.start(),
      pause: () => void this.#child?.kill("SIGSTOP"),
      resume: () => void this.#child?.kill("SIGCONT"),
    };
  }
}
