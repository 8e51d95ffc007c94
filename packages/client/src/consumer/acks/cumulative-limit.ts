import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";

/**
 * A cumulative ack must stop before the first chunk of a message that the application has not received yet, or that
 * message is lost. The attachment knows about the chunks that it holds. This class remembers where dropped chunks
 * began, until the broker sends them again.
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
