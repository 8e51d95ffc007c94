/** The source of time and timers for a broker or a client, such as `createTestClock()` from `@pulsekit/broker`. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Runs `action` once, after `delayMs`. Returns a function that cancels it. */
  after(delayMs: number, action: () => void): () => void;
}
