import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { CommanderError } from "commander";
import { writeNote } from "./terminal/output.ts";

const USAGE_CODES = new Set(["USAGE", "INVALID_OPTION", "INVALID_TOPIC_NAME"]);

/** A mistake in the arguments. The command exits with code 2. */
export class UsageError extends PulsekitError<"USAGE"> {
  constructor(message: string) {
    super("USAGE", message);
  }
}

/** Prints why a command ended, and gives the exit code: 1 for a failure, 2 for wrong usage. */
export function reportFailure(error: unknown, print: (error: unknown) => void = printFailure): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // The program that reads the output, such as `head`, has all that it wants.
  if (isPulsekitError(error, "OUTPUT_CLOSED")) return 0;
  print(error);
  return isPulsekitError(error) && USAGE_CODES.has(error.code) ? 2 : 1;
}

function printFailure(error: unknown): void {
  const isExpected = isPulsekitError(error) || (error instanceof Error && "syscall" in error);
  writeNote(`error: ${!isExpected && error instanceof Error ? error.stack : describeError(error)}`);
}
