import { Deque } from "@pulsekit/support";

/** Lets at most `limit` messages start in any `windowMs`. It remembers one count for each millisecond of the window. */
export class RateLimiter {
  readonly #limit: number;
  readonly #windowMs: number;
  readonly #starts = new Deque<{ readonly endsAt: number; count: number }>();
  #inWindow = 0;

  constructor(limit: number, windowMs: number) {
    this.#limit = limit;
    this.#windowMs = windowMs;
  }

  /** Counts the messages and gives 0 if they may start now. Otherwise gives the time until it is worth asking again. */
  admit(count: number, now: number): number {
    const starts = this.#starts;
    for (let oldest = starts.at(0); oldest; oldest = starts.at(0)) {
      if (oldest.endsAt > now) {
        if (this.#inWindow + count > this.#limit) return oldest.endsAt - now;
        break;
      }
      this.#inWindow -= oldest.count;
      starts.shift();
    }
    const endsAt = Math.ceil(now) + this.#windowMs;
    const newest = starts.length > 0 ? starts.at(starts.length - 1) : undefined;
    if (newest?.endsAt === endsAt) newest.count += count;
    else starts.push({ endsAt, count });
    this.#inWindow += count;
    return 0;
  }
}
