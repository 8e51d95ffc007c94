import { describeError, isPromise, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { TableErrorContext, TableViewOptions } from "./types.ts";

export type Report = (error: PulsekitError, context: TableErrorContext) => void;

/** Reports to the user's handler. If there is none, or it fails too, the error becomes a process warning. */
export function createReporter(onError: TableViewOptions["onError"]): Report {
  return (error, context) => {
    const warn = (): void => process.emitWarning(error.message, { type: "TableViewWarning", code: error.code });
    if (!onError) return warn();
    guard(() => onError(error, context), warn);
  };
}

/** Runs the user's code, and hands on what it throws or rejects with. */
export function guard(run: () => unknown, onFailure: (cause: unknown) => void): void {
  try {
    const result = run();
    if (isPromise(result)) result.then(undefined, onFailure);
  } catch (cause) {
    onFailure(cause);
  }
}

export function readFailure(topic: string, cause: unknown): PulsekitError {
  if (isPulsekitError(cause)) return cause;
  return new PulsekitError("READ_FAILED", `The table view cannot read ${topic}: ${describeError(cause)}`, { cause });
}
