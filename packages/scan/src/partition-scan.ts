import { isPulsekitError, type Message, type TopicReader } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { type Cancel, onAbort, withSignals } from "@pulsekit/support";
import type { Scan, ScanEnd, ScanEndOptions } from "./scan.ts";
import { TimeSlice } from "./time-slice.ts";

/** The maximum number of messages in each array that a scan yields. */
export const GROUP_SIZE = 1000;
const NO_END: ScanEnd = { entry: undefined, openTransaction: false };

/** What a scan gets from its scanner. */
export interface ScanParts {
  readonly topic: string;
  readonly compacted: boolean;
  /** Absent if the partition does not exist. */
  readonly reader: TopicReader | undefined;
  readonly signal: AbortSignal;
  readonly deletedIsEmpty: boolean;
  /** Opens a reader at the end of the plain log. */
  openPlainReader(): Promise<TopicReader>;
  release(scan: PartitionScan): Promise<void>;
}

/** A scan over one reader. */
export class PartitionScan implements Scan {
  readonly topic: string;
  readonly missing: boolean;
  trimmed = false;
  /** "failed" is final, because a reader that has thrown may no longer be usable. */
  state: "open" | "deleted" | "failed";
  readonly #parts: ScanParts;
  readonly #forgetSignal: Cancel;
  /** Set when the signal aborts. Checking the signal itself for each message would be too slow. */
  #stopped: { readonly reason: unknown } | undefined;
  #last: Message["id"] | undefined;
  /** A message that has been taken from the reader, but not yet returned to the caller. */
  #ahead: Message | undefined;

  constructor(parts: ScanParts) {
    this.topic = parts.topic;
    this.missing = !parts.reader;
    this.state = parts.reader ? "open" : "deleted";
    this.#parts = parts;
    this.#forgetSignal = onAbort(parts.signal, (reason) => (this.#stopped = { reason }));
  }

  get connected(): boolean {
    return this.state === "open" && !this.#stopped && (this.#parts.reader?.stats?.().connected ?? true);
  }

  get deleted(): boolean {
    return this.state === "deleted";
  }

