import { setImmediate } from "node:timers/promises";

/**
 * Compatible with `Clock` of `@pulsekit/support`. That type is not imported, so that support's own tests can use this
 * package.
 */
export interface FakeClock {
  now(): number;
  after(delayMs: number, action: () => void): () => void;
  /** Runs the timers that fall due, in order. No promise settles meanwhile. */
  advance(ms: number): void;
  /**
   * Like `advance`, but lets promises settle before each timer and at the end, so that timers which they set run too.
   */
  advanceAsync(ms: number): Promise<void>;
  /** How many timers are set. */
  pending(): number;
}

/** A clock that moves only when told to. */
export function fakeClock(): FakeClock {
  const timers = new Set<{ readonly at: number; readonly action: () => void }>();
  let time = 0;

  const runNext = (end: number): boolean => {
    const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
    time = next?.at ?? end;
    if (!next) return false;
    timers.delete(next);
    next.action();
    return true;
  };

  return {
    now: () => time,
    after(delayMs, action) {
      const timer = { at: time + Math.max(0, delayMs), action };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(ms) {
      const end = time + ms;
      while (runNext(end));
    },
    async advanceAsync(ms) {
      const end = time + ms;
      do await setImmediate();
      while (runNext(end));
    },
    pending: () => timers.size,
  };
}

/** Makes a fast-check property run the same cases every time. */
export const SEEDED: { readonly seed: number; readonly numRuns: number } = { seed: 20_261_225, numRuns: 300 };
