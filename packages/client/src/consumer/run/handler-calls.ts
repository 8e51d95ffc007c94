import { type Clock, isPromise, TimeoutAlarm } from "@pulsekit/support";
import { clientError } from "../../errors.ts";
import type { Failure } from "./errors.ts";
import { LinkedList, type Links } from "./linked-list.ts";
import type { HandlerContext } from "./options.ts";

/** Most handlers never read their signal, and making one costs more than all the rest of a call. */
class CallContext implements HandlerContext {
  declare readonly attempt: number;
  #controller: AbortController | undefined;

  constructor(attempt: number) {
    this.attempt = attempt;
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  static abort(context: CallContext, reason: unknown): void {
    (context.#controller ??= new AbortController()).abort(reason);
  }
}

interface Call<Work> extends Links<Call<Work>> {
  readonly work: Work;
  readonly context: CallContext;
  readonly startedAt: number;
  /** In the alarm's time, which does not count periods when the event loop was blocked. */
  readonly deadline: number;
}

/** `isSettled` says that the handler's promise has just settled, so that nothing of the run is on the stack. */
type Ended<Work> = (work: Work, failure: Failure | undefined, isSettled: boolean) => void;

/** The calls in progress of one run's handler. All have the same time limit, so only the oldest needs a timer. */
export class HandlerCalls<Work> {
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #handler: (work: Work, context: HandlerContext) => unknown;
  readonly #ended: Ended<Work>;
  readonly #alarm: TimeoutAlarm;
  readonly #calls = new LinkedList<Call<Work>>();

  /** `ended` is called once for each call of the handler: when it returns, throws or times out. */
  constructor(
    clock: Clock,
    timeoutMs: number,
    handler: (work: Work, context: HandlerContext) => unknown,
    ended: Ended<Work>,
  ) {
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
    this.#handler = handler;
    this.#ended = ended;
    this.#alarm = new TimeoutAlarm(clock, () => this.#abandonOverdue());
  }

  get size(): number {
    return this.#calls.size;
  }

  get oldestAgeMs(): number {
    const { oldest } = this.#calls;
    return oldest ? this.#clock.now() - oldest.startedAt : 0;
  }

  start(work: Work, attempt: number): void {
    const deadline = this.#timeoutMs > 0 ? this.#alarm.now() + this.#timeoutMs : 0;
    const context = new CallContext(attempt);
    const call: Call<Work> = {
      work,
      context,
      startedAt: this.#clock.now(),
      deadline,
      older: undefined,
      newer: undefined,
    };
    this.#calls.add(call);
    let result: unknown;
    try {
      result = this.#handler(work, context);
    } catch (cause) {
      return this.#end(call, { cause });
    }
    if (!isPromise(result)) return this.#end(call, undefined);
    Promise.resolve(result).then(
      () => this.#end(call, undefined, true),
      (cause: unknown) => this.#end(call, { cause }, true),
    );
    if (this.#timeoutMs > 0) this.#alarm.set(this.#timeoutMs);
  }

  /**
   * Aborts the signal of every call. Calls with a time limit are also abandoned now, because their timer would keep the
   * process alive.
   */
  abort(cause: unknown): void {
    for (const call of this.#calls.toArray()) {
      CallContext.abort(call.context, cause);
      if (this.#timeoutMs > 0) this.#end(call, { cause, abandoned: "close" });
    }
  }

  close(): void {
    this.#alarm.clear();
  }

  #end(call: Call<Work>, failure: Failure | undefined, isSettled = false): void {
    if (this.#calls.delete(call)) this.#ended(call.work, failure, isSettled);
  }

  #abandonOverdue(): void {
    for (let call = this.#calls.oldest; call; call = this.#calls.oldest) {
      const remainingMs = call.deadline - this.#alarm.now();
      if (remainingMs > 0) return this.#alarm.set(remainingMs);
      const cause = clientError("TIMEOUT", `The handler timed out after ${this.#timeoutMs} ms`, { retriable: true });
      CallContext.abort(call.context, cause);
      this.#end(call, { cause, abandoned: "timeout" });
    }
  }
}
