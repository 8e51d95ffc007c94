/** How serious a log line is. */
export declare enum LogLevel {
  DEBUG = 0,
  INFO = 1,
  WARN = 2,
  ERROR = 3,
}

export declare namespace LogLevel {
  /**
   * `LogLevel.toString(level)` gives the name of a level. Its type also counts as a level, so that
   * `LogLevel[name as keyof typeof LogLevel]` is one, as it is with the types of pulsar-client.
   */
  export const toString: LogLevel.INFO & { (): string; (level?: LogLevel): string | undefined };
}

/** Takes the log. `file` is always "pulsekit" and `line` 0. */
export type LogHandler = (level: LogLevel, file: string, line: number, message: string) => void;
