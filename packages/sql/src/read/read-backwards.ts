import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { MAX_DATE_MS } from "@pulsekit/support";
import type { MessageSieve } from "./message-sieve.ts";
import type { TopRows } from "./narrowing.ts";
import { entriesBack, type PartitionCursor, type Span } from "./partition-cursor.ts";

/**
 * A step is at most this many times as long as all earlier steps together, because a small last batch says little about
 * the size of the other batches.
 */
const GROWTH = 3;

/** Reads one partition from its end, in steps, until it has the last or newest messages that a query wants. */
export class BackwardRead {
  readonly #cursor: PartitionCursor;
  readonly #sieve: MessageSieve;
  readonly #top: TopRows;
  /** The highest publish times of the wanted messages, and the lowest of all that were read. */
  #times: number[] = [];
  #oldest = Number.POSITIVE_INFINITY;
  #found = 0;
  #entries = 0;

  constructor(cursor: PartitionCursor, sieve: MessageSieve, top: TopRows) {
    this.#cursor = cursor;
    this.#sieve = sieve;
    this.#top = top;
  }

  /** Returns true if it stopped before it had read all of the spans. */
  async read(spans: readonly Span[]): Promise<boolean> {
    for (const span of spans.toReversed()) if (await this.#readSpan(span)) return true;
    return false;
  }

  async #readSpan({ from: floor, to: ceiling }: Span): Promise<boolean> {
    const { end } = this.#cursor;
    let to = ceiling && end && compareEntries(ceiling, end) < 0 ? ceiling : end;
    while (to && !(floor && compareEntries(to, floor) < 0)) {
      if (this.#hasEnough()) return true;
      // Ledger ids have gaps, and no id says how long its ledger is.
      const last: MessageIdAdv | undefined = to.entryId < 0n ? await this.#cursor.endOfLedgerBefore(to) : to;
      const back: MessageIdAdv | undefined = last && entriesBack(last, BigInt(this.#nextStep() - 1));
      const from: MessageIdAdv | undefined = back && (!floor || compareEntries(back, floor) > 0) ? back : floor;
      for await (const messages of this.#cursor.read({ from, to: last ?? to })) {
        this.#count(messages);
        await this.#sieve.pass(messages);
      }
      if (last && back) this.#entries += Number(last.entryId - back.entryId) + 1;
      to = from && { ledgerId: from.ledgerId, entryId: from.entryId - 1n };
    }
    return false;
  }

  /** In entries. The first step is one entry, which shows how large the batches are. */
  #nextStep(): number {
    const missing = this.#top.count - this.#found;
    if (this.#entries === 0) return 1;
    if (missing <= 0) return this.#entries;
    return Math.min(GROWTH * this.#entries, Math.ceil((missing * this.#entries) / this.#found));
  }

  #count(messages: readonly Message[]): void {
    for (const message of messages) {
      this.#oldest = Math.min(this.#oldest, message.publishTime);
      if (!this.#sieve.isWanted(message)) continue;
      this.#found++;
      if (this.#top.end === "newest" && Math.abs(message.publishTime) <= MAX_DATE_MS)
        this.#times.push(message.publishTime);
    }
  }

  #hasEnough(): boolean {
    const top = this.#top;
    if (top.end !== "newest") return this.#found >= top.count;
    this.#times = this.#times.sort((a, b) => b - a).slice(0, top.count);
    // An unread message can be newer than the oldest message that was read by at most the clock skew.
    return this.#oldest + top.clockSkewMs < (this.#times[top.count - 1] ?? Number.NEGATIVE_INFINITY);
  }
}
