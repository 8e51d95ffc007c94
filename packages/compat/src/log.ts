import { describeError, type Logger } from "@pulsekit/contracts";
import type { LogHandler } from "./types/api.ts";

const LEVEL_NAMES = ["DEBUG", "INFO", "WARN", "ERROR"];

/** The levels by name. `toString(level)` gives the name of one. */
export const LogLevel: {
  readonly DEBUG: 0;
  readonly INFO: 1;
  readonly WARN: 2;
  readonly ERROR: 3;
  toString(level?: number): string | undefined;
} = {
  DEBUG: 0,
  INFO: 1,
  WARN: 2,
  ERROR: 3,
  toString: (level) => (typeof level === "number" ? LEVEL_NAMES[level] : undefined),
};

// There is one handler for the whole process, because `Client.setLogHandler` is static.
let handler: LogHandler | null = null;

export function setLogHandler(next: LogHandler | null): void {
  handler = next;
}

/** A logger that passes lines of level `threshold` or higher to the handler, if there is one. */
export function createLogger(threshold: number): Logger {
  const writeAt = (level: 0 | 1 | 2 | 3) => (fields: object, message: string) => {
    const write = handler;
    if (!write || level < threshold) return;
    const details = Object.entries(fields).map(([name, value]) => ` ${name}=${describeError(value)}`);
    // Outside the caller's stack, so that a handler that throws cannot undo the work that it is told about.
    queueMicrotask(() => write(level, "pulsekit", 0, message + details.join("")));
  };
  return {
    debug: writeAt(LogLevel.DEBUG),
    info: writeAt(LogLevel.INFO),
    warn: writeAt(LogLevel.WARN),
    error: writeAt(LogLevel.ERROR),
  };
}
