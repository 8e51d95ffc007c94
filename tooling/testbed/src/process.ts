import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { Writable } from "node:stream";

/** A program and its arguments. No shell reads them. */
export type Command = readonly [program: string, ...args: string[]];

export interface SpawnOptions {
  readonly cwd?: string | undefined;
  /** Added to this process's environment. */
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** A file descriptor for stdout and stderr. Default: pipes. */
  readonly output?: number | undefined;
}

export interface RunOptions extends Omit<SpawnOptions, "output"> {
  /** Written to stdin. Default: nothing. */
  readonly input?: string | Uint8Array | undefined;
  /** Kills the program. */
  readonly signal?: AbortSignal | undefined;
}

// The shell becomes the program, after leaving a watcher on descriptor 3. A line there means that the program has
// ended. End of file means that we have died, perhaps by SIGKILL, and the watcher takes the program down too.
const TETHER = '(trap "" HUP TERM; read -r _ <&3 || kill -9 $$) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-';

/** Starts a program that cannot outlive this process, however this process ends. */
export function spawnTethered(command: Command, { cwd, env, output }: SpawnOptions = {}): ChildProcess {
  const child = spawn("/bin/sh", ["-c", TETHER, "sh", ...command], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["pipe", output ?? "pipe", output ?? "pipe", "pipe"],
  });
  const tether = child.stdio[3];
  if (tether instanceof Writable) {
    tether.on("error", () => {});
    child.once("exit", () => tether.end("\n"));
  }
  // A program may exit without reading its input; its exit code tells the story.
  child.stdin?.on("error", () => {});
  return child;
}

export function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

/** Signals a child and waits until it has gone. */
export async function terminate(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  if (!isRunning(child)) return;
  const exited = new Promise((resolve) => child.once("exit", resolve));
  child.kill(signal);
  await exited;
}

/** Runs a program to its end and returns its stdout. A failure rejects with the end of its output. */
export async function run(command: Command, { input, signal, ...options }: RunOptions = {}): Promise<string> {
  signal?.throwIfAborted();
  const child = spawnTethered(command, options);
  const kill = () => child.kill("SIGKILL");
  let stdout = "";
  let stderr = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  child.stdin?.end(input);
  signal?.addEventListener("abort", kill);
  try {
    const status = await new Promise<number | string | null>((resolve, reject) => {
      child.once("error", reject).once("close", (code, killedBy) => resolve(code ?? killedBy));
    });
    if (status === 0) return stdout;
    const output = `${stdout.slice(-4000)}${stderr.slice(-4000)}`;
    throw new Error(`${command.join(" ").slice(-200)} ended with ${status}:\n${output}`, { cause: signal?.reason });
  } finally {
    signal?.removeEventListener("abort", kill);
  }
}

/** The path of a program in `searchPath`, or an error that says what to install. */
export function requireProgram(name: string, remedy: string, searchPath: string = process.env.PATH ?? ""): string {
  for (const directory of searchPath.split(delimiter)) {
    try {
      const path = join(directory, name);
      accessSync(path, constants.X_OK);
      return path;
    } catch {
      // Not in this directory.
    }
  }
  throw new Error(`The program "${name}" was not found. ${remedy}`);
}
