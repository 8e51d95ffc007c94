import type { Message, TopicReader } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId } from "@pulsekit/messageid";
import { type OpenReader, PlainLog } from "./plain-log.ts";
import {
  endOf,
  entryOf,
  follows,
  hasReached,
  isAfter,
  isStart,
  later,
  type Position,
  startsLedger,
} from "./position.ts";

/**
 * The messages of one partition, in order. It reads the compacted view, which never lacks a live key, and mends it from
 * the plain log: a compaction that overtakes the reader removes tombstones that the table still needs, and every
 * compaction cuts chunked values.
 */
export class Feed {
  readonly #open: OpenReader;
  readonly #reader: TopicReader;
  readonly #signal: AbortSignal;
  readonly #gaps: PlainLog;
  readonly #chunks: PlainLog;
  #position: Position;
  #next: Message | undefined;
  #inTail = false;
  #skipped = false;

  private constructor(open: OpenReader, reader: TopicReader, position: Position, signal: AbortSignal) {
    this.#open = open;
    this.#reader = reader;
    this.#position = position;
    this.#signal = signal;
    this.#gaps = new PlainLog(open, signal);
    this.#chunks = new PlainLog(open, signal);
  }

  static async open(open: OpenReader, after: Position, signal: AbortSignal): Promise<Feed> {
    const from = isStart(after) ? "earliest" : entryOf(after);
    return new Feed(open, await open({ from, inclusive: true, readCompacted: true }), after, signal);
  }

  get position(): Position {
    return this.#position;
  }

  /** Whether it has passed over messages that compaction may have removed. */
  get skipped(): boolean {
    return this.#skipped;
  }

  /** From now on a gap is not the work of an earlier compaction, and is filled. */
  enterTail(): void {
    this.#inTail = true;
  }

  /** The last entry at this moment. The compacted view does not count removed tombstones, nor the plain what was trimmed. */
  async end(): Promise<Position> {
    const compacted = await endOf(this.#reader, this.#signal);
    const plain = await this.#open({ from: "latest", receiverQueueSize: 1 });
    try {
      return later(compacted, await endOf(plain, this.#signal));
    } finally {
      await plain.close();
    }
  }

  /** The next message through `end`, if it has arrived and needs no mending. */
  tryTake(end: Position | undefined): Message | undefined {
    this.#next ??= this.#reader.tryReceive();
    const next = this.#next;
    if (!next || next.error || !follows(this.#position, next.id)) return this.#takeAcrossGap(next, end);
    return end && compareEntries(next.id, end) > 0 ? undefined : this.#advance(next);
  }

  /** The next message through `end`, or `undefined` once all of those have been taken. */
  async take(end: Position): Promise<Message | undefined> {
    if (hasReached(this.#position, end)) return undefined;
    while (!this.#peek() && (await this.#reader.hasMessageAvailable({ signal: this.#signal })));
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
      this.#next = await this.#reader.receive({ signal });
    }
  }

  /** Closes the readers that mending has opened. */
  async rest(): Promise<void> {
    await Promise.all([this.#gaps.close(), this.#chunks.close()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#reader.close(), this.rest()]);
  }

  #takeAcrossGap(next: Message | undefined, end: Position | undefined): Message | undefined {
    if (!next || next.error || this.#inTail || !isAfter(next.id, this.#position)) return undefined;
    if (end && isAfter(next.id, end)) return undefined;
    if (!startsLedger(next.id)) this.#skipped = true;
    return this.#advance(next);
  }

  /** The next message from the reader, past any that the plain log has already given. */
  #peek(): Message | undefined {
    this.#next ??= this.#reader.tryReceive();
    while (this.#next && !isAfter(this.#next.id, this.#position)) this.#next = this.#reader.tryReceive();
    return this.#next;
  }

  #advance(message: Message): Message {
    this.#position = message.id;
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
