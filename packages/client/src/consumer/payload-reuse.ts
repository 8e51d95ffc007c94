import type { Slab } from "../connection/slab.ts";
import { clientError } from "../errors.ts";
import type { RawEntry } from "../receiving/raw-entry.ts";
import type { InboundMessage } from "../receiving/received-message.ts";

/** An entry whose messages are views of a slab. */
interface EntryInUse {
  readonly raw: RawEntry;
  readonly slab: Slab;
  /** Whether it is kept for redelivery until it is acked. */
  readonly isBuffered: boolean;
  unacked: number;
}

/**
 * For `reusePayloads`: releases an entry's frame once each of its messages has been acked. It goes by the message objects and
 * not by ids, since an id also names other deliveries, which the application may hold or have yet to get. In any
 * other course of events the frame is never released, which only costs a new slab.
 */
export class PayloadReuse {
  readonly #entries = new WeakMap<object, EntryInUse | "acked">();

  /** `messages` are all that the application can get from this decoding of `raw`. */
  decoded(raw: RawEntry, messages: readonly InboundMessage[], isBuffered: boolean): void {
    const { slab } = raw;
    raw.slab = undefined;
    // A data key keeps views of the metadata that it came in, and a chunk is kept for redelivery even once it is acked.
    if (!slab || raw.isChunk || messages[0]?.encryption) return;
    const entry = { raw, slab, isBuffered, unacked: messages.length };
    for (const message of messages) this.#entries.set(message, entry);
  }

  /** Call it after an individual ack, with whatever the application named the message by. */
  acked(message: object): void {
    const entry = this.#entries.get(message);
    if (entry === undefined || entry === "acked") return;
    this.#entries.set(message, "acked");
    const { raw, slab, isBuffered } = entry;
    if (--entry.unacked === 0 && raw.passes === 1 && (raw.acked || !isBuffered)) slab.release();
  }

  /** The client itself needs the message's bytes, whenever it is acked. */
  keep(message: InboundMessage): void {
    if (this.#entries.get(message) !== "acked") this.#entries.delete(message);
  }

  /** As `keep`, but throws if it is too late. */
  keepForCopy(message: InboundMessage): void {
    this.keep(message);
    if (!this.#entries.has(message)) return;
    throw clientError(
      "INVALID_MESSAGE",
      `Message ${message.id.toString()} of ${message.topic} cannot be copied after its ack, since reusePayloads lets its bytes be overwritten`,
    );
  }
}
