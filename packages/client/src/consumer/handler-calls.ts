import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { isPromise, type MaybeAsync } from "@pulsekit/support";
import type { InboundMessage } from "../receiving/received-message.ts";

/** `decided` says that the message has been acked, nacked or moved by someone else, so that nothing is left to do. */
type Ended = (message: InboundMessage, decided: boolean, failure?: { cause: unknown }) => void;

/** The messages that are inside handlers of `run`. */
export class HandlerCalls {
  readonly #decided = new Map<MessageIdAdv, boolean>();
  readonly #ended: Ended;

  constructor(ended: Ended) {
    this.#ended = ended;
  }

  get size(): number {
    return this.#decided.size;
  }

  /** It never fails, and gives a promise only if the handler did. */
  call(handler: (message: InboundMessage) => unknown, message: InboundMessage): MaybeAsync<void> {
    this.#decided.set(message.id, false);
    try {
      const result = handler(message);
      if (isPromise(result))
        return Promise.resolve(result).then(
          () => this.#end(message),
          (cause: unknown) => this.#end(message, { cause }),
        );
    } catch (cause) {
      return this.#end(message, { cause });
    }
    return this.#end(message);
  }

  /** Marks the message whose very id object this is. False if there is none. */
  decide(id: MessageIdAdv): boolean {
    if (!this.#decided.has(id)) return false;
    this.#decided.set(id, true);
    return true;
  }

  /** Marks the messages of a topic or partition: those that `id` names, or without one, all. */
  decideOn(topic: string, id?: MessageIdAdv): void {
    for (const held of this.#decided.keys())
      if (held.topic === topic && (!id || isNamedBy(held, id))) this.#decided.set(held, true);
  }

  #end(message: InboundMessage, failure?: { cause: unknown }): void {
    const decided = this.#decided.get(message.id) ?? false;
    this.#decided.delete(message.id);
    this.#ended(message, decided, failure);
  }
}

function isNamedBy(held: MessageIdAdv, id: MessageIdAdv): boolean {
  const index = id.batchIndex ?? -1;
  return compareEntries(held, id) === 0 && (index < 0 || index === held.batchIndex);
}
