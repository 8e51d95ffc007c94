import type { Logger, Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { isPromise } from "@pulsekit/support";
import { clientError } from "./errors.ts";

/** What happens to the tie between one topic or partition and its broker. */
export interface ConnectionEvents {
  /** The client is now reconnecting by itself. */
  disconnected: { readonly topic: string; readonly cause: PulsekitError };
  /** `cause` is that of the disconnect which this ends. */
  reconnected: { readonly topic: string; readonly cause: PulsekitError };
  /** The client has given up for good, as when the topic was deleted or the producer fenced. */
  failed: { readonly topic: string; readonly cause: PulsekitError };
  /** Something failed that no call was waiting for, and work goes on. Nothing is thrown if nobody listens. */
  error: PulsekitError;
}

/** The events of a reader. */
export interface ReaderEvents extends ConnectionEvents {
  /** A stored message could not be handed over. If it is not `acked`, it stays in the backlog and comes again. */
  discarded: {
    readonly topic: string;
    readonly id: MessageId;
    readonly key: string | undefined;
    readonly cause: PulsekitError;
    readonly acked: boolean;
  };
  /** The topic was terminated, and everything in it has been acked. */
  endOfTopic: { readonly topic: string };
  /**
   * Readers only. After a reconnect, the partition does not have the entry that was read last: there was a failover, the
   * topic was made anew, or retention has removed all that was read. Later messages come from the log that is there now.
   */
  logReplaced: { readonly topic: string; readonly cause: PulsekitError };
  /** Readers only. Retention has overtaken the reader, which goes on with the oldest message that is left. */
  trimmed: { readonly topic: string; readonly cause: PulsekitError };
}

/** The `error` event of a consumer. A handler's `HANDLER_FAILED` has these fields; for a batch, only `attempt`. */
export interface ConsumerError extends PulsekitError {
  readonly topic?: string | undefined;
  readonly key?: string | undefined;
  readonly id?: MessageId | undefined;
  readonly attempt?: number | undefined;
}

/** The events of a consumer. */
export interface ConsumerEvents extends ReaderEvents {
  error: ConsumerError;
  /** On a failover subscription: whether this consumer is now the one that gets the partition's messages. */
  activeChanged: { readonly topic: string; readonly active: boolean };
  /** A copy of the message is stored on the dead-letter topic `topic`. */
  deadLettered: { readonly topic: string; readonly message: Message<unknown> };
}

/** Something that raises typed events. */
export interface EventSource<Events> {
  /** A listener that throws is logged and disturbs nothing. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this;
  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this;
}

type Listener = (event: never) => unknown;
export type Emit = <Name extends keyof ConsumerEvents>(name: Name, event: ConsumerEvents[Name]) => void;

const LOG_LEVELS: Readonly<Record<keyof ConsumerEvents, keyof Logger>> = {
  disconnected: "warn",
  reconnected: "info",
  failed: "error",
  error: "error",
  discarded: "error",
  endOfTopic: "info",
  logReplaced: "warn",
  trimmed: "warn",
  activeChanged: "info",
  deadLettered: "warn",
};

/** The listeners of a client, producer or consumer. Events pass on to the client, which also logs them. */
export class Emitter implements EventSource<ConsumerEvents> {
  readonly #listeners = new Map<keyof ConsumerEvents, Set<Listener>>();
  readonly #logger: Logger | undefined;
  readonly #passOn: Emit | undefined;

  constructor(logger: Logger | undefined, passOn?: Emit) {
    this.#logger = logger;
    this.#passOn = passOn;
  }

  on<Name extends keyof ConsumerEvents>(name: Name, listener: (event: ConsumerEvents[Name]) => unknown): this {
    if (!Object.hasOwn(LOG_LEVELS, name) || typeof listener !== "function") {
      throw clientError(
        "INVALID_OPTION",
        `on() takes a function and one of the events ${Object.keys(LOG_LEVELS).join(", ")}`,
      );
    }
    this.#listeners.set(name, new Set([...(this.#listeners.get(name) ?? []), listener]));
    return this;
  }

  off<Name extends keyof ConsumerEvents>(name: Name, listener: (event: ConsumerEvents[Name]) => unknown): this {
    this.#listeners.get(name)?.delete(listener);
    return this;
  }

  protected readonly emit: Emit = (name, event) => {
    const listenerFailed = (err: unknown): void => this.#log("error", { err }, `A listener for "${name}" threw`);
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        const result = listener(event as never);
        if (isPromise(result)) result.catch(listenerFailed);
      } catch (error) {
        listenerFailed(error);
      }
    }
    if (this.#passOn) this.#passOn(name, event);
    else if (this.#logger) this.#log(LOG_LEVELS[name], logFields(event), `Pulsar client: ${name}`);
  };

  #log(level: keyof Logger, fields: object, message: string): void {
    try {
      this.#logger?.[level](fields, message);
    } catch {
      // A broken logger has nowhere left to be reported, and must not stop the messages.
    }
  }
}

/** pino serialises an error under `err`. Payloads stay out of the log. */
function logFields(event: ConsumerEvents[keyof ConsumerEvents]): object {
  if ("code" in event) return { err: event };
  if ("message" in event) return { topic: event.topic, id: event.message.id.toString() };
  if ("id" in event) return { topic: event.topic, id: event.id.toString(), acked: event.acked, err: event.cause };
  return "cause" in event ? { topic: event.topic, err: event.cause } : event;
}
