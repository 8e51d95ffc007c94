import { backgroundClock, type Cancel, noop } from "@pulsekit/support";

const LONGEST_WAIT_MS = 1000;

/**
 * Asks the transport why a namespace does not reply, early enough for the answer to be in the timeout's error. While
 * replies come, it costs one timer a second.
 */
export class SilenceWatch {
  /** The transport's latest explanation. The next reply clears it. */
  explanation: string | undefined;
  readonly #explain: () => Promise<string | undefined>;
  /** When to ask, unless a reply comes first. */
  #dueAt = Number.POSITIVE_INFINITY;
  #timerAt = Number.POSITIVE_INFINITY;
  #cancel: Cancel = noop;
  #replies = 0;
  #asking = false;

  constructor(explain: () => Promise<string | undefined>) {
    this.#explain = explain;
  }

  /** How many replies have come in all. */
  get replies(): number {
    return this.#replies;
  }

  requested(timeoutMs: number): void {
    this.#dueAt = Math.min(this.#dueAt, backgroundClock.now() + Math.min(timeoutMs / 2, LONGEST_WAIT_MS));
    if (this.#dueAt < this.#timerAt) this.#setTimer();
  }

  replied(): void {
    this.#replies++;
    this.#dueAt = Number.POSITIVE_INFINITY;
    this.explanation = undefined;
  }

  close(): void {
    this.#cancel();
  }

  #setTimer(): void {
    this.#cancel();
    const timerAt = (this.#timerAt = this.#dueAt);
    this.#cancel = backgroundClock.after(timerAt - backgroundClock.now(), () => {
      this.#timerAt = Number.POSITIVE_INFINITY;
      if (this.#dueAt === timerAt) void this.#ask();
      else if (Number.isFinite(this.#dueAt)) this.#setTimer();
    });
  }

  async #ask(): Promise<void> {
    this.#dueAt = Number.POSITIVE_INFINITY;
    if (this.#asking) return;
    this.#asking = true;
    const replies = this.#replies;
    const explanation = await this.#explain().catch(() => undefined);
    this.#asking = false;
    if (replies === this.#replies) this.explanation = explanation;
  }
}
