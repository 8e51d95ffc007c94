import { type Message, PulsekitError, type StoredMessage } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import {
  describePartition,
  entryOf,
  isAfter,
  openTransactionWarning,
  type Scan,
  type ScanEnd,
  type Scanner,
  type ScanPosition,
} from "@pulsekit/scan";
import type { Report } from "../report.ts";

const PREFETCH = 1000;

/** The last message that was taken from a partition. */
export interface Position extends ScanPosition {
  /**
   * Set only if the message came from the compacted ledger. It is the id of the log's first ledger at that time, or
   * null if the log was empty.
   */
  readonly logStart?: bigint | null | undefined;
}

/** What the reads of a topic's partitions share. */
export interface ReadContext {
  readonly scanner: Scanner;
  readonly report: Report;
  readonly transactionWaitMs: number;
}

/**
 * Reads everything that one partition stores, in order: first the messages that only its compacted ledger still has,
 * and then its log. Reading only the log would miss the keys that retention has removed from it. A compacted read alone
 * would miss the older messages of each key.
 */
export class PartitionRead {
  /** The message that comes next, or `undefined` at the end. */
  head: StoredMessage | undefined;
  /** Whether an open transaction stopped the read before the end of the partition. */
  heldBack = false;
  readonly #context: ReadContext;
  #log: Scan;
  #logFirst: Message | undefined;
  #logStart: bigint | null = null;
  #compacted: Scan | undefined;
  #end: ScanEnd | undefined;
  #position: Position | undefined;
  /** Whether the read starts in the middle of the log, so that a message's first chunks may lie before the start. */
  #isFromMiddle: boolean;

  private constructor(context: ReadContext, log: Scan, after: Position | undefined) {
    this.#context = context;
    this.#log = log;
    this.#position = after;
    this.#isFromMiddle = after !== undefined && after.logStart === undefined;
  }

  static async open(context: ReadContext, topic: string, after: Position | undefined): Promise<PartitionRead> {
    const start = after && after.logStart === undefined ? { after, allowTrimmed: true } : {};
    const log = await context.scanner.open({ topic, prefetch: PREFETCH, ...start });
    const read = new PartitionRead(context, log, after);
    await read.#start();
    return read;
  }

  get missing(): boolean {
    return this.#log.missing;
  }

  /** Where a later read continues. Save it only after all messages taken so far have been stored. */
  get position(): Position | undefined {
    return this.#position;
  }

  /** Moves on to the next message. If it returns a promise, `head` is updated only once that promise has resolved. */
  take(): Promise<void> | undefined {
    const { id, publishTime, producerName, replicatedFrom } = this.head as Message;
    const logStart = this.#compacted ? this.#logStart : undefined;
    this.#position = { id, publishTime, producerName, replicatedFrom, logStart };
    const ready = this.#end?.entry && !this.#logFirst ? this.#log.tryNext(this.#end.entry) : undefined;
    if (!ready || ready.error) return this.#advance(ready);
    this.head = ready;
    return undefined;
  }

  async #start(): Promise<void> {
    const log = this.#log;
    const after = this.#position;
    if (log.missing) {
      if (after) this.#context.report.gap(trimmed(log.topic));
      return;
    }
    this.#logFirst = await log.next();
    this.#logStart = this.#logFirst?.id.ledgerId ?? null;
    if (typeof after?.logStart === "bigint" && after.logStart !== this.#logStart)
      this.#context.report.gap(trimmed(log.topic));
    if (!this.#isFromMiddle || log.trimmed) {
      const from = after ? entryOf(after.id.firstChunkMessageId ?? after.id) : "earliest";
      this.#compacted = await this.#context.scanner.open({
        topic: log.topic,
        compacted: true,
        from,
        prefetch: PREFETCH,
      });
    }
    await this.#advance();
  }

  async #advance(ready?: Message): Promise<void> {
    let message = ready ?? (await this.#next());
    for (; message; message = await this.#next()) {
      if (this.#position && !isAfter(message.id, this.#position.id)) continue;
      const { error } = message;
      if (!error) break;
      if (error.code === "DECRYPTION_FAILED") throw error;
      if (error.code === "INCOMPLETE_CHUNKS" && this.#isFromMiddle && !this.#compacted) await this.#restartLog();
      else this.#context.report.gap(error);
    }
    this.head = message;
    if (!message) await this.#finish();
  }

  async #next(): Promise<Message | undefined> {
    if (this.#compacted) {
      const message = await this.#compacted.next();
      if (message && (await this.#isBeforeLog(message.id))) return message;
      await this.#compacted.close();
      this.#compacted = undefined;
    }
    // Find the end only now. If compaction has just removed an older message of a key, the end then includes the
    // message that replaced it.
    this.#end ??= await this.#findEnd();
    const first = this.#logFirst;
    this.#logFirst = undefined;
    return first ?? (this.#end.entry && this.#log.next(this.#end.entry));
  }

  async #isBeforeLog(id: MessageIdAdv): Promise<boolean> {
    // A log that was empty may have received a message since. Without this check, the compacted read would continue
    // into the log, and might never end.
    this.#logFirst ??= this.#log.tryNext();
    return !this.#logFirst || compareEntries(id, this.#logFirst.id) < 0;
  }

  async #findEnd(): Promise<ScanEnd> {
    const { transactionWaitMs } = this.#context;
    const end = await this.#log.findEnd();
    if (!end.openTransaction || transactionWaitMs === 0) return end;
    const signal = AbortSignal.timeout(transactionWaitMs);
    return this.#log.findEnd({ waitForTransactions: true, signal }).catch((error: unknown) => {
      if (error !== signal.reason) throw error;
      return end;
    });
  }

  /**
   * Reads the log again from its start. Another producer's message can lie between the chunks of a message, and the
   * previous read may have stopped there.
   */
  async #restartLog(): Promise<void> {
    const { topic } = this.#log;
    if (this.#log.trimmed) this.#context.report.gap(trimmed(topic));
    await this.#log.close();
    this.#isFromMiddle = false;
    this.#log = await this.#context.scanner.open({ topic, prefetch: PREFETCH });
    const first = await this.#log.next();
    if (this.#position && (!first || first.id.ledgerId > this.#position.id.ledgerId))
      this.#context.report.gap(trimmed(topic));
    this.#logFirst = first;
  }

  async #finish(): Promise<void> {
    const log = this.#log;
    this.heldBack = this.#end !== undefined && (await log.wasHeldBack(this.#end));
    if (this.heldBack) this.#context.report.gap(openTransactionWarning([log.topic]));
    if (log.trimmed) this.#context.report.gap(trimmed(log.topic));
    await log.close();
  }
}

export function trimmed(topic: string): PulsekitError {
  return new PulsekitError(
    "TOPIC_TRIMMED",
    `Retention, or a deletion, may have removed messages of ${describePartition(topic)} before they were read`,
  );
}
