import type { FindEndsOptions, Message } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId } from "@pulsekit/messageid";
import {
  entryOf,
  follows,
  hasReached,
  isAfter,
  isIncomplete,
  isRetained,
  neededAfter,
  type Scan,
  type Scanner,
  type ScanOptions,
  type ScanPosition,
} from "@pulsekit/scan";
import { PlainLog } from "./plain-log.ts";
import { type Position, startsLedger } from "./position.ts";

/**
 * How the reader of a stored table must handle gaps in the compacted view. A stored table is not loaded again at each
 * start, so it would never recover from a missed delete.
 */
export interface GapRules {
  /** See `LogStart.floor`. Every gap after the floor is filled from the plain log. */
  readonly floor: Position | undefined;
  /** Called when the plain log no longer has the messages of a gap. */
  readonly onLoss: () => void;
}

/** Where a partition ends. */
export interface End {
  readonly end: Position;
  /** The last entry in the log, which may never be delivered. It is absent if the source cannot tell. */
  readonly stored: Position | undefined;
  readonly openTransaction: boolean;
}

/**
 * Reads the messages of one partition that a table needs, in order. It scans the compacted view, which has every key
 * that has a value, and fills gaps from the plain (uncompacted) log.
 *
 * The plain log is needed for two reasons. A compaction that overtakes the scan removes tombstones that the table still
 * needs. And every compaction keeps only the last chunk of a chunked value.
 */
export class TableReader {
  readonly #scanner: Scanner;
  readonly #scan: Scan;
  readonly #rules: GapRules | undefined;
  readonly #gaps: PlainLog;
  readonly #chunks: PlainLog;
  #position: Position;
  #lastId: Position | undefined;
  #lastPublishTime: number;
  #next: Message | undefined;
  #inTail: boolean;
  #skipped = false;
  #checkedEnd: Position | undefined;
  #storedEnd: Position | undefined;

  private constructor(scanner: Scanner, scan: Scan, after: ScanPosition | undefined, rules: GapRules | undefined) {
    this.#scanner = scanner;
    this.#scan = scan;
    this.#rules = rules;
    this.#inTail = rules !== undefined;
    this.#position = after?.id ?? earliestMessageId;
    this.#lastId = after?.id;
    this.#lastPublishTime = after?.publishTime ?? 0;
    this.#gaps = new PlainLog(scanner, scan.topic);
    this.#chunks = new PlainLog(scanner, scan.topic);
  }

  static async open(scanner: Scanner, options: ScanOptions, rules?: GapRules): Promise<TableReader> {
    return new TableReader(scanner, await scanner.open({ ...options, compacted: true }), options.after, rules);
  }

  /** The last message taken, after which another reader can continue. */
  get lastMessage(): ScanPosition | undefined {
    return this.#lastId && { id: this.#lastId, publishTime: this.#lastPublishTime };
  }

  /** Every message up to this position has been taken, or is no longer available. */
  get position(): Position {
    return this.#position;
  }

