import { hostname } from "node:os";
import type { EnvelopeMeta } from "../envelope/envelope.ts";

const MAX_HOSTS = 1000;
/** Clocks drift and are adjusted, so a measured clock difference is forgotten after one to two of these periods. */
const PERIOD_MS = 60_000;

/**
 * Estimates how long a request waited before its handler started. A request's apparent age is its wait plus the
 * difference between the sender's clock and ours. The smallest age recently seen from the sender's machine is taken as
 * that difference. So the estimated wait errs on the short side, and a handler gets too much time rather than too
 * little.
 */
export class QueueTime {
  readonly #ownHost = hostname();
  #leastAges = new Map<string, number>();
  #earlierLeastAges = new Map<string, number>();
  #periodStart = 0;

  /** `now` is in epoch milliseconds. */
  of({ createdAt, serviceDetails }: EnvelopeMeta, now: number): number {
    const ageMs = now - Date.parse(createdAt);
    const host = serviceDetails?.hostname ?? serviceDetails?.instanceId;
    if (Number.isNaN(ageMs) || typeof host !== "string") return 0;
    if (host === this.#ownHost) return Math.max(0, ageMs);

    const sinceMs = Math.abs(now - this.#periodStart);
    if (sinceMs > PERIOD_MS || this.#leastAges.size >= MAX_HOSTS) {
      this.#earlierLeastAges = sinceMs > 2 * PERIOD_MS ? new Map() : this.#leastAges;
      this.#leastAges = new Map();
      this.#periodStart = now;
    }
    // The longest name that DNS allows.
    const key = host.slice(0, 253);
    const leastMs = Math.min(ageMs, this.#leastAges.get(key) ?? ageMs);
    this.#leastAges.set(key, leastMs);
    return ageMs - Math.min(leastMs, this.#earlierLeastAges.get(key) ?? leastMs);
  }
}
