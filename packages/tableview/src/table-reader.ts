import type { FindEndsOptions, Message } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId } from "@pulsekit/messageid";
import {
  follows,
  hasReached,
  isAfter,
  type Scan,
  type Scanner,
  type ScanOptions,
  type ScanPosition,
} from "@pulsekit/scan";
import { PlainLog } from "./plain-log.ts";
import { entryOf, type Position, startsLedger } from "./position.ts";

/**
 * The messages of one partition that a table needs, in order. It scans the compacted view, which never lacks a live
 * key, and fills in from the plain log: a compaction that overtakes the scan removes tombstones that the table still
 * needs, and every compaction cuts chunked values.
 */
export class TableReader {
  readonly #scan: Scan;
  readonly #gaps: PlainLog;
  readonly #chunks: PlainLog;
  #position: Position;
  #lastId: Position | undefined;
  #lastPublishTime: number;
  #next: Message | undefined;
  #inTail = false;
  #skipped = false;

  private constructor(scanner: Scanner, scan: Scan, after: ScanPosition | undefined) {
    this.#scan = scan;
    this.#position = after?.id ?? earliestMessageId;
    this.#lastId = after?.id;
    this.#lastPublishTime = after?.publishTime ?? 0;
    this.#gaps = new PlainLog(scanner, scan.topic);
    this.#chunks = new PlainLog(scanner, scan.topic);
  }

  static async open(scanner: Scanner, options: ScanOptions): Promise<TableReader> {
    return new TableReader(scanner, await scanner.open({ ...options, compacted: true }), options.after);
  }

  /** Where another reader can go on. */
  get lastMessage(): ScanPosition | undefined {
    return this.#lastId && { id: this.#lastId, publishTime: this.#lastPublishTime };
  }

  /** Whether it has passed over messages that compaction may have removed. */
  get skipped(): boolean {
    return this.#skipped;
  }

  /** From now on a gap is not the work of an earlier compaction, and is filled. */
  enterTail(): void {
    this.#inTail = true;
  }

  async findEnd(options?: FindEndsOptions): Promise<{ end: Position; openTransaction: boolean }> {
    const found = await this.#scan.findEnd({ ...options, withTombstones: true });
    return { end: found.entry ?? earliestMessageId, openTransaction: found.openTransaction };
  }

  /** Whether an open transaction was really the reason to stop at `end`. Ask once that has been reached. */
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

  /** The next message through `end`, or `undefined` once all of those have been taken. */
  async take(end: Position): Promise<Message | undefined> {
    if (hasReached(this.#position, end)) return undefined;
    while (!this.#peek()) {
      this.#next = await this.#scan.next(end);
      if (!this.#next) break;
    }
    const next = this.#next && !isAfter(this.#next.id, end) ? this.#next : undefined;

    if (this.#inTail && !(next && follows(this.#position, next.id))) {
      const hidden = await this.#gaps.firstAfter(this.#position, this.#position);
      if (hidden && !isAfter(hidden.id, next?.id ?? end)) return this.#advance(hidden);
    } else if (!next || !follows(this.#position, next.id)) this.#skipped = true;
    if (!next) {
      this.#position = end;
      return undefined;
    }
    return this.#advance(next.error?.code === "INCOMPLETE_CHUNKS" ? await this.#whole(next) : next);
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

  #takeAcrossGap(next: Message | undefined, end: Position | undefined): Message | undefined {
    if (!next || next.error || this.#inTail || !isAfter(next.id, this.#position)) return undefined;
    if (end && isAfter(next.id, end)) return undefined;
    if (!startsLedger(next.id)) this.#skipped = true;
    return this.#advance(next);
  }

  /** The next message from the scan, past any that the plain log has already given. */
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
    // Where the first chunk lay is not known, so the search starts with the log. Later searches go on from there.
    const found = await this.#chunks.firstAfter({ ledgerId, entryId: entryId - 1n }, earliestMessageId);
    return found && compareEntries(found.id, chunk.id) === 0 ? found : chunk;
  }
}
