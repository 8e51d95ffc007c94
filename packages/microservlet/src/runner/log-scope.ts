import { AsyncLocalStorage } from "node:async_hooks";
import type { Logger, ObservedTask, ServiceObserver, ServiceTask } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";

const OUTGOING: ObservedTask = { end: noop };

interface Scope {
  readonly fields: object;
  ended: boolean;
}

/** Knows which request is being handled, across `await`, and adds its ids to each log line. */
export class LogScope implements ServiceObserver {
  readonly #storage = new AsyncLocalStorage<Scope>();
  readonly #observers: readonly ServiceObserver[];
  /**
   * The log fields of requests that have just failed. They are kept briefly, because the bus logs a handler's error
   * just after the handler has left its scope.
   */
  readonly #justFailed = new Map<string, object | undefined>();

  /** `observers` give further fields, such as the trace id. */
  constructor(observers: readonly ServiceObserver[]) {
    this.#observers = observers;
  }

  start(task: ServiceTask): ObservedTask {
    if (task.kind !== "process" && task.kind !== "http") return OUTGOING;
    const { correlationId } = task;
    const fields =
      task.kind === "http"
        ? { correlationId }
        : { namespace: task.namespace, correlationId, ...(task.tags.length > 0 && { tags: task.tags }) };
    const scope = { fields, ended: false };
    let fieldsAtStart: object | undefined;
    return {
      run: (work) =>
        this.#storage.run(scope, () => {
          fieldsAtStart = this.#currentFields();
          return work();
        }),
      end: ({ failure }) => {
        scope.ended = true;
        if (failure === undefined || task.kind === "http") return;
        const key = `${task.namespace} ${correlationId}`;
        this.#justFailed.set(key, fieldsAtStart);
        setImmediate(() => this.#justFailed.delete(key));
      },
    };
  }

  /** Wraps `logger` so that each line has the request's ids in its fields. The caller's own fields take precedence. */
  wrap(logger: Logger): Logger {
    const withIds =
      (level: keyof Logger): Logger["info"] =>
      (fields: object | string, message) => {
        // pino also takes a message alone, or an error in place of the fields.
        if (typeof fields === "string") return logger[level]({ ...this.#currentFields() }, fields);
        const given = fields instanceof Error ? { err: fields } : fields;
        logger[level]({ ...(this.#fieldsOfFailure(given) ?? this.#currentFields()), ...given }, message);
      };
    return { debug: withIds("debug"), info: withIds("info"), warn: withIds("warn"), error: withIds("error") };
  }

  close(): void {
    this.#storage.disable();
  }

  #fieldsOfFailure(fields: { topic?: unknown; correlationId?: unknown } | undefined): object | undefined {
    const { topic, correlationId } = fields ?? {};
    if (typeof topic !== "string" || typeof correlationId !== "string") return undefined;
    return this.#justFailed.get(`${topic} ${correlationId}`);
  }

  #currentFields(): object | undefined {
    const scope = this.#storage.getStore();
    // A socket or a timer can outlive the request that opened it. What it logs later is not about that request.
    if (scope?.ended) return undefined;
    return Object.assign({}, scope?.fields, ...this.#observers.map((observer) => observer.logFields?.())) as object;
  }
}
