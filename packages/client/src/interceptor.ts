import type { Message, OutgoingMessage } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import type { ConsumerStats } from "./consumer/consumer.ts";
import { causedError } from "./errors.ts";
import type { Emit } from "./events.ts";

/** The producer, consumer or reader that a hook is called for. */
export interface InterceptorContext {
  /** The service URL that the client was given. */
  readonly url: string;
  /** The full topic names, without partition suffixes. The list is empty for a pattern consumer. */
  readonly topics: readonly string[];
  /** Absent for a producer and a reader. */
  readonly subscription?: string | undefined;
}

/** Hooks around a client's messages, for tracing and the like. Each is optional, and costs nothing when absent. */
export interface Interceptor {
  /** Wraps a send, and may pass on a changed message. Call `next` before any `await`, or messages lose their order. */
  send?(
    message: OutgoingMessage<unknown>,
    next: (message: OutgoingMessage<unknown>) => Promise<MessageId>,
    context: InterceptorContext,
  ): Promise<MessageId>;
  /** Wraps each call of the handler of `consumer.run`. `next` rejects when the call times out. */
  process?(message: Message<unknown>, next: () => Promise<void>, context: InterceptorContext): Promise<void>;
  /** Wraps each call of the handler of `consumer.runBatch`. */
  processBatch?(
    messages: readonly Message<unknown>[],
    next: () => Promise<void>,
    context: InterceptorContext,
  ): Promise<void>;
  /**
   * Called for each consumer once it is open, for example to set up gauges. `closed` aborts when the consumer has
   * closed or failed.
   */
  subscribed?(
    consumer: { readonly stats: () => ConsumerStats; readonly closed: AbortSignal },
    context: InterceptorContext,
  ): void;
  /**
   * Called for each message as the application receives it. If this hook, `acked` or `nacked` throws, the error becomes
   * an `error` event.
   */
  received?(message: Message<unknown>, context: InterceptorContext): void;
  acked?(id: MessageIdAdv, context: InterceptorContext): void;
  nacked?(id: MessageIdAdv, context: InterceptorContext): void;
}

type Send = (message: OutgoingMessage<unknown>) => Promise<MessageId>;
type Process = (subject: Message<unknown> | readonly Message<unknown>[], next: () => Promise<void>) => Promise<void>;
type ProcessHook = (...parts: [...Parameters<Process>, InterceptorContext]) => Promise<void>;

/** The first interceptor is the outermost. */
export function interceptSend(interceptors: readonly Interceptor[], context: InterceptorContext, send: Send): Send {
  return interceptors.reduceRight<Send>(
    (next, each) => async (message) => (each.send ? each.send(message, next, context) : next(message)),
    send,
  );
}

/**
 * Combines the interceptors' `name` hooks into one function that wraps a handler call. Returns `undefined` if no
 * interceptor has that hook.
 */
export function interceptProcess(
  interceptors: readonly Interceptor[],
  name: "process" | "processBatch",
  context: InterceptorContext,
): Process | undefined {
  const hooks = interceptors.flatMap((each) => (each[name] as ProcessHook | undefined)?.bind(each) ?? []);
  if (hooks.length === 0) return undefined;
  return (subject, call) => hooks.reduceRight<typeof call>((next, hook) => () => hook(subject, next, context), call)();
}

type ObserverName = "received" | "acked" | "nacked" | "subscribed";
type Subject<Name extends ObserverName> = Parameters<NonNullable<Interceptor[Name]>>[0];

/** Calls a hook on every interceptor that has it. The observer is `undefined` if no interceptor has the hook. */
export type Observer<Name extends ObserverName> = ((subject: Subject<Name>) => void) | undefined;

/** Makes the observers of one consumer or reader. A hook that throws becomes an `error` event. */
export function observers(
  interceptors: readonly Interceptor[],
  context: InterceptorContext,
  emit: Emit,
): <Name extends ObserverName>(name: Name) => Observer<Name> {
  return <Name extends ObserverName>(name: Name): Observer<Name> => {
    type Hook = (subject: Subject<Name>, context: InterceptorContext) => void;
    const hooks = interceptors.flatMap((each) => (each[name] as Hook | undefined)?.bind(each) ?? []);
    if (hooks.length === 0) return undefined;
    return (subject) => {
      for (const hook of hooks) {
        try {
          hook(subject, context);
        } catch (error) {
          emit("error", causedError("HANDLER_FAILED", "An interceptor threw", error));
        }
      }
    };
  };
}
