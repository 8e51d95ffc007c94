import { globalClock, TimeoutAlarm } from "@pulsekit/support";
import type { Envelope, ResponsePayload } from "../envelope/envelope.ts";
import { Collector, type CollectorRules } from "./collector.ts";

/** How far a request had come when it ended. "abandoned" is Java's error: an ack of no time and no responses. */
export type Progress = "unsent" | "sent" | "acked" | "abandoned";

/** Where a request's results go. Nothing follows `end` or `fail`. */
export interface ResponseSink {
  /** Returns whether more are wanted. */
  accept(response: ResponsePayload): boolean;
  end(progress: Progress, afterMs: number): void;
  fail(error: unknown): void;
}

/** One request between its call and its end: the collector's rules, put on a timer. */
export class OpenRequest {
  readonly #collector: Collector;
  readonly #sink: ResponseSink;
  readonly #onReply: ((envelope: Envelope<ResponsePayload>) => void) | undefined;
  readonly #onClosed: () => void;
  readonly #alarm = new TimeoutAlarm(globalClock, () => this.end());
  readonly #startedAt = this.#alarm.now();
  #progress: Progress = "unsent";
  #endsAtMs: number;
  #open = true;

  constructor(
    rules: CollectorRules,
    sink: ResponseSink,
    onReply: ((envelope: Envelope<ResponsePayload>) => void) | undefined,
    onClosed: () => void,
  ) {
    this.#collector = new Collector(rules);
    this.#sink = sink;
    this.#onReply = onReply;
    this.#onClosed = onClosed;
    this.#endsAtMs = rules.responseTimeoutMs;
    this.#alarm.set(this.#endsAtMs);
  }

  get open(): boolean {
    return this.#open;
  }

  markSent(): void {
    if (this.#progress === "unsent") this.#progress = "sent";
  }

  receive(envelope: Envelope<ResponsePayload>): void {
    const { payload, ack } = envelope;
    try {
      this.#onReply?.(envelope);
      if (!this.open) return;
      if (payload !== null && !this.#sink.accept(payload)) return void this.close();
    } catch (error) {
      return this.fail(error);
    }
    if (payload === null && ack?.timeoutMs === 0 && ack.responsesRemaining === 0) this.#progress = "abandoned";
    else if (this.#progress !== "abandoned") this.#progress = "acked";

    this.#collector.record(payload !== null, ack);
    if (this.#collector.endsAtMs === this.#endsAtMs) return;
    this.#endsAtMs = this.#collector.endsAtMs;
    const remainingMs = this.#endsAtMs - (this.#alarm.now() - this.#startedAt);
    if (remainingMs <= 0) return this.end();
    this.#alarm.clear();
    this.#alarm.set(remainingMs);
  }

  end(): void {
    if (this.close()) this.#sink.end(this.#progress, this.#endsAtMs);
  }

  fail(error: unknown): void {
    if (this.close()) this.#sink.fail(error);
  }

  /** Stops without telling the sink. Returns whether the request was still open. */
  close(): boolean {
    if (!this.#open) return false;
    this.#open = false;
    this.#alarm.clear();
    this.#onClosed();
    return true;
  }
}
