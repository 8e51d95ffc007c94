import type { StoredEntry } from "../storage/stored-entry.ts";
import type { Assignor } from "./assignor.ts";
import type { Consumer } from "./consumer.ts";

const NONE: readonly number[] = [];

/**
 * Shared: the ready consumers of the highest priority take turns, and the chunks of a message go to one of them.
 * Unlike in Pulsar, any chunk can start that bond and it ends with its consumer, so no chunk stops the subscription.
 */
export class TurnAssignor implements Assignor {
  /** The one that has waited longest comes first. */
  readonly #consumers = new Set<Consumer>();
  readonly #chunkOwners = new Map<string, Consumer>();

  add(consumer: Consumer): void {
    this.#consumers.add(consumer);
  }

  remove(consumer: Consumer): void {
    this.#consumers.delete(consumer);
    for (const [uuid, owner] of this.#chunkOwners) if (owner === consumer) this.#chunkOwners.delete(uuid);
  }

  ownerOf({ chunkUuid }: StoredEntry, isReady: (consumer: Consumer) => boolean): Consumer | undefined {
    if (chunkUuid === undefined) return this.#nextInTurn(isReady);
    const owner = this.#chunkOwners.get(chunkUuid) ?? this.#nextInTurn(isReady);
    if (owner) this.#chunkOwners.set(chunkUuid, owner);
    return owner;
  }

  admit(_id: number, { chunkUuid, isLastChunk }: StoredEntry): boolean {
    if (chunkUuid !== undefined && isLastChunk) this.#chunkOwners.delete(chunkUuid);
    return true;
  }

  release(): readonly number[] {
    return NONE;
  }

  takeKept(): readonly number[] {
    return NONE;
  }

  #nextInTurn(isReady: (consumer: Consumer) => boolean): Consumer | undefined {
    let next: Consumer | undefined;
    for (const consumer of this.#consumers)
      if ((!next || consumer.priority < next.priority) && isReady(consumer)) next = consumer;
    if (next && this.#consumers.size > 1) {
      this.#consumers.delete(next);
      this.#consumers.add(next);
    }
    return next;
  }
}
