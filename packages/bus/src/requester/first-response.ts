import { isErrorResponse, type ResponsePayload } from "../envelope/envelope.ts";
import { RemoteError, RequestTimeoutError } from "../errors.ts";
import type { Progress, ResponseSink } from "./open-request.ts";

/** Settles a promise with the first response. */
export class FirstResponse<Body> implements ResponseSink {
  readonly fail: (error: unknown) => void;
  readonly #namespace: string;
  readonly #resolve: (response: ResponsePayload<Body>) => void;

  constructor(namespace: string, resolve: (response: ResponsePayload<Body>) => void, reject: (error: unknown) => void) {
    this.#namespace = namespace;
    this.#resolve = resolve;
    this.fail = reject;
  }

  accept(response: ResponsePayload): boolean {
    if (isErrorResponse(response)) this.fail(new RemoteError(this.#namespace, response));
    else this.#resolve(response as ResponsePayload<Body>);
    return false;
  }

  end(progress: Progress, afterMs: number, explanation: string | undefined): void {
    // A request that its responder gave up fails only at its deadline, because another service on the namespace may
    // still answer.
    this.fail(
      progress === "abandoned"
        ? new RemoteError(this.#namespace, { statusCode: 500, statusMessage: "The responder gave the request up" })
        : new RequestTimeoutError(this.#namespace, afterMs, progress, explanation),
    );
  }
}
