/** A clock that moves only when told to. */
export function fakeClock() {
  const timers = new Set();
  let time = 0;
  return {
    now: () => time,
    after(delayMs, action) {
      const timer = { at: time + Math.max(0, delayMs), action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    advance(ms) {
      const end = time + ms;
      for (;;) {
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        time = next.at;
        next.action();
      }
      time = end;
    },
    pending: () => timers.size,
  };
}

export const SEEDED = { seed: 20_261_225, numRuns: 300 };
