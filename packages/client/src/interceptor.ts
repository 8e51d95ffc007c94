import type { Message, OutgoingMessage } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";

/** The producer, consumer or reader that a hook is called for. */
export interface InterceptorContext {
  /** The service URL that the client was given. */
  readonly url: string;
  /** Full names, without partition suffixes. A pattern consumer has none. */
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
  /** Wraps each call of the handler of `consumer.run`. */
  process?(message: Message<unknown>, next: () => Promise<void>, context: InterceptorContext): Promise<void>;
  /** Sees each message as the application gets it. A throw, here and below, becomes an `error` event. */
  received?(message: Message<unknown>, context: InterceptorContext): void;
  acked?(id: MessageIdAdv, context: InterceptorContext): void;
  nacked?(id: MessageIdAdv, context: InterceptorContext): void;
}

type Send = (message: OutgoingMessage<unknown>) => Promise<MessageId>;
type Process = (message: Message<unknown>) => Promise<void>;

/** The first interceptor is the outermost. */
export function interceptSend(interceptors: readonly Interceptor[], context: InterceptorContext, send: Send): Send {
  return interceptors.reduceRight<Send>(
    (next, each) => async (message) => (each.send ? each.send(message, next, context) : next(message)),
    send,
  );
}

export function interceptProcess(
  interceptors: readonly Interceptor[],
  context: InterceptorContext,
  process: Process,
): Process {
  return interceptors.reduceRight<Process>(
    (next, each) => (message) => (each.process ? each.process(message, () => next(message), context) : next(message)),
    process,
  );
}

/** One function that calls a hook on every interceptor that has it, or `undefined` if none has. */
export function observer<Subject>(
  hooks: readonly (((subject: Subject, context: InterceptorContext) => void) | undefined)[],
  context: InterceptorContext,
  failed: (error: unknown) => void,
): ((subject: Subject) => void) | undefined {
  const present = hooks.filter((hook) => hook !== undefined);
  if (present.length === 0) return undefined;
  return (subject) => {
    for (const hook of present) {
      try {
        hook(subject, context);
      } catch (error) {
        failed(error);
      }
    }
  };
}
