import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { hasReached, type ScanOptions } from "@pulsekit/scan";
import { spansAfter, spansOf } from "./id-spans.ts";
import type { MessageSieve } from "./message-sieve.ts";
import type { Narrowing, TopRows } from "./narrowing.ts";
import { type PartitionCursor, prefetchFor, type Span } from "./partition-cursor.ts";
import { BackwardRead } from "./read-backwards.ts";

/** The prefetch for a read that will stop before the end, which wastes whatever it has fetched ahead. */
const SHORT_PREFETCH = 1000;
/** The broker sends an entry for each permit, and an entry can hold a thousand messages. */
const FIRST_PREFETCH = 4;
/** A reader that starts beyond every ledger fetches nothing, and can still find the end. */
const BEYOND_THE_END: MessageIdAdv = { ledgerId: 2n ** 63n - 2n, entryId: 0n };

/** "whole" if every message went to the sieve, and "enough" if the query wants no more from any partition. */
export type Outcome = "whole" | "part" | "enough";

/** Reads as little of each partition as a narrowing allows. */
export class PartitionRead {
  readonly #narrowing: Narrowing;
  readonly #sieve: MessageSieve;
  readonly #spans: readonly Span[];
  readonly #seeks: boolean;

  constructor(narrowing: Narrowing, sieve: MessageSieve) {
    this.#narrowing = narrowing;
    this.#sieve = sieve;
    this.#spans = spansOf(narrowing.ids);
    this.#seeks = narrowing.ids !== undefined || narrowing.top !== undefined;
  }

  /** Where the first scan of each partition opens. */
  start(): Pick<ScanOptions, "from" | "prefetch"> {
    const { fromTime, toTime, top } = this.#narrowing;
    const [span] = this.#spans;
    if (!this.#seeks) {
      const from = fromTime === undefined ? "earliest" : new Date(fromTime);
      return { from, prefetch: toTime === undefined ? undefined : SHORT_PREFETCH };
    }
    if (this.#sieve.wantsSample) return { from: "earliest", prefetch: FIRST_PREFETCH };
    if (!span || (top && top.end !== "first")) return { from: BEYOND_THE_END, prefetch: 1 };
    const most = top && !this.#narrowing.hasKey ? Math.max(top.count, 1) : Number.POSITIVE_INFINITY;
    return { from: span.from ?? "earliest", prefetch: Math.min(prefetchFor(span), most) };
  }

  /** `samples` says whether the first scan was opened for the sample. */
  async read(cursor: PartitionCursor, samples: boolean): Promise<Outcome> {
    if (!cursor.end) return "whole";
    if (!this.#seeks) return this.#readByTime(cursor);
    const { ids, top } = this.#narrowing;
    let spans = this.#spans;
    let found = 0;
    if (samples && this.#sieve.wantsSample) {
      const { messages, isWhole } = await this.#readSample(cursor);
      const rows = new Set(
        topOf(
          messages.filter((message) => this.#sieve.isWanted(message)),
          top,
        ),
      );
      if (!(await this.#sieve.passSample(messages, (message) => rows.has(message)))) return "enough";
      if (isWhole) return "whole";
      const last = messages.at(-1);
      if (last) spans = spansAfter(spans, last.id);
      found = rows.size;
    }
    if (top && top.end !== "first") {
      const stopped = await new BackwardRead(cursor, this.#sieve, top).read(spans);
      return stopped || ids ? "part" : "whole";
    }
    for (const span of spans) {
      if (top && found >= top.count) return "part";
      for await (const messages of cursor.read(span)) {
        if (!(await this.#sieve.pass(messages))) return "enough";
        if (!top) continue;
        found += messages.filter((message) => this.#sieve.isWanted(message)).length;
        if (found >= top.count) return "part";
      }
    }
    return ids ? "part" : "whole";
  }

  async #readByTime(cursor: PartitionCursor): Promise<Outcome> {
    const { fromTime, toTime } = this.#narrowing;
    for await (const messages of cursor.rest()) {
      const late = toTime === undefined ? -1 : messages.findIndex(({ publishTime }) => publishTime > toTime);
      if (!(await this.#sieve.pass(late < 0 ? messages : messages.slice(0, late)))) return "enough";
      if (late >= 0) return "part";
    }
    return fromTime === undefined ? "whole" : "part";
  }

  /** The partition's first messages, while the sample has room, and on to the end of the last one's batch. */
  async #readSample(cursor: PartitionCursor): Promise<{ messages: Message[]; isWhole: boolean }> {
    const messages: Message[] = [];
    for await (const group of this.#sampleGroups(cursor)) {
      const room = this.#sieve.reserve(group);
      for (const [index, message] of group.entries()) {
        const last = messages.at(-1);
        if (index >= room && !(last && compareEntries(last.id, message.id) === 0)) return { messages, isWhole: false };
        messages.push(message);
      }
      const last = messages.at(-1)?.id;
      if (!this.#sieve.wantsSample && last && cursor.end && endsEntry(last))
        return { messages, isWhole: hasReached(last, cursor.end) };
    }
    return { messages, isWhole: true };
  }

  /** Starts with a few entries, and fetches further ahead only once they have turned out to be small. */
  async *#sampleGroups(cursor: PartitionCursor): AsyncGenerator<Message[], void, undefined> {
    let [largest, count] = [1, 0];
    for await (const group of cursor.rest()) {
      yield group;
      for (const { id } of group) largest = Math.max(largest, id.batchSize);
      count += group.length;
      const last = group.at(-1)?.id;
      const prefetch = Math.floor(SHORT_PREFETCH / largest);
      if (!last || !endsEntry(last) || count < FIRST_PREFETCH || prefetch <= FIRST_PREFETCH) continue;
      return yield* cursor.read({ from: { ledgerId: last.ledgerId, entryId: last.entryId + 1n } }, prefetch);
    }
  }
}

function endsEntry(id: MessageIdAdv): boolean {
  return hasReached(id, id);
}

/** Picks the wanted messages of a partition that can be among the top rows. */
function topOf(messages: Message[], top: TopRows | undefined): Message[] {
  if (!top || top.end === "newest") return messages;
  return top.end === "first" ? messages.slice(0, top.count) : messages.slice(Math.max(messages.length - top.count, 0));
}
