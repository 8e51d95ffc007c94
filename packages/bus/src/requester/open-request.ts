import { globalClock, TimeoutAlarm } from "@pulsekit/support";
import type { Envelope, ResponsePayload } from "../envelope/envelope.ts";
import { Collector, type CollectorRules } from "./collector.ts";
import type { RequestWindow, Turn } from "./request-window.ts";
import type { SilenceWatch } from "./silence-watch.ts";

const MAY_BE_DROPPED =
  "Other requests were answered meanwhile. Unless its handler is slow or has crashed, the broker dropped this one, as it can when several callers send a burst at once";

/**
 * How far a request had come when it ended. "abandoned" means that the responder sent an ack with a timeout of 0 and no
 * remaining responses, which is how Java's MSB reports an error.
 */
export type Progress = "queued" | "unsent" | "sent" | "acked" | "abandoned";

/** Where a request's results go. Nothing follows `end` or `fail`. */
export interface ResponseSink {
  /** Returns whether more are wanted. */
  accept(response: ResponsePayload): boolean;
  /** `explanation` is the transport's explanation of why the namespace does not reply, if it has one. */
  end(progress: Progress, afterMs: number, explanation: string | undefined): void;
  fail(error: unknown): void;
}

/** What the requests to one namespace share. */
export interface Destination {
  readonly window: RequestWindow | undefined;
  readonly silence: SilenceWatch | undefined;
}

/** A request that has not ended yet. It applies the `Collector`'s rules with a timer. */
export class OpenRequest {
  readonly #collector: Collector;
  readonly #sink: ResponseSink;
  readonly #onReply: ((envelope: Envelope<ResponsePayload>) => void) | undefined;
  readonly #onClosed: () => void;
  readonly #alarm = new TimeoutAlarm(globalClock, () => this.end());
  readonly #startedAt = this.#alarm.now();
  #progress: Progress = "unsent";
  #destination: Destination | undefined;
  #turn: Turn | undefined;
  /** Whether `waitForResponses` is positive. If it is not, getting no response is a normal outcome. */
  readonly #expectsResponse: boolean;
  #earlierReplies = 0;
  #endsAtMs: number;
  #open = true;

  constructor(
    rules: CollectorRules,
    sink: ResponseSink,
    onReply: ((envelope: Envelope<ResponsePayload>) => void) | undefined,
    onClosed: () => void,
  ) {
    this.#collector = new Collector(rules);
    this.#expectsResponse = rules.waitForResponses > 0;
    this.#sink = sink;
    this.#onReply = onReply;
    this.#onClosed = onClosed;
    this.#endsAtMs = rules.responseTimeoutMs;
    this.#alarm.set(this.#endsAtMs);
  }

  get open(): boolean {
    return this.#open;
  }

  /** Calls `send` once the destination has room for this many bytes. */
  sendTo(destination: Destination, bytes: number, send: () => void): void {
    if (!this.#open) return;
    this.#destination = destination;
    destination.silence?.requested(this.#endsAtMs);
    if (destination.window === undefined) return send();
    this.#earlierReplies = destination.silence?.replies ?? 0;
    try {
      this.#turn = destination.window.enter(bytes, send);
    } catch (error) {
      this.fail(error);
    }
  }

  markSent(): void {
    if (this.#progress === "unsent") this.#progress = "sent";
  }

  receive(envelope: Envelope<ResponsePayload>): void {
    const { payload, ack } = envelope;
    this.#leaveWindow();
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
    const progress = this.#turn?.state === "waiting" ? "queued" : this.#progress;
    if (this.close()) this.#sink.end(progress, this.#endsAtMs, this.#explain(progress));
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
    this.#leaveWindow();
    return true;
  }

  #explain(progress: Progress): string | undefined {
    const silence = this.#destination?.silence;
    // A request has a turn in a window only if the broker keeps no backlog, and only such a broker drops messages.
    const wasPassedOver = progress === "sent" && this.#turn && silence && silence.replies > this.#earlierReplies;
    return silence?.explanation ?? (wasPassedOver && this.#expectsResponse ? MAY_BE_DROPPED : undefined);
  }

  #leaveWindow(): void {
    if (this.#turn !== undefined) this.#destination?.window?.leave(this.#turn);
  }
}
