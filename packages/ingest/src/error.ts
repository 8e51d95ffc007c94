import { PulsekitError } from "@pulsekit/contracts";
import type { MessageOptions } from "./messages/types.ts";

/** Why an input cannot be read. */
export type IngestErrorCode =
  | "INVALID_OPTION"
  | "UNREADABLE_INPUT"
  | "BAD_ENCODING"
  | "BAD_CSV"
  | "BAD_JSON"
  | "BAD_ROW"
  | "BAD_TIME"
  | "AMBIGUOUS_NUMBER"
  | "UNKNOWN_COLUMN"
  | "ROW_TOO_LARGE";

/** The details of an `IngestError`, besides its code and message. */
export interface IngestErrorDetails {
  readonly line?: number | undefined;
  readonly option?: keyof MessageOptions | undefined;
  readonly cause?: unknown;
}

/** An input that cannot be read as it is. */
export class IngestError extends PulsekitError<IngestErrorCode> {
  /** The line at fault, from 1. The message starts with it. */
  readonly line: number | undefined;
  /** The option that can resolve the problem, if there is one. */
  readonly option: keyof MessageOptions | undefined;

  constructor(code: IngestErrorCode, message: string, { line, option, cause }: IngestErrorDetails = {}) {
    super(code, line === undefined ? message : `Line ${line}: ${message}`, { cause });
    this.line = line;
    this.option = option;
  }
}

/** The most characters in a row. Memory holds a few rows at a time, so this bounds it. */
export const MAX_ROW_LENGTH: number = 32 * 1024 * 1024;

export function rowTooLarge(line: number, likelyCause: string): IngestError {
  return new IngestError("ROW_TOO_LARGE", `the row is over the limit of 32 MiB; ${likelyCause}`, { line });
}

/** Input text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}
