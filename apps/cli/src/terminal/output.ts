import { describeError, onAbort, PulsekitError, type WaitOptions } from "@pulsekit/contracts";
import { printableLines } from "@pulsekit/support";

export const CLEAR_SCREEN = "\x1b[H\x1b[J";

/**
 * Writes data to stdout as it is, and resolves once the system has taken it, so awaiting it is backpressure.
 * A closed pipe rejects with `OUTPUT_CLOSED`, which ends the command quietly.
 */
export function writeOut(data: string | Uint8Array, { signal }: WaitOptions = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const forget = onAbort(signal, reject);
    process.stdout.write(data, (cause) => {
      forget();
      if (!cause) resolve();
      else if ("code" in cause && (cause.code === "EPIPE" || cause.code === "ECONNRESET")) {
        reject(new PulsekitError("OUTPUT_CLOSED", "The output was closed", { cause }));
      } else
        reject(new PulsekitError("OUTPUT_FAILED", `Could not write the output: ${describeError(cause)}`, { cause }));
    });
  });
}

/** Writes a line of progress, a warning or an error to stderr, made safe for a terminal. */
export function writeNote(text: string): void {
  // A progress bar may be on the line.
  const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";
  process.stderr.write(`${clearLine}${printableLines(text)}\n`);
}
