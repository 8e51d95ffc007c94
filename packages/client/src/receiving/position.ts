import { compareEntries, earliestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { startOf } from "../ids.ts";
import type { InboundMessage } from "./received-message.ts";

const WHOLE_ENTRY = Number.POSITIVE_INFINITY;

/** An entry's messages from its first wanted member on. */
export function membersFrom(firstWanted: number, messages: InboundMessage[]): InboundMessage[] {
  return firstWanted > 0 ? messages.filter(({ id }) => Math.max(0, id.batchIndex) >= firstWanted) : messages;
}

/**
 * How far one partition has been read. The broker can only start at a whole entry, so the client drops whatever lies
 * before the first wanted message: earlier members of its batch, and entries that are sent again after `stepBack`.
 */
export class ReadPosition {
  /** The entry at which the broker was asked to start. */
  #from: MessageIdAdv = earliestMessageId;
  /** Every entry before this one has been read, and so have this entry's members below `#doneMembers`. */
  #done: MessageIdAdv = earliestMessageId;
  #doneMembers = WHOLE_ENTRY;
  #rewinding = false;

  get from(): MessageIdAdv {
    return this.#from;
  }

  /** The last entry that a subscription at `from` may leave out without harm. */
  get beforeWanted(): MessageIdAdv {
    const { ledgerId, entryId } = this.#from;
    const isDone = compareEntries(this.#from, this.#done) === 0 && this.#doneMembers === WHOLE_ENTRY;
    return { ledgerId, entryId: entryId < 0n || (isDone && !this.#rewinding) ? entryId : entryId - 1n };
  }

  get lastEntry(): MessageIdAdv {
    return this.#done;
  }

  /** An id with no batch index stands for its whole entry. */
  moveTo(id: MessageIdAdv, inclusive: boolean): void {
    const index = id.batchIndex ?? -1;
    this.#from = startOf(id);
    this.#done = id;
    this.#rewinding = false;
    if (inclusive) this.#doneMembers = Math.max(index, 0);
    else this.#doneMembers = index < 0 ? WHOLE_ENTRY : index + 1;
  }

  /** Goes on where reading stopped, or from `earlier` if a chunked message that began there is unfinished. */
  resume(earlier: MessageIdAdv | undefined): void {
    // Keep the start if a step back is under way, or if the first wanted entry has not arrived yet.
    if (this.#doneMembers === WHOLE_ENTRY && !this.#rewinding) this.#from = this.#done;
    if (earlier) this.stepBack(earlier);
  }

  /** Makes the broker start at `entry`. Messages that were already read are not delivered again. */
  stepBack(entry: MessageIdAdv): void {
    if (compareEntries(entry, this.#from) < 0) this.#from = entry;
    this.#rewinding = true;
  }

  /** The first wanted member of an entry: 0 for all of it, Infinity for none. A plain message is member 0. */
  firstWanted(entry: MessageIdAdv): number {
    const order = compareEntries(entry, this.#done);
    if (order >= 0) return order > 0 ? 0 : this.#doneMembers;
    return this.#isForeign(entry) ? 0 : WHOLE_ENTRY;
  }

  advance(entry: MessageIdAdv): void {
    if (compareEntries(entry, this.#done) < 0) {
      if (!this.#isForeign(entry)) return;
      this.#from = entry;
    }
    this.#done = entry;
    this.#doneMembers = WHOLE_ENTRY;
    this.#rewinding = false;
  }

  /** Whether something at or before `last`, the partition's last entry, is still to come. */
  isBehind(last: MessageIdAdv): boolean {
    const order = compareEntries(last, this.#done);
    return last.entryId >= 0n && (order > 0 || (order === 0 && this.#doneMembers !== WHOLE_ENTRY));
  }

  /** An entry before the start means that the broker did not know the start, as when the topic was made anew. */
  #isForeign(entry: MessageIdAdv): boolean {
    return compareEntries(entry, this.#from) < 0;
  }
}