  /** The last entry that the reader knows of, even if that entry is never delivered. */
  get end(): Position {
    const stored = this.#storedEnd;
    return stored && compareEntries(stored, this.#position) > 0 ? stored : this.#position;
  }

  get isConnected(): boolean {
    return this.#scan.connected;
  }

  /** Whether the reader has skipped a gap, from which compaction may have removed messages. */
  get skipped(): boolean {
    return this.#skipped;
  }

  /**
   * Marks the reader as past the compacted ledger. From now on, a gap is not from an earlier compaction, so it is
   * filled.
   */
  enterTail(): void {
    this.#inTail = true;
  }

  async findEnd(options?: FindEndsOptions): Promise<End> {
    const found = await this.#scan.findEnd({ ...options, withTombstones: true });
    this.#storedEnd = found.stored;
    return { end: found.entry ?? earliestMessageId, stored: found.stored, openTransaction: found.openTransaction };
  }

  /**
   * The last entry that was ever stored. This opens a new scan of the plain log. The table's own scan may answer with
   * the last entry that it has read, which is too early if compaction and retention have removed the entries after it.
   */
  async findLastStored(): Promise<Position | undefined> {
    const scan = await this.#scanner.open({ topic: this.#scan.topic, prefetch: 1 });
    try {
      return (await scan.findEnd()).stored;
    } finally {
      await scan.close();
    }
  }

  /**
   * Checks for lost deletes at the end of the log. Once compaction and retention have removed such deletes, no later
   * message shows a gap.
   */
  async checkEnd({ end, stored }: End): Promise<void> {
    if (!this.#rules || !this.#lastId || !stored) return;
    // If the ledger of the last messages is gone, the broker may report a stored end that lies before them. Such an end
    // does not show whether anything was lost later.
    const isTelling = compareEntries(stored, end) >= 0;
    const known = [this.#neededAfter, this.#checkedEnd];
    if (isTelling && known.some((position) => position && compareEntries(position, stored) === 0)) return;
    if (!(await isRetained(this.#scanner, this.#scan.topic, this.#lastId, this.#rules.floor))) this.#rules.onLoss();
    this.#checkedEnd = stored;
  }

  /** Whether an open transaction really stopped the read at `end`. Call it after the read has reached `end`. */
  wasHeldBack(end: Position): Promise<boolean> {
    return this.#scan.wasHeldBack({ entry: end.entryId < 0n ? undefined : end, openTransaction: true });
  }

  /** The next message through `end`, if it has arrived and needs nothing from the plain log. */
  tryTake(end: Position | undefined): Message | undefined {
    this.#next ??= this.#scan.tryNext();
    const next = this.#next;
    if (!next || next.error || !follows(this.#position, next.id)) return this.#takeAcrossGap(next, end);
    return end && compareEntries(next.id, end) > 0 ? undefined : this.#advance(next);
  }

  /** The next message through `end`, or `undefined` once every message through `end` has been taken. */
  async take(end: Position): Promise<Message | undefined> {
    if (hasReached(this.#position, end)) return undefined;
    while (!this.#peek()) {
      this.#next = await this.#scan.next(end);
      if (!this.#next) break;
    }
    const next = this.#next && !isAfter(this.#next.id, end) ? this.#next : undefined;

    if (!next || !follows(this.#position, next.id)) {
      const upTo = next?.id ?? end;
      if (this.#fillsGapBefore(upTo, next)) {
        const hidden = await this.#gaps.firstAfter(this.#position, upTo, this.#lastId ?? this.#position);
        // A table that has taken nothing holds no row that a lost message could have changed.
        if (this.#lastId && !this.#gaps.retainsAllAfter(this.#neededAfter)) this.#rules?.onLoss();
        if (hidden && !isAfter(hidden.id, upTo)) return this.#advance(hidden);
      } else this.#skipped = true;
    }
    if (!next) {
      this.#position = end;
      return undefined;
    }
    return this.#advance(isIncomplete(next) ? await this.#whole(next) : next);
  }

  /** Waits for a message to arrive, and gives its entry. */
  async arrival(signal: AbortSignal): Promise<Position> {
    for (;;) {
      const next = this.#peek();
      if (next) return entryOf(next.id);
      this.#next = await this.#scan.receive(signal);
    }
  }

  async closePlainLogs(): Promise<void> {
    await Promise.all([this.#gaps.close(), this.#chunks.close()]);
  }

  async close(): Promise<void> {
    await this.closePlainLogs();
    await this.#scan.close();
  }

  get #neededAfter(): Position {
    return neededAfter(this.#position, this.#rules?.floor);
  }

  #fillsGapBefore(upTo: Position, next: Message | undefined): boolean {
    const floor = this.#rules?.floor;
    if (!floor) return this.#inTail;
    return compareEntries(upTo, floor) > 0 && !(next && follows(floor, next.id));
  }

  #takeAcrossGap(next: Message | undefined, end: Position | undefined): Message | undefined {
    if (!next || next.error || this.#fillsGapBefore(next.id, next) || !isAfter(next.id, this.#position))
      return undefined;
    if (end && isAfter(next.id, end)) return undefined;
    if (!startsLedger(next.id)) this.#skipped = true;
    return this.#advance(next);
  }

  /** The next message from the scan. It skips messages that were already taken from the plain log. */
  #peek(): Message | undefined {
    this.#next ??= this.#scan.tryNext();
    while (this.#next && !isAfter(this.#next.id, this.#position)) this.#next = this.#scan.tryNext();
    return this.#next;
  }

  #advance(message: Message): Message {
    this.#position = this.#lastId = message.id;
    this.#lastPublishTime = message.publishTime;
    if (this.#next === message) this.#next = undefined;
    return message;
  }

  async #whole(chunk: Message): Promise<Message> {
    const { ledgerId, entryId } = chunk.id;
    // The position of the first chunk is unknown, so the first search starts at the beginning of the log. Later
    // searches continue from where it stopped.
    const found = await this.#chunks.firstAfter({ ledgerId, entryId: entryId - 1n }, chunk.id, earliestMessageId);
    return found && compareEntries(found.id, chunk.id) === 0 ? found : chunk;
  }
}
