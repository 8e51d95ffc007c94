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
 * Implements `reusePayloads`: releases an entry's frame once all of its messages are acked. It tracks message objects
 * rather than ids, because an id also names other deliveries that the application may hold or may still receive. In
 * every other case the frame is never released, which only costs a new slab.
 */
export class PayloadReuse {
  readonly #entries = new WeakMap<object, EntryInUse | "acked">();

  /** `messages` are all that the application can get from this decoding of `raw`. */
  decoded(raw: RawEntry, messages: readonly InboundMessage[], isBuffered: boolean): void {
    const { slab } = raw;
    raw.slab = undefined;
    // Two kinds of frame are never released: a data key keeps views of the metadata of an encrypted entry, and a chunk
    // is kept for redelivery even after its ack.
    if (!slab || raw.isChunk || messages[0]?.encryption) return;
    const entry = { raw, slab, isBuffered, unacked: messages.length };
    for (const message of messages) this.#entries.set(message, entry);
  }

  /** Call it after an individual ack, with the message or id that the application passed. */
  acked(message: object): void {
    const entry = this.#entries.get(message);
    if (entry === undefined || entry === "acked") return;
    this.#entries.set(message, "acked");
    const { raw, slab, isBuffered } = entry;
    if (--entry.unacked === 0 && raw.passes === 1 && (raw.acked || !isBuffered)) slab.release();
  }

  /** Keeps the message's bytes even after an ack, because the client itself needs them. */
  keep(message: InboundMessage): void {
    if (this.#entries.get(message) !== "acked") this.#entries.delete(message);
  }

  /** Like `keep`, but throws if the message is already acked. */
  keepForCopy(message: InboundMessage): void {
    this.keep(message);
    if (!this.#entries.has(message)) return;
    throw clientError(
      "INVALID_MESSAGE",
      `Message ${message.id.toString()} of ${message.topic} cannot be copied after its ack, since reusePayloads lets its bytes be overwritten`,
    );
  }
}