  /** A reader can detect a replaced log only after it has read a message, because it checks the last one it read. */
  get hasRead(): boolean {
    return (this.#last ?? this.#ahead) !== undefined;
  }

  async findEnd({ waitForTransactions, withTombstones, signal: interrupt }: ScanEndOptions = {}): Promise<ScanEnd> {
    const find = async (reader: TopicReader, signal: AbortSignal): Promise<ScanEnd> => {
      if (reader.findEnds) {
        const [end] = await reader.findEnds({ signal, waitForTransactions });
        const stored = end && end.stored.ledgerId >= 0n ? end.stored : undefined;
        return { entry: storedEntryOf(end?.readable), stored, openTransaction: end?.openTransaction ?? false };
      }
      const own = await lastEntryOf(reader, signal);
      const plain = this.#parts.compacted && withTombstones ? await this.#lastPlainEntry() : undefined;
      return { ...NO_END, entry: own && plain && compareEntries(own, plain) > 0 ? own : (plain ?? own) };
    };
    const found = await withSignals([interrupt, this.#parts.signal], (signal) =>
      this.#use((reader) => find(reader, signal), signal),
    );
    return found ?? NO_END;
  }

  async wasHeldBack(end: ScanEnd): Promise<boolean> {
    if (!end.openTransaction) return false;
    const { entry, openTransaction } = await this.findEnd();
    return openTransaction || (entry !== undefined && (!end.entry || compareEntries(entry, end.entry) > 0));
  }

  lastEntry(): Promise<MessageIdAdv | undefined> {
    return this.#use((reader) => lastEntryOf(reader, this.#parts.signal));
  }

  async entryBefore(id: MessageIdAdv): Promise<MessageIdAdv | undefined> {
    return storedEntryOf(
      await this.#use(async (reader) => reader.findEntryBefore?.(id, { signal: this.#parts.signal })),
    );
  }

  tryNext(end?: MessageIdAdv): Message | undefined {
    if (this.#stopped) throw this.#stopped.reason;
    const message = this.#ahead ?? this.#tryReceive();
    if (!message) return undefined;
    if (end && compareEntries(message.id, end) > 0) {
      this.#ahead = message;
      return undefined;
    }
    this.#ahead = undefined;
    this.#last = message.id;
    return message;
  }

  async next(end?: MessageIdAdv): Promise<Message | undefined> {
    const { signal, compacted } = this.#parts;
    for (;;) {
      const message = this.tryNext(end);
      if (message || this.#ahead || (end && this.#hasFinished(end))) return message;
      if (!(await this.#use((reader) => reader.hasMessageAvailable({ signal })))) break;
    }
    // The broker has no more messages, but the scan has not reached `end`. If `end` is still stored, it is an entry
    // that is never delivered, such as part of an unfinished chunked message. Otherwise retention has removed it.
    if (end && !compacted) {
      const last = await this.lastEntry();
      if (!last || compareEntries(last, end) < 0) this.trimmed = true;
    }
    return undefined;
  }

  /** Puts back the message that `next` has just returned, so that it is returned again. */
  putBack(message: Message): void {
    this.#ahead = message;
  }

  async receive(interrupt: AbortSignal): Promise<Message> {
    for (;;) {
      const message = this.tryNext();
      if (message) return message;
      this.#ahead = await withSignals([interrupt, this.#parts.signal], async (signal) => {
        const received = await this.#use((reader) => reader.receive({ signal }), signal);
        // Nothing more comes from a deleted partition.
        return received ?? new Promise<never>((_, reject) => onAbort(signal, reject));
      });
    }
  }

  async *through(end: MessageIdAdv | undefined): AsyncGenerator<Message[], void, undefined> {
    if (!end) return;
    const slice = new TimeSlice();
    for (let first = await this.next(end); first; first = await this.next(end)) {
      const group = [first];
      while (group.length < GROUP_SIZE) {
        const message = this.tryNext(end);
        if (!message) break;
        group.push(message);
      }
      yield group;
      await slice.tick(GROUP_SIZE);
    }
  }

  close(): Promise<void> {
    return this.#parts.release(this);
  }

  async closeReader(): Promise<void> {
    this.#forgetSignal();
    await this.#parts.reader?.close();
  }

  #hasFinished(end: MessageIdAdv): boolean {
    const last = this.#last;
    return last !== undefined && (compareEntries(last, end) || last.batchIndex + 1 - last.batchSize) >= 0;
  }

  #tryReceive(): Message | undefined {
    try {
      return this.state === "deleted" ? undefined : this.#parts.reader?.tryReceive();
    } catch (error) {
      return this.#failed(error);
    }
  }

  /**
   * Calls the reader. Returns `undefined` if the partition is deleted. An abort of `interrupt` does not mark the scan
   * as failed.
   */
  async #use<T>(call: (reader: TopicReader) => Promise<T>, interrupt?: AbortSignal): Promise<T | undefined> {
    const { reader, signal } = this.#parts;
    if (!reader || this.state === "deleted") return undefined;
    try {
      const result = await call(reader);
      // If the log was replaced during the call, the result may describe the new log.
      signal.throwIfAborted();
      return result;
    } catch (error) {
      signal.throwIfAborted();
      if (interrupt?.aborted && error === interrupt.reason) throw error;
      return this.#failed(error);
    }
  }

  #failed(error: unknown): undefined {
    const isEmpty = this.#parts.deletedIsEmpty && isPulsekitError(error, "TOPIC_NOT_FOUND");
    this.state = isEmpty ? "deleted" : "failed";
    if (!isEmpty) throw error;
    this.trimmed = true;
    return undefined;
  }

  async #lastPlainEntry(): Promise<MessageIdAdv | undefined> {
    const reader = await this.#parts.openPlainReader();
    try {
      return await lastEntryOf(reader, this.#parts.signal);
    } finally {
      await reader.close();
    }
  }
}

function storedEntryOf(id: MessageIdAdv | undefined): MessageIdAdv | undefined {
  return id && id.entryId >= 0n ? { ledgerId: id.ledgerId, entryId: id.entryId } : undefined;
}

async function lastEntryOf(reader: TopicReader, signal: AbortSignal): Promise<MessageIdAdv | undefined> {
  return storedEntryOf((await reader.lastMessageIds({ signal }))[0]);
}
