import { once } from "node:events";
import { PulsekitError } from "@pulsekit/contracts";

export const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Runs `work` with a signal that Ctrl-C or SIGTERM aborts, with an `INTERRUPTED` error as its reason.
 * A second Ctrl-C finds no listener, and so ends the process at once.
 */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stopListening = (): void => {
    for (const name of SIGNALS) process.off(name, interrupt);
  };
  const interrupt = (): void => {
    stopListening();
    controller.abort(new PulsekitError("INTERRUPTED", "Interrupted"));
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    stopListening();
  }
}

/** For a command that runs until it is stopped: Ctrl-C is then a success. */
export function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  return interruptible(async (signal) => {
    try {
      await work(signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  });
}

/** Resolves when `signal` aborts. It is for a server that has nothing else to do until Ctrl-C. */
export async function interruption(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}
