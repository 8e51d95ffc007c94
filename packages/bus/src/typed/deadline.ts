import { PulsekitError } from "@pulsekit/contracts";
import { MAX_DELAY_MS, onAbort } from "@pulsekit/support";

/** What a deadline needs of the request's responder. */
interface Replies {
  readonly signal: AbortSignal;
  readonly askedTimeoutMs: number | undefined;
}

/**
 * The time at which the caller of one typed request stops waiting. Its timer and signal are created only when `signal`
 * is first read.
 */
export class Deadline {
  readonly #namespace: string;
  readonly #replies: Replies;
  readonly #startedAt: number;
  readonly #timeoutMs: number;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  #forgetShutdown: (() => void) | undefined;
  #finished = false;

  /** `timeoutMs` counts from the start of the request, which was `queuedMs` ago. It is `Infinity` for no deadline. */
  constructor(namespace: string, replies: Replies, timeoutMs: number, queuedMs: number) {
    this.#namespace = namespace;
    this.#replies = replies;
    this.#timeoutMs = timeoutMs;
    this.#startedAt = performance.now() - queuedMs;
  }

  /** Whether the handler has returned. Work that it left running then has no deadline. */
  get finished(): boolean {
    return this.#finished;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  get remainingMs(): number {
    if (this.#controller?.signal.aborted && !this.#replies.signal.aborted) return 0;
    return Math.max(0, Math.max(this.#timeoutMs, this.#replies.askedTimeoutMs ?? 0) - this.elapsedMs);
  }

  get signal(): AbortSignal {
    if (this.#controller !== undefined) return this.#controller.signal;
    const controller = (this.#controller = new AbortController());
    if (this.#finished) return controller.signal;
    const shutdown = this.#replies.signal;
    if (shutdown.aborted) controller.abort(shutdown.reason);
    else {
      this.#forgetShutdown = onAbort(shutdown, (reason) => controller.abort(reason));
      this.#watch(controller);
    }
    return controller.signal;
  }

  finish(): void {
    this.#finished = true;
    clearTimeout(this.#timer);
    this.#forgetShutdown?.();
  }

  /** Checks the deadline again when the timer fires, because an ack may have extended it in the meantime. */
  #watch(controller: AbortController): void {
    const { remainingMs } = this;
    if (remainingMs === 0) {
      const message = `The caller of ${this.#namespace} has stopped waiting, after ${Math.round(this.elapsedMs)} ms`;
      controller.abort(new PulsekitError("DEADLINE_EXCEEDED", message));
    } else if (Number.isFinite(remainingMs))
      this.#timer = setTimeout(() => this.#watch(controller), Math.min(Math.ceil(remainingMs), MAX_DELAY_MS));
  }
}
