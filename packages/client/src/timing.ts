import type { Clock as GivenClock } from "@pulsekit/contracts";
import { type Cancel, type Clock, hooksOf, systemClock } from "@pulsekit/support";

/**
 * The longest that a retry waits in real time under a test clock, however far advancing the clock has raised the
 * back-off.
 */
const MAX_REAL_RETRY_MS = 1000;

/**
 * The clocks of one client. Without the `clock` option, all of them are the system clock. With it, the application's
 * own delays and timeouts follow only the given clock. The client's internal pauses also end by real time, because an
 * awaited send or close would otherwise hang.
 */
export interface Timing {
  /** For the delays and timeouts that an application sets and tests. */
  readonly clock: Clock;
  /** For the client's own pauses, such as batching, ack grouping and the waits of `close`. */
  readonly pauseClock: Clock;
  /** For checks that repeat without end. */
  readonly pollClock: Clock;
  /**
   * For the pause before another attempt. The pause also ends when a broker that uses the same test clock comes back
   * up.
   */
  readonly retryClock: Clock;
  /** Creates a clock like `retryClock` for a series of attempts that begins now and has no time limit. */
  readonly newReconnectClock: () => Clock;
  /** Milliseconds since the epoch. */
  readonly wallTime: () => number;
}

type After = Clock["after"];

export function timingOf(given: GivenClock | undefined, minReconnectDelayMs: number): Timing {
  if (!given) {
    const clock = systemClock;
    const clocks = { clock, pauseClock: clock, pollClock: clock, retryClock: clock };
    return { ...clocks, newReconnectClock: () => clock, wallTime: () => Date.now() };
  }
  const hooks = hooksOf(given);
  const wallTime = (): number => given.now();
  const bothTimes = fasterOf(given, systemClock);
  // A test clock must know of a timer with no delay, to wait for it.
  const endOfTurn = hooks ? given : systemClock;
  const clockOf = (now: () => number, ...ways: After[]): Clock => ({
    ...{ now, hooks, isExact: hooks !== undefined },
    after: (delayMs, action) => (delayMs > 0 ? firstOf(ways, delayMs, action) : endOfTurn.after(0, action)),
  });

  const byGiven: After = (delayMs, action) => given.after(delayMs, action);
  const bySpacedSince =
    (since: number): After =>
    (delayMs, action) =>
      given.after(hooks?.spacedMs(delayMs, since) ?? delayMs, action);
  const byReal: After = (delayMs, action) =>
    hooks ? hooks.afterRealTime(delayMs, action) : systemClock.after(delayMs, action);
  const longestRealMs = Math.max(MAX_REAL_RETRY_MS, minReconnectDelayMs);
  const retryWays: After[] = hooks
    ? [(delayMs, action) => byReal(Math.min(delayMs, longestRealMs), action), (_, action) => hooks.onBrokerUp(action)]
    : [byReal];
  return {
    clock: clockOf(wallTime, byGiven),
    pauseClock: clockOf(bothTimes, byGiven, byReal),
    pollClock: clockOf(bothTimes, bySpacedSince(given.now()), byReal),
    retryClock: clockOf(bothTimes, byGiven, ...retryWays),
    newReconnectClock: () => clockOf(bothTimes, bySpacedSince(given.now()), ...retryWays),
    wallTime,
  };
}

/**
 * A time that advances as far as whichever clock has advanced more. So when either clock ends a pause, this time shows
 * that the whole delay has passed.
 */
function fasterOf(a: GivenClock, b: GivenClock): () => number {
  let [time, lastA, lastB] = [0, a.now(), b.now()];
  return () => {
    const [nowA, nowB] = [a.now(), b.now()];
    time += Math.max(nowA - lastA, nowB - lastB);
    [lastA, lastB] = [nowA, nowB];
    return time;
  };
}

function firstOf(ways: readonly After[], delayMs: number, action: () => void): Cancel {
  const cancel = (): void => cancels.forEach((each) => each());
  const cancels = ways.map((after) =>
    after(delayMs, () => {
      cancel();
      action();
    }),
  );
  return cancel;
}
