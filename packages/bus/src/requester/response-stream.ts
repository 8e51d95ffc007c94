import { PulsekitError } from "@pulsekit/contracts";
import { Deque } from "@pulsekit/support";
import type { ResponsePayload } from "../envelope/envelope.ts";
import { RequestTimeoutError } from "../errors.ts";
import type { Progress, ResponseSink } from "./open-request.ts";

const MAX_UNREAD_RESPONSES = 100_000;

type Step<Body> = IteratorResult<ResponsePayload<Body>, undefined>;

/** Holds responses for an async iteration. A failure is thrown after the responses that came before it. */
export class ResponseStream<Body> implements ResponseSink, AsyncIterableIterator<ResponsePayload<Body>> {
  /** Called when the reader leaves early. */
  onReturn: (() => void) | undefined;
  readonly #namespace: string;
  readonly #warn: (explanation: string) => void;
  readonly #readers = new Deque<(step: Step<Body> | Promise<Step<Body>>) => void>();
  #unread = new Deque<ResponsePayload<Body>>();
  #ended = false;
  #failure: { readonly error: unknown } | undefined;

  /**
   * `warn` is called with the transport's explanation if nothing replied, because the iteration then ends without an
   * error.
   */
  constructor(namespace: string, warn: (explanation: string) => void) {
    this.#warn = warn;
    this.#namespace = namespace;
  }

  accept(response: ResponsePayload): boolean {
    if (this.#unread.length >= MAX_UNREAD_RESPONSES) {
      const message = `${MAX_UNREAD_RESPONSES} responses from ${this.#namespace} are unread. Read them faster, or ask for fewer`;
      throw new PulsekitError("TOO_MANY_RESPONSES", message);
    }
    this.#unread.push(response as ResponsePayload<Body>);
    this.#readers.shift()?.(this.next());
    return true;
  }

  end(progress: Progress, afterMs: number, explanation: string | undefined): void {
    if (progress === "sent" && explanation !== undefined) this.#warn(explanation);
    // Getting no response is a normal end only if the request was sent.
    if (progress === "queued" || progress === "unsent")
      this.fail(new RequestTimeoutError(this.#namespace, afterMs, progress, explanation));
    else this.#finish();
  }

  fail(error: unknown): void {
    this.#failure = { error };
    this.#finish();
  }

  next(): Promise<Step<Body>> {
    const value = this.#unread.shift();
    if (value !== undefined) return Promise.resolve({ done: false, value });
    if (!this.#ended) return new Promise((resolve) => this.#readers.push(resolve));
    const failure = this.#failure;
    this.#failure = undefined;
    return failure === undefined ? Promise.resolve({ done: true, value: undefined }) : Promise.reject(failure.error);
  }

  return(): Promise<Step<Body>> {
    this.onReturn?.();
    this.#unread = new Deque();
    this.#failure = undefined;
    this.#finish();
    return this.next();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  #finish(): void {
    this.#ended = true;
    while (this.#readers.length > 0) this.#readers.shift()?.(this.next());
  }
}
