import { onAbort, PulsekitError } from "@pulsekit/contracts";
import { SIGNALS } from "../interrupt.ts";

// A microservlet may leave a socket or a timer behind, and the process must end all the same.
const EXIT_AFTER_SHUTDOWN_MS = 1000;
const EXIT_AFTER_INTERRUPT_MS = 5000;

export interface ShutdownSignals {
  /** Aborted by the first SIGTERM or Ctrl-C. */
  readonly drain: AbortSignal;
  /** Aborted by a second SIGTERM or Ctrl-C, or at the shutdown deadline. */
  readonly interrupt: AbortSignal;
}

/** How `pulsekit run --watch` asks its child to stop. Unlike a signal, asking twice is the same as asking once. */
export type StopRequests = ShutdownSignals;

/** Keeps the process alive while `work` runs, and makes sure that the process ends afterwards. */
export async function withShutdownSignals(
  deadlineMs: number,
  requests: StopRequests | undefined,
  work: (signals: ShutdownSignals) => Promise<void>,
): Promise<void> {
  const [drain, interrupt] = [new AbortController(), new AbortController()];
  const keepAlive = setInterval(() => {}, 2 ** 30);
  let deadline: NodeJS.Timeout | undefined;
  const interruptFor = (cause: string): void => {
    interrupt.abort(new PulsekitError("INTERRUPTED", `The shutdown was interrupted by ${cause}`));
    setTimeout(() => process.exit(1), EXIT_AFTER_INTERRUPT_MS).unref();
  };
  const startDraining = (): void => {
    if (drain.signal.aborted) return;
    drain.abort(new PulsekitError("INTERRUPTED", "Stopped before every microservlet had started"));
    deadline = setTimeout(
      interruptFor,
      deadlineMs,
      `its deadline of ${deadlineMs} ms. Raise shutdownTimeoutMs to wait longer`,
    );
  };
  let received: (typeof SIGNALS)[number] | undefined;
  const onSignal = (name: (typeof SIGNALS)[number]): void => {
    if (received !== undefined) return interruptFor("a second signal");
    received = name;
    startDraining();
  };
  const releaseListeners = holdPreloadedListeners();
  for (const name of SIGNALS) process.on(name, onSignal);
  onAbort(requests?.drain, startDraining);
  onAbort(requests?.interrupt, () => interruptFor("a second signal"));
  try {
    await work({ drain: drain.signal, interrupt: interrupt.signal });
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
    clearInterval(keepAlive);
    clearTimeout(deadline);
    // Call the preloaded listeners only after the caller has reported any failure, as they often end the process.
    setImmediate(releaseListeners, received);
    setTimeout(() => process.exit(), EXIT_AFTER_SHUTDOWN_MS).unref();
  }
}

/**
 * Removes the signal listeners of a preloaded OpenTelemetry SDK, and returns a function that calls them later. Such a
 * listener usually shuts the SDK down on SIGTERM. That would lose the spans of the requests that are still running, or
 * end the process before they finish.
 */
export function holdPreloadedListeners(): (received: (typeof SIGNALS)[number] | undefined) => void {
  if (!(Symbol.for("opentelemetry.js.api.1") in globalThis)) return () => {};
  const held = new Map(SIGNALS.map((name) => [name, process.listeners(name)]));
  for (const name of SIGNALS) process.removeAllListeners(name);
  return (received) => {
    if (received !== undefined) for (const listener of held.get(received) ?? []) listener(received);
  };
}
