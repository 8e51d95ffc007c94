/** How serious a log line is. */
export declare enum LogLevel {
  DEBUG = 0,
  INFO = 1,
  WARN = 2,
  ERROR = 3,
}

export declare namespace LogLevel {
  /**
   * `LogLevel.toString(level)` gives the name of a level. The function is also typed as a level, so that
   * `LogLevel[name as keyof typeof LogLevel]` has the type `LogLevel`, as it does with pulsar-client's types.
   */
  export const toString: LogLevel.INFO & { (): string; (level?: LogLevel): string | undefined };
}

/** Called for each log line. `file` is always "pulsekit", and `line` is always 0. */
export type LogHandler = (level: LogLevel, file: string, line: number, message: string) => void;
