import { describeError, type Logger } from "@pulsekit/contracts";

/** How serious a log line is. */
export type LogLevel = 0 | 1 | 2 | 3;

/** Takes the log. `file` is always "pulsekit" and `line` 0. */
export type LogHandler = (level: LogLevel, file: string, line: number, message: string) => void;

const LEVEL_NAMES = ["DEBUG", "INFO", "WARN", "ERROR"];

/** The levels by name. `toString(level)` gives the name of one. */
export const LogLevel: {
  readonly DEBUG: 0;
  readonly INFO: 1;
  readonly WARN: 2;
  readonly ERROR: 3;
  toString(level?: LogLevel): string | undefined;
} = { DEBUG: 0, INFO: 1, WARN: 2, ERROR: 3, toString: (level) => LEVEL_NAMES[level ?? -1] };

// The API makes this one for the whole process: `Client.setLogHandler` is static.
let handler: LogHandler | null = null;

export function setLogHandler(next: LogHandler | null): void {
  handler = next;
}

/** A logger that writes lines from `threshold` up to the handler, if there is one. */
export function createLogger(threshold: LogLevel): Logger {
  const writeAt = (level: LogLevel) => (fields: object, message: string) => {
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
