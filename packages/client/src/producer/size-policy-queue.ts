import type { TopicName } from "@pulsekit/contracts";
import type { Int64 } from "@pulsekit/proto";
import { andThen, type Clock, Deque, isPromise, type MaybeAsync, orElse } from "@pulsekit/support";
import { dispatchKey } from "./batcher.ts";
import { LearnedSizes } from "./learned-sizes.ts";
import type { PendingMessage } from "./pending-message.ts";
import { PendingSend } from "./pending-sends.ts";
import type { Sealer } from "./seal.ts";
import { entryBytes, type SealedEntry } from "./sealed-entry.ts";
import { overSizePolicy, overtakenError, perhapsStoredError } from "./send-errors.ts";

/** The messages of one entry that wait here. */
export interface Held {
  readonly messages: readonly PendingMessage[];
  readonly chosenIds: boolean;
  /** Present while their payloads are in these frames. */
  readonly entries?: readonly SealedEntry[];
  /** A resent message keeps its chunk uuid, so that consumers drop any chunks that an earlier attempt stored. */
  readonly chunkUuid?: string | undefined;
}

interface Outlet {
  /** Whether no send awaits an answer. */
  isIdle(): boolean;
  write(send: PendingSend): void;
  /** An entry has been divided. Called once for each additional entry. */
  divided(): void;
  reject(held: Held, error: unknown): void;
}

/**
 * The queue that a partition's entries go through once the topic is known to have a `maxMessageSize` policy. Refused
 * messages are resent in smaller batches or in chunks, unless a later message has already been stored. To prevent that
 * case, an entry larger than any stored so far must be answered before the next entry is written.
 */
export class SizePolicyQueue {
  readonly #topic: TopicName;
  readonly #byKey: boolean;
  readonly #sealer: Sealer;
  readonly #outlet: Outlet;
  readonly #sizes: LearnedSizes;
  readonly #queue = new Deque<Held>();
  /** Refused sends, oldest first, kept until it is known whether a later send was stored. */
  #refused: PendingSend[] = [];
  #awaitingAnswers = false;
  #sealing = false;
  /**
   * The highest sequence id that the broker may have stored: among answered sends and, below, among all written sends.
   */
  #highestAnsweredId: Int64 = -1;
  #highestWrittenId: Int64 = -1;

  constructor(topic: TopicName, byKey: boolean, clock: Clock, sealer: Sealer, outlet: Outlet) {
    this.#topic = topic;
    this.#byKey = byKey;
    this.#sealer = sealer;
    this.#outlet = outlet;
    this.#sizes = new LearnedSizes(clock);
  }

  push(held: Held): void {
    this.#queue.push(held);
    this.#drain();
  }

  /** Writes nothing more until every send has its answer. */
  pause(): void {
    this.#awaitingAnswers = true;
  }

