import type { Logger } from "@pulsekit/contracts";
import { noop } from "./abort.ts";

/** Names can come from data, so each log remembers only this many warnings, and gives no more after them. */
const MAX_WARNINGS = 1000;

// A call in a loop must not flood the log, so each warning goes only once to each logger, and once to the process.
const heard = new WeakMap<object, Set<string>>();

/**
 * Warns once that an option has no effect, through `logger` or else `process.emitWarning`. `problem` must not quote a
 * value, which may be a secret. `explain` adds to the message, and is called only when the warning is new.
 */
export function warnOnce(problem: string, logger?: Logger, explain?: (problem: string) => string): void {
  const log = usable(logger);
  const problems = heard.get(log ?? process) ?? new Set();
  if (problems.has(problem) || problems.size >= MAX_WARNINGS) return;
  heard.set(log ?? process, problems.add(problem));
  logWarning("IGNORED_OPTION", explain?.(problem) ?? problem, log);
}

/** Gives a warning to `logger`, or else to the process. */
export function logWarning(code: string, message: string, logger: Logger | undefined): void {
  const log = usable(logger);
  if (log) log.warn({ code }, message);
  else process.emitWarning(message, { type: "PulsekitWarning", code });
}

/** A bus that was given no logger exposes one whose methods are `noop`. A warning sent there would be lost. */
function usable(logger: Logger | undefined): Logger | undefined {
  return typeof logger?.warn === "function" && logger.warn !== noop ? logger : undefined;
}
