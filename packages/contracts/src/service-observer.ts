import type { Logger } from "./logger.ts";

/** Watches what a service does, for traces, metrics or logs. None of its methods may throw. */
export interface ServiceObserver {
  /** Called once, before the first task. If it returns false, the observer is left out and costs nothing. */
  attach?(service: ObservedService): boolean;
  /** Called as each task begins. */
  start(task: ServiceTask): ObservedTask;
  /** Fields for a log line that is being written now. */
  logFields?(): object | undefined;
  /** The answer to a request for `/metrics`. */
  metrics?(): Promise<{ readonly contentType: string; readonly text: string }>;
  /** Exports any data that the observer still holds. Called once the service has closed. */
  flush?(): Promise<void>;
}

/** What an observer can read from the service at any time. A `Bus` implements this interface. */
export interface ObservedService {
  readonly logger: Logger;
  readonly healthy: boolean;
  /** For each namespace, the messages that reached no handler. */
  stats(): Record<string, { readonly rejected: number }>;
}

/** Something that a service does, and that takes time. */
export type ServiceTask = SendTask | ProcessTask | HttpTask;

/** A call of another service, or a broadcast. */
export interface SendTask {
  readonly kind: "request" | "publish";
  readonly namespace: string;
}

/** One run of a handler. */
export interface ProcessTask {
  readonly kind: "process";
  readonly namespace: string;
  readonly messageId: string;
  readonly correlationId: string;
  readonly tags: readonly string[];
  /** The trace context as the sender wrote it. It has not been validated. */
  readonly traceContext: unknown;
}

/** One HTTP request at a gateway. */
export interface HttpTask {
  readonly kind: "http";
  readonly method: string;
  /** Without the query. */
  readonly path: string;
  /** The pattern of the route that took the request, such as `/users/:id`, if one did. */
  readonly route: string | undefined;
  readonly headers: Readonly<Record<string, string | readonly string[] | undefined>>;
  readonly correlationId: string;
}

/** An observer's handle for one task, which `start` returns. */
export interface ObservedTask {
  /** The trace context to send with the message of a `SendTask`. */
  readonly traceContext?: Record<string, string> | undefined;
  /** Calls the task's work at once, inside any context that the observer keeps for it. */
  run?<Result>(work: () => Result): Result;
  /** Called once, when the task ends. */
  end(outcome: TaskOutcome): void;
}

/** How a task ended. */
export interface TaskOutcome {
  /** The status code of the last response, if there was a response. */
  readonly statusCode?: number | undefined;
  /** Present if the task threw or rejected. */
  readonly failure?: { readonly error: unknown } | undefined;
}
