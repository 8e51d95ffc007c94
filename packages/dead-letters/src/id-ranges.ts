import { PulsekitError } from "@pulsekit/contracts";
import { compareEntries, compareMessageIds, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";

const MAX_RANGES = 1_000_000;

/** A set of message ids of one partition. It stores ranges, so its size depends on the number of gaps, not of ids. */
export class IdRanges {
  /** The entry at which a reader must start in order to get all of the messages. */
  start: MessageIdAdv | undefined;
  readonly #ranges: { readonly first: MessageIdAdv; last: MessageIdAdv }[] = [];

  /** The entry of the last id. */
  get end(): MessageIdAdv | undefined {
    const last = this.#ranges.at(-1)?.last;
    return last && { ledgerId: last.ledgerId, entryId: last.entryId };
  }

  /** Ids must be added in ascending order. */
  add(id: MessageId): void {
    const { ledgerId, entryId } = id.firstChunkMessageId ?? id;
    if (!this.start || compareEntries({ ledgerId, entryId }, this.start) < 0) this.start = { ledgerId, entryId };
    const range = this.#ranges.at(-1);
    const place = placeOf(id);
    if (range && isNext(range.last, id)) range.last = place;
    else if (this.#ranges.push({ first: place, last: place }) > MAX_RANGES) {
      const problem = `The waiting letters of ${id.topic} have over ${MAX_RANGES} gaps between them`;
      throw new PulsekitError("TOO_MANY_GAPS", `${problem}. Ask for a count of them`);
    }
  }

  has(id: MessageId): boolean {
    const place = placeOf(id);
    for (let low = 0, high = this.#ranges.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const { first, last } = this.#ranges[middle] as { first: MessageIdAdv; last: MessageIdAdv };
      if (compareMessageIds(place, first) < 0) high = middle;
      else if (compareMessageIds(place, last) > 0) low = middle + 1;
      else return true;
    }
    return false;
  }
}

function placeOf({ ledgerId, entryId, batchIndex, batchSize }: MessageId): MessageIdAdv {
  return { ledgerId, entryId, batchIndex, batchSize };
}

/** Whether no message can lie between the two. */
function isNext({ ledgerId, entryId, batchIndex = -1, batchSize = 0 }: MessageIdAdv, id: MessageId): boolean {
  if (id.ledgerId !== ledgerId) return false;
  if (id.entryId === entryId) return id.batchIndex === batchIndex + 1;
  return id.entryId === entryId + 1n && batchIndex + 1 >= batchSize && id.batchIndex <= 0;
}