  /** Continues writing if possible. Call it after each answer. */
  resume(): void {
    if (this.#awaitingAnswers && !this.#sealing && this.#outlet.isIdle()) {
      this.#awaitingAnswers = false;
      this.#highestWrittenId = this.#highestAnsweredId;
      for (const send of this.#refused.splice(0).reverse()) this.#queue.unshift(send);
    }
    this.#drain();
  }

  /**
   * Handles a send that was too large. Sends reach this method and `accepted` in the order of sending. `brokerLastId`
   * is the last sequence id that the broker reported when the producer attached.
   */
  refused(send: PendingSend, brokerLastId: Int64): void {
    const { messages, entries, refusedBytes, resent } = send;
    this.#sizes.refused(refusedBytes, messages);
    // The broker checks the size before it looks for a duplicate, and the policy may be newer than the first write.
    const mayBeStored = resent && brokerLastId >= (entries[0] as SealedEntry).sequenceId;
    // Some chunks of a chunked message may have been stored.
    if (mayBeStored || entries.length > 1) this.#noteAnswered(send);
    // Without deduplication, the broker does not report whether the first write was stored, so assume that it may have
    // overtaken earlier sends. A second copy is acceptable, but a change of order is not.
    if (mayBeStored || (resent && brokerLastId < 0)) this.#failOvertakenBy(send);
    const obstacle = messages.length === 1 ? this.#sealer.whyNoChunks(messages[0] as PendingMessage) : undefined;
    if (obstacle) this.#fail(send, overSizePolicy(this.#topic, refusedBytes, obstacle));
    else if (mayBeStored) this.#fail(send, overtakenError(this.#topic, refusedBytes));
    else this.#refused.push(send);
  }

  accepted(send: PendingSend): void {
    this.#noteAnswered(send);
    if (!isExempt(send) && send.positions[0]) this.#sizes.stored(largestEntry(send));
    if (this.#refused.length > 0) this.#failOvertakenBy(send);
  }

  /** Removes and returns everything that is waiting. None of it may be written after sends with an unknown outcome. */
  clear(): Held[] {
    this.#awaitingAnswers = false;
    return [...this.#refused.splice(0), ...this.#queue.remove()];
  }

  #drain(): void {
    while (!this.#sealing && !this.#awaitingAnswers && this.#queue.length > 0) {
      const held = this.#queue.shift() as Held;
      this.#sealing = true;
      const step = orElse(
        () => this.#advance(held),
        (error) => this.#outlet.reject(held, error),
      );
      if (isPromise(step))
        return void step.then(() => {
          this.#sealing = false;
          this.resume();
        });
      this.#sealing = false;
    }
  }

  /** Takes one step: unseals the frames, or divides the batch, or seals and writes. */
  #advance(held: Held): MaybeAsync<void> {
    const { messages, chosenIds, entries } = held;
    if (entries)
      return andThen(this.#sealer.unseal(messages, entries), (chunkUuid) =>
        this.#queue.unshift({ messages, chosenIds, chunkUuid }),
      );
    const pieces = this.#sizes.divide(messages);
    if (pieces.length === 1) return this.#seal(held);
    for (const piece of pieces.reverse()) this.#queue.unshift({ messages: piece, chosenIds });
    for (let count = 1; count < pieces.length; count++) this.#outlet.divided();
  }

  #seal({ messages, chosenIds, chunkUuid }: Held): MaybeAsync<void> {
    const firstId = messages[0]?.sequenceId;
    // New chunks have used higher ids, so a deduplicating broker would drop these messages if they kept their old ids.
    if (!chosenIds && firstId !== undefined && firstId <= this.#highestWrittenId)
      for (const message of messages) message.sequenceId = undefined;
    const sealed = this.#sealer.seal(messages, { chosenIds, chunkUuid, refusedBytes: this.#sizes.refusedBytes });
    return andThen(sealed, (entries) => {
      const send = new PendingSend(messages, entries, chosenIds);
      if (this.#awaitingAnswers) return this.#queue.unshift(send);
      this.#outlet.write(send);
      if (lastId(send) > this.#highestWrittenId) this.#highestWrittenId = lastId(send);
      if (!isExempt(send) && !this.#sizes.isProven(largestEntry(send))) this.pause();
    });
  }

  #failOvertakenBy(later: PendingSend): void {
    const overtaken = this.#refused.filter((earlier) => this.#mustPrecede(earlier, later));
    this.#refused = this.#refused.filter((earlier) => !this.#mustPrecede(earlier, later));
    for (const earlier of overtaken) this.#fail(earlier, overtakenError(this.#topic, earlier.refusedBytes));
  }

  /** Batches by key promise no order between keys, but the user's sequence ids must rise. */
  #mustPrecede({ messages, chosenIds }: PendingSend, later: PendingSend): boolean {
    if (!this.#byKey || chosenIds) return true;
    return dispatchKey(messages[0] as PendingMessage) === dispatchKey(later.messages[0] as PendingMessage);
  }

  #noteAnswered(send: PendingSend): void {
    if (lastId(send) > this.#highestAnsweredId) this.#highestAnsweredId = lastId(send);
  }

  #fail(send: PendingSend, error: Error): void {
    this.#outlet.reject(send, send.resent ? perhapsStoredError(error) : error);
  }
}

/** Chunks that share the user's sequence id are marked as chunks, and the policy does not apply to those. */
function isExempt({ chosenIds, entries }: PendingSend): boolean {
  return chosenIds && entries.length > 1;
}

function largestEntry({ entries }: PendingSend): number {
  return entries.reduce((largest, entry) => Math.max(largest, entryBytes(entry)), 0);
}

function lastId({ entries }: PendingSend): Int64 {
  return (entries.at(-1) as SealedEntry).highestSequenceId;
}
