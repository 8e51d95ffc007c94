import type { MessageIdAdv } from "@pulsekit/messageid";
import { startOf } from "../ids.ts";
import type { Decoded } from "../receiving/entry-decoder.ts";

/** How many entries of other messages may lie between the chunks of a message that began before the reader's start. */
const LOOK_BACK_ENTRIES = 1000n;

/** Finds where a reader must go back to for chunks that it has not seen. Each start or seek gets a new instance. */
export class LookBack {
  /** Where reading began. Cleared once there is no point in looking further back from there. */
  #from: MessageIdAdv | undefined;
  #looksFar = false;

  constructor(from: MessageIdAdv | undefined) {
    this.#from = from;
  }

  /** Where to go back to for a chunked message that ends here and has not been seen whole. */
  refetchPoint(result: Decoded): MessageIdAdv | undefined {
    if (result.kind === "evicted") return startOf(result.id);
    const from = this.#from;
    if (!from || result.kind !== "unreadable" || result.error.code !== "INCOMPLETE_CHUNKS") return undefined;
    const near = from.entryId - BigInt(result.metadata?.chunkCount ?? 0);
    // Chunks are usually adjacent, so the first attempt goes back only by the number of chunks.
    const entryId = this.#looksFar ? near - LOOK_BACK_ENTRIES : near;
    if (this.#looksFar || entryId <= 0n) this.#from = undefined;
    this.#looksFar = true;
    return { ledgerId: from.ledgerId, entryId: entryId > 0n ? entryId : 0n };
  }
}
