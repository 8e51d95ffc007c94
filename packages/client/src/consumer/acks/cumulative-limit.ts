import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";

/**
 * A cumulative ack must stop short of the first chunk of a message that the application has not had yet, or that message
 * is lost. The attachment knows of the chunks that it holds. This remembers those that were dropped, until they return.
 */
export class CumulativeLimit {
  #dropped: MessageIdAdv | undefined;

  /** The first entry that must stay unacked. `unfinished` is the first chunk that the attachment holds. */
  given(unfinished: MessageIdAdv | undefined): MessageIdAdv | undefined {
    const dropped = this.#dropped;
    return unfinished && dropped && compareEntries(dropped, unfinished) < 0 ? dropped : (unfinished ?? dropped);
  }

  chunksDropped(from: MessageIdAdv | undefined): void {
    this.#dropped = this.given(from);
  }

  chunkArrived(id: MessageIdAdv): void {
    if (this.#dropped && compareEntries(id, this.#dropped) >= 0) this.#dropped = undefined;
  }
}
