import { PulsekitError } from "@pulsekit/contracts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
// A microservlet may leave a socket or a timer behind, and the process must end all the same.
const EXIT_AFTER_SHUTDOWN_MS = 1000;
const EXIT_AFTER_INTERRUPT_MS = 5000;

export interface ShutdownSignals {
  /** Aborted by the first SIGTERM or Ctrl-C. */
  readonly drain: AbortSignal;
  /** Aborted by the second, or at the deadline. */
  readonly interrupt: AbortSignal;
}

/** Keeps the process alive while `work` runs, and sees to it that the process ends afterwards. */
export async function withShutdownSignals(
  deadlineMs: number,
  work: (signals: ShutdownSignals) => Promise<void>,
): Promise<void> {
  const [drain, interrupt] = [new AbortController(), new AbortController()];
  const keepAlive = setInterval(() => {}, 2 ** 30);
  let deadline: NodeJS.Timeout | undefined;
  const interruptFor = (cause: string): void => {
    interrupt.abort(new PulsekitError("INTERRUPTED", `The shutdown was interrupted by ${cause}`));
    setTimeout(() => process.exit(1), EXIT_AFTER_INTERRUPT_MS).unref();
  };
  const onSignal = (): void => {
    if (drain.signal.aborted) return interruptFor("a second signal");
    drain.abort(new PulsekitError("INTERRUPTED", "Stopped before every microservlet had started"));
    deadline = setTimeout(
      interruptFor,
      deadlineMs,
      `its deadline of ${deadlineMs} ms. Raise shutdownTimeoutMs to wait longer`,
    );
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    await work({ drain: drain.signal, interrupt: interrupt.signal });
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
    clearInterval(keepAlive);
    clearTimeout(deadline);
    setTimeout(() => process.exit(), EXIT_AFTER_SHUTDOWN_MS).unref();
  }
}
