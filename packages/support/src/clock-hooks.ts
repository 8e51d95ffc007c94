import type { Socket } from "node:net";
import type { Cancel } from "./clock.ts";
import { isPromise, type MaybeAsync } from "./maybe-async.ts";

/** How clients and brokers tell a test clock what work is in flight. The clock advances only when there is none. */
export interface ClockHooks {
  /**
   * Stops the clock from advancing until the returned function is called. The work must be able to end while the clock
   * stands still. `what` names the work in an error.
   */
  hold(what: string): Cancel;
  /** Registers a client's end of a connection. The clock compares the bytes that the two ends have written and read. */
  clientSocket(socket: Socket): void;
  /** Registers the broker's end of a connection. `hasUnsent` says whether the broker has answers still to write. */
  brokerSocket(socket: Socket, hasUnsent: () => boolean): void;
  /** Records that a broker that uses this clock listens on the port, until the returned function is called. */
  listening(port: number): Cancel;
  /** A broker has begun to serve. */
  brokerUp(): void;
  /** Calls `action` after the next `brokerUp`, once every client has noticed the connections that it lost before. */
  onBrokerUp(action: () => void): Cancel;
  /**
   * A timer in real time. If it falls due while the clock is advancing, it waits until the advance has ended, so that a
   * slow machine does not change the outcome.
   */
  afterRealTime(delayMs: number, action: () => void): Cancel;
  /**
   * The delay to use for a timer that repeats without end, and has been repeating from the time `since`. The delay
   * grows during a long advance, so that days pass quickly.
   */
  spacedMs(delayMs: number, since: number): number;
}

/** The hooks of a test clock. Any other clock has none. */
export function hooksOf(clock: object): ClockHooks | undefined {
  return (clock as { readonly hooks?: ClockHooks }).hooks;
}

/** Returns `work`. If it is a promise, a test clock does not advance until it has settled. */
export function heldFor<Work extends MaybeAsync<unknown>>(clock: object, what: string, work: Work): Work {
  const release = isPromise(work) && hooksOf(clock)?.hold(what);
  if (release) (work as Promise<unknown>).then(release, release);
  return work;
}
