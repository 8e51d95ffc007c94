import { describeError, type Logger, PulsekitError } from "@pulsekit/contracts";
import { noop, type OptionNames, OptionReader, printableJson, refuseUnknownOptions } from "@pulsekit/support";
import { toLoggable } from "./loggable.ts";

const LEVELS = ["debug", "info", "warn", "error"] as const;

/** What a JSON logger writes, and where. */
export interface JsonLoggerOptions {
  /** The lowest level that is written. Default "info". */
  readonly level?: keyof Logger | undefined;
  /** Put on every line. Default: none. */
  readonly fields?: object | undefined;
  /** Called with each line, including its line end. Default: writes the line to stderr. */
  readonly write?: ((line: string) => void) | undefined;
}

const OPTIONS: OptionNames<JsonLoggerOptions> = { level: true, fields: true, write: true };

/**
 * A logger that writes one line of JSON for each call, with `time`, `level`, `message` and the fields. Values that look
 * like secrets are hidden.
 */
export function createJsonLogger(options: JsonLoggerOptions = {}): Logger {
  refuseUnknownOptions(
    options,
    OPTIONS,
    (name, advice) => new PulsekitError("INVALID_OPTION", `createJsonLogger has no option ${name}. ${advice}`),
  );
  const reader = new OptionReader("createJsonLogger", options);
  const lowest = reader.checked("level", LEVELS.join(", "), (value) => LEVELS.some((level) => level === value));
  const write = reader.callback("write") ?? ((line: string) => void process.stderr.write(line));
  const writer = (level: keyof Logger): Logger["info"] =>
    LEVELS.indexOf(level) < LEVELS.indexOf(lowest ?? "info")
      ? noop
      : (fields, message) => write(formatLine(level, options.fields, fields, message));
  return { debug: writer("debug"), info: writer("info"), warn: writer("warn"), error: writer("error") };
}

function formatLine(level: string, common: object | undefined, fields: object, message: string | undefined): string {
  const head = { time: new Date().toISOString(), level, message: toLoggable(message ?? "") };
  let text: string;
  try {
    // The head comes first, and no field replaces it.
    text = JSON.stringify(Object.assign({ ...head }, toLoggable({ ...common, ...fields }), head));
  } catch (error) {
    text = JSON.stringify({ ...head, fieldsError: toLoggable(describeError(error)) });
  }
  return `${printableJson(text)}\n`;
}
