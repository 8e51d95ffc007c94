import type { Reader } from "@pulsekit/client";
import { PulsekitError } from "@pulsekit/contracts";
import { afterTimeout, globalClock } from "@pulsekit/support";

type Source = Pick<Reader, "hasMessageAvailable" | "stats">;

/**
 * Lets `hasNext()` answer without waiting. Blocking the thread is no option, as the broker may be running on it. So
 * whatever can change the answer first awaits `refresh`, after which the next message, if there is one, is queued.
 */
export class Lookahead {
  readonly #source: Source;
  #running: Promise<void> | undefined;
  #following: Promise<void> | undefined;
  #failure: { readonly cause: unknown } | undefined;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Throws when the queue is empty and the broker could not be asked: "no" would cut a read short. */
  hasNext(): boolean {
    if (this.#hasQueued()) return true;
    const failure = this.#failure;
    // Start a check, for programs that poll: with a receiver queue of 0, no message arrives unless it is requested.
    if (!this.#running) void this.#check();
    if (failure) throw failure.cause;
    return false;
  }

  /**
   * Waits for at most `limitMs`, and never rejects. A slower check goes on, and until it ends the answer is unknown.
   */
  refresh(limitMs: number): Promise<void> | undefined {
    const checked = this.#freshCheck();
    if (!checked) return undefined;
    return new Promise((resolve) => {
      const cancel = afterTimeout(globalClock, limitMs, () => {
        const reason = `The broker has not said within ${limitMs} ms whether there are more messages`;
        this.#failure = { cause: new PulsekitError("TIMEOUT", reason, { retriable: true }) };
        resolve();
      });
      void checked.then(() => resolve(cancel()));
    });
  }

  /** Whether the latest check has failed or is overdue. */
  get inDoubt(): boolean {
    return this.#failure !== undefined;
  }

  /** Starts a check that is newer than this call, if one is needed. Callers share checks. */
  #freshCheck(): Promise<void> | undefined {
    if (!this.#running) return this.#hasQueued() ? undefined : this.#check();
    this.#following ??= this.#running.then(() => {
      this.#following = undefined;
      return this.#running ?? this.#check();
    });
    return this.#following;
  }

  #hasQueued(): boolean {
    return this.#source.stats().queuedMessages > 0;
  }

  #check(): Promise<void> {
    const ended = (failure?: { cause: unknown }): void => {
      this.#running = undefined;
      this.#failure = failure;
    };
    this.#running = this.#source.hasMessageAvailable().then(
      () => ended(),
      (cause: unknown) => ended({ cause }),
    );
    return this.#running;
  }
}
