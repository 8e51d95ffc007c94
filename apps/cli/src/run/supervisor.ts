import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { dirname, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Logger, onAbort } from "@pulsekit/contracts";
import { MAX_DELAY_MS, noop } from "@pulsekit/support";
import { SIGNALS } from "../interrupt.ts";
import { holdPreloadedListeners } from "../services/shutdown-signals.ts";
import { FileWatcher } from "./file-watcher.ts";
import { type ChildReport, WATCHED_VARIABLE } from "./watched-child.ts";

/** The pause before a restart, because an editor or a checkout writes several files in a row. */
const SETTLE_MS = 100;
/** A child ends itself 5 s after an interruption, unless its event loop is stuck. */
const KILL_AFTER_INTERRUPT_MS = 6000;

/** Runs this same command in a child process, and again whenever one of its files changes, until Ctrl-C. */
export async function superviseRuns(file: string, logger: Logger): Promise<void> {
  const [stop, interrupt] = [new AbortController(), new AbortController()];
  const onSignal = (): void => (stop.signal.aborted ? interrupt : stop).abort();
  // The supervisor makes no spans, so preloaded tracing must not handle its signals. It also frees the debugger's port
  // for its children.
  holdPreloadedListeners();
  if (process.features.inspector) (await import("node:inspector")).close();
  for (const name of SIGNALS) process.on(name, onSignal);
  let exitCode = 0;
  while (!stop.signal.aborted) exitCode = await runOnce(resolve(file), logger, stop.signal, interrupt.signal);
  // Exit explicitly, because a preloaded module may keep this process alive.
  process.stderr.write("", () => process.exit(exitCode));
}

/** Runs one child until a file changes or `stop` aborts. Returns its exit code if `stop` ended it, and otherwise 0. */
async function runOnce(file: string, logger: Logger, stop: AbortSignal, interrupt: AbortSignal): Promise<number> {
  const over = new AbortController();
  const forget = onAbort(stop, () => over.abort());
  const watcher = new FileWatcher((path) => {
    if (over.signal.aborted) return;
    logger.info({ file: path }, `${relative(".", path) || "."} has changed. Restarting`);
    over.abort();
  });
  watcher.add(file);

  const [main = "", ...args] = process.argv.slice(1);
  const child = fork(main, args, { env: { ...process.env, [WATCHED_VARIABLE]: "1" } });
  let shutdownTimeoutMs = 0;
  child.on("message", (message: { pulsekit?: ChildReport } | null) => {
    shutdownTimeoutMs = message?.pulsekit?.shutdownTimeoutMs ?? shutdownTimeoutMs;
    if (!over.signal.aborted) for (const path of message?.pulsekit?.files ?? []) watcher.add(path);
  });
  let exited = false;
  const exit = once(child, "close").then(() => {
    exited = true;
    if (over.signal.aborted) return;
    watcher.addNeighbours(dirname(file));
    const ending = child.signalCode ?? `code ${child.exitCode}`;
    logger.warn({}, `The service has ended with ${ending}. Waiting for a file to change`);
  });
  try {
    // A child that cannot be started rejects `exit`.
    await new Promise((resolve, reject) => {
      onAbort(over.signal, resolve);
      exit.catch(reject);
    });
  } finally {
    forget();
    watcher.close();
  }
  const wasRunning = !exited;
  if (wasRunning) await stopChild(child, exit, shutdownTimeoutMs, interrupt);
  if (stop.aborted) return wasRunning ? (child.exitCode ?? 1) : 0;
  await sleep(SETTLE_MS);
  return 0;
}

/**
 * Stops the child with IPC messages instead of signals. Ctrl-C reaches the child directly, so the child would treat a
 * signal from here as a second Ctrl-C.
 */
async function stopChild(
  child: ChildProcess,
  exit: Promise<void>,
  timeoutMs: number,
  interrupt: AbortSignal,
): Promise<void> {
  const killAfter = (delayMs: number): NodeJS.Timeout =>
    setTimeout(() => child.kill("SIGKILL"), Math.min(delayMs, MAX_DELAY_MS));
  const timers = [killAfter(timeoutMs + KILL_AFTER_INTERRUPT_MS)];
  child.send("pulsekit:drain", noop);
  const forget = onAbort(interrupt, () => {
    child.send("pulsekit:interrupt", noop);
    timers.push(killAfter(KILL_AFTER_INTERRUPT_MS));
  });
  await exit;
  forget();
  for (const timer of timers) clearTimeout(timer);
}
