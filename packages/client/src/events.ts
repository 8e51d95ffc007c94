import type { Logger, Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { isPromise } from "@pulsekit/support";
import { clientError } from "./errors.ts";

/** Events about the connection between one topic or partition and its broker. */
export interface ConnectionEvents {
  /** The connection was lost, and the client is reconnecting by itself. */
  disconnected: { readonly topic: string; readonly cause: PulsekitError };
  /** The client has reconnected. `cause` is the cause of the preceding `disconnected` event. */
  reconnected: { readonly topic: string; readonly cause: PulsekitError };
  /** The client has stopped reconnecting, for example because the topic was deleted or the producer was fenced. */
  failed: { readonly topic: string; readonly cause: PulsekitError };
  /** Background work failed, and the client carries on. Nothing is thrown if the event has no listener. */
  error: PulsekitError;
}

/** The events of a reader. */
export interface ReaderEvents extends ConnectionEvents {
  /** A stored message could not be delivered. If `acked` is false, it stays in the backlog and will be redelivered. */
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
   * Readers only. After a reconnect, the partition no longer has the entry that was read last. Either there was a
   * failover, or the topic was recreated, or retention has removed everything that was read. Later messages come from
   * the partition's current log.
   */
  logReplaced: { readonly topic: string; readonly cause: PulsekitError };
  /** Readers only. Retention has removed unread messages, so the reader continues with the oldest remaining message. */
  trimmed: { readonly topic: string; readonly cause: PulsekitError };
}

/**
 * The `error` event of a consumer. When a handler fails, the `HANDLER_FAILED` error has these fields. When a batch
 * handler fails, it has only `attempt`.
 */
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
  /** A message was dead-lettered: a copy is now stored on the dead-letter topic `topic`. */
  deadLettered: { readonly topic: string; readonly message: Message<unknown> };
}

/** Something that raises typed events. */
export interface EventSource<Events> {
  /** Adds a listener. If the listener throws, the error is logged and has no other effect. */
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
      // There is nowhere to report a logger's own failure, and it must not stop the flow of messages.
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
