import type { MessageId } from "@pulsekit/messageid";
import type { InboundMessage } from "../receiving/received-message.ts";
import type { Start } from "../receiving/start.ts";

/** How far the application has received in one partition. A checkpoint stores this, not how far the client fetched. */
export class Taken {
  readonly #onTaken: () => void;
  #start: Start;
  #last: MessageId | undefined;

  constructor(start: Start, onTaken: () => void) {
    this.#start = start;
    this.#onTaken = onTaken;
  }

  /** Where a new reader would go on. */
  get next(): Start {
    return this.#last ? { kind: "id", id: this.#last, inclusive: false } : this.#start;
  }

  startAt(start: Start): void {
    this.#start = start;
    this.#last = undefined;
  }

  readonly add = ({ id }: InboundMessage): void => {
    this.#last = id;
    this.#onTaken();
  };
}
