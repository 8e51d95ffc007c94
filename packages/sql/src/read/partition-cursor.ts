import { isPulsekitError, type Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import type { Scan, ScanEnd, Scanner, ScanOptions } from "@pulsekit/scan";

const MAX_PREFETCH = 10_000;
/** How many entries of the previous ledger are searched for the first chunk of a message. */
const CHUNK_REACH_ENTRIES = 1000n;

/** An inclusive range of entries. Without `from` or `to`, it extends to that end of the partition. */
export interface Span {
  readonly from?: MessageIdAdv | undefined;
  readonly to?: MessageIdAdv | undefined;
}

/**
 * Reads spans of one partition, with one scan at a time. It never reads beyond the end that the partition had at first.
 */
export class PartitionCursor {
  readonly topic: string;
  readonly #scanner: Scanner;
  readonly #end: ScanEnd;
  readonly #onRead: (messages: readonly Message[]) => void;
  #scan: Scan;
  /** Where the first scan starts, until it has been read from or replaced. */
  #unread: ScanOptions["from"];
  #wasTrimmed = false;

  /** `scan` is newly opened at `from`. */
  constructor(
    scanner: Scanner,
    { scan, from, end }: { readonly scan: Scan; readonly from: ScanOptions["from"]; readonly end: ScanEnd },
    onRead: (messages: readonly Message[]) => void,
  ) {
    this.topic = scan.topic;
    this.#scanner = scanner;
    this.#scan = scan;
    this.#unread = from;
    this.#end = end;
    this.#onRead = onRead;
  }

  /** The last entry, or `undefined` if the partition is empty. */
  get end(): MessageIdAdv | undefined {
    return this.#end.entry;
  }

  get trimmed(): boolean {
    return this.#wasTrimmed || this.#scan.trimmed;
  }

  wasHeldBack(): Promise<boolean> {
    return this.#scan.wasHeldBack(this.#end);
  }

  /** Reads the first scan to its end. */
  async *rest(): AsyncGenerator<Message[], void, undefined> {
    this.#unread = undefined;
    for await (const messages of this.#scan.through(this.end)) {
      this.#onRead(messages);
      yield messages;
    }
  }

  /** The messages of a span, each as a read from the partition's start would give it. */
  async *read(span: Span, prefetch?: number): AsyncGenerator<Message[], void, undefined> {
    const { end } = this;
    const to = span.to && end && compareEntries(span.to, end) < 0 ? span.to : end;
    if (!to || (span.from && compareEntries(span.from, to) > 0)) return;
    let [start, first] = [span.from, span.from];
    for (;;) {
      await this.#moveTo(start, prefetch ?? prefetchFor({ from: start, to }));
      let cut: Message | undefined;
      for await (const group of this.#scan.through(to)) {
        this.#onRead(group);
        const lowest = first;
        const messages = lowest && start !== lowest ? group.filter(({ id }) => compareEntries(id, lowest) >= 0) : group;
        // A reader looks for a message's first chunks only in the ledger where it started.
        cut = start && messages.find(({ error }) => error?.code === "INCOMPLETE_CHUNKS");
        yield cut ? messages.slice(0, messages.indexOf(cut)) : messages;
        if (cut) break;
      }
      if (!cut) return;
      const before = start && start === span.from ? await this.endOfLedgerBefore(start) : undefined;
      [start, first] = [before && entriesBack(before, CHUNK_REACH_ENTRIES), cut.id];
    }
  }

  /** `undefined` if there is no earlier ledger, or if the broker cannot be asked. */
  async endOfLedgerBefore({ ledgerId }: MessageIdAdv): Promise<MessageIdAdv | undefined> {
    try {
      return await this.#scan.entryBefore({ ledgerId, entryId: 0n });
    } catch (error) {
      // A limit on the topic's consumers or subscriptions may make the broker refuse this request.
      if (isPulsekitError(error, "CONSUMER_BUSY") || isPulsekitError(error, "NOT_ALLOWED")) return undefined;
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#scan.close();
  }

  async #moveTo(entry: MessageIdAdv | undefined, prefetch: number): Promise<void> {
    const [unread, from] = [this.#unread, entry ?? "earliest"] as const;
    this.#unread = undefined;
    if (unread === from) return;
    this.#wasTrimmed = this.trimmed;
    await this.#scan.close();
    this.#scan = await this.#scanner.open({ topic: this.topic, from, prefetch });
    this.#wasTrimmed ||= this.#scan.missing;
  }
}

/** The entry that lies `entries` before the given entry, or else the first entry of its ledger. */
export function entriesBack({ ledgerId, entryId }: MessageIdAdv, entries: bigint): MessageIdAdv {
  return { ledgerId, entryId: entryId > entries ? entryId - entries : 0n };
}

/**
 * The broker sends an entry for each permit, however many messages the entry holds. So the prefetch for a span is at
 * most its number of entries.
 */
export function prefetchFor({ from, to }: Span): number {
  if (!from || from.ledgerId !== to?.ledgerId) return MAX_PREFETCH;
  return Math.min(Number(to.entryId - from.entryId) + 1, MAX_PREFETCH);
}
