import { setMaxListeners } from "node:events";
import {
  type DecryptionKeys,
  isPulsekitError,
  type Message,
  PulsekitError,
  type TableSource,
  type TopicReader,
  type TopicReaderOptions,
  type WaitOptions,
} from "@pulsekit/contracts";
import { compareEntries } from "@pulsekit/messageid";
import { type Cancel, noop, onAbort, WorkSet } from "@pulsekit/support";
import { describePartition } from "./list-partitions.ts";
import { isAfter } from "./order.ts";
import { PartitionScan } from "./partition-scan.ts";
import type { Scan, ScanOptions, ScanPosition } from "./scan.ts";

const PREFETCH = 10_000;

/** The options that all scans of one scanner share. `signal` aborts all of the scans. */
export interface ScannerOptions extends WaitOptions {
  /**
   * Whether a missing partition reads as empty. This is useful because a partitioned topic still exists after its
   * partitions have been deleted. If false, a missing partition throws `TOPIC_NOT_FOUND`. Default false.
   */
  readonly deletedIsEmpty?: boolean | undefined;
  /**
   * The keys that `readDecryption` returns. An entry that no key can decrypt becomes an unreadable message. Default:
   * none.
   */
  readonly decryption?: DecryptionKeys | undefined;
}

/**
 * Opens the scans for one read of a topic, and makes sure that they all read the same log. If the log is replaced, as
 * when the topic is deleted and created again, every scan fails with `LOG_REPLACED` before it returns a message of the
 * new log.
 *
 * A reader notices a new log only if it was open when the log was replaced. So the scanner keeps one reader open until
 * the scanner is closed. Each time another reader has opened, the scanner makes a round trip to the broker on the older
 * reader.
 */
export class Scanner {
  /** Aborts when the log is replaced, when the scanner is closed, or when the `signal` option aborts. */
  readonly signal: AbortSignal;
  readonly #source: TableSource;
  readonly #deletedIsEmpty: boolean;
  readonly #decryption: DecryptionKeys | undefined;
  readonly #stop = new AbortController();
  readonly #forgetSignal: Cancel;
  readonly #scans = new Set<PartitionScan>();
  readonly #work = new WorkSet();
  /** A scan that the caller has closed, but whose reader stays open to detect a replaced log. */
  #kept: PartitionScan | undefined;

  constructor(source: TableSource, { signal, deletedIsEmpty = false, decryption }: ScannerOptions = {}) {
    this.signal = this.#stop.signal;
    this.#source = source;
    this.#deletedIsEmpty = deletedIsEmpty;
    this.#decryption = decryption;
    // Each reader may add a listener to this signal, so there can be many listeners.
    setMaxListeners(0, this.signal);
    this.#forgetSignal = onAbort(signal, (reason) => this.#stop.abort(reason));
  }

  open(options: ScanOptions): Promise<Scan> {
    return this.#work.add(this.#open(options));
  }

  /**
   * Calls `read` with a scan of each partition, `parallel` at a time, and closes each scan afterwards. The first
   * failure closes the scanner and is thrown. If `read` resolves with false, the scanner is closed too, and nothing
   * more is read.
   */
  async forEach(
    partitions: readonly ScanOptions[],
    parallel: number,
    read: (scan: Scan, index: number) => Promise<boolean>,
  ): Promise<void> {
    const queue = partitions.entries();
    const enough = this.#closedError();
    const work = async (): Promise<void> => {
      try {
        for (const [index, options] of queue) {
          const scan = await this.open(options);
          if (!(await read(scan, index))) throw enough;
          await scan.close();
        }
      } catch (error) {
        this.#stop.abort(error);
      }
    };
    await Promise.all(Array.from({ length: parallel }, work));
    if (!this.signal.aborted) return;
    await this.close();
    if (this.signal.reason !== enough) throw this.signal.reason;
  }

  /** Closes the reader that was kept open to detect a replaced log, if another open scan can take over that job. */
  async closeKeptReader(): Promise<void> {
    const kept = this.#kept;
    if (!kept || ![...this.#scans].some((scan) => scan !== kept && scan.state === "open")) return;
    this.#kept = undefined;
    await this.#closeReader(kept);
  }

  /** Closes every reader. Scans that are under way fail with `CLOSED`. */
  async close(): Promise<void> {
    this.#forgetSignal();
    if (!this.signal.aborted) this.#stop.abort(this.#closedError());
    for (const scan of this.#scans) void this.#closeReader(scan);
    await this.#work.settled();
  }

  async #open(options: ScanOptions): Promise<PartitionScan> {
    const { topic, compacted = false, after, from = "earliest", createTopic = false, prefetch = PREFETCH } = options;
    const isId = after !== undefined || (from !== "earliest" && !(from instanceof Date));
    const reader = await this.#openReader({
      topic,
      from: after?.id ?? from,
      inclusive: isId,
      readCompacted: compacted,
      createTopic,
      receiverQueueSize: prefetch,
    }).catch((error: unknown) => {
      if (this.#deletedIsEmpty && isPulsekitError(error, "TOPIC_NOT_FOUND")) return undefined;
      throw error;
    });
    const scan = new PartitionScan({
      topic,
      compacted,
      reader,
      signal: this.signal,
      deletedIsEmpty: this.#deletedIsEmpty,
      openPlainReader: () => this.#openReader({ topic, from: "latest", receiverQueueSize: 1 }),
      release: (closed) => this.#release(closed),
    });
    const unverified = (cause: PulsekitError): void => {
      scan.trimmed = true;
      options.onUnverified?.(cause);
    };
    reader?.watchLog?.({
      replaced: (cause) => this.#stop.abort(cause),
      trimmed: () => (scan.trimmed = true),
      unverified,
    });
    const witness = reader && this.#witness();
    this.#scans.add(scan);
    try {
      if (witness) await this.#confirm(witness);
      if (after && reader) await this.#passOver(scan, after, { ...options, onUnverified: unverified });
      this.signal.throwIfAborted();
      return scan;
    } catch (error) {
      await this.#closeReader(scan);
      throw error;
    }
  }

  async #openReader(options: TopicReaderOptions): Promise<TopicReader> {
    const { signal } = this;
    signal.throwIfAborted();
    const shared = { createTopic: false, unreadable: "deliver", receiverQueueSize: PREFETCH, signal } as const;
    const keys = this.#decryption && { decryption: this.#decryption };
    try {
      return await this.#source.createReader({ ...shared, ...keys, ...options });
    } catch (error) {
      const kept = this.#kept;
      const isRefused = isPulsekitError(error, "CONSUMER_BUSY") || isPulsekitError(error, "NOT_ALLOWED");
      if (!isRefused || kept?.topic !== options.topic || kept.state !== "open") throw error;
      // A limit on consumers or subscriptions may allow only one reader. Check the log once more with the kept reader,
      // then close it to make room.
      await this.#confirm(kept);
      if (this.#kept === kept) this.#kept = undefined;
      await this.#closeReader(kept);
      return this.#openReader(options);
    }
  }

  /** The scan that is best able to notice a replaced log. A scan that has read a message is preferred. */
  #witness(): PartitionScan | undefined {
    let first: PartitionScan | undefined;
    for (const scan of this.#scans) {
      if (scan.hasRead && scan.state !== "failed") return scan;
      if (scan.state === "open") first ??= scan;
    }
    return first;
  }

  /**
   * Makes a round trip on the witness's reader, to confirm that the log has not been replaced. A reader answers only
   * once it is attached, and it checks its log when it attaches.
   */
  async #confirm(witness: PartitionScan): Promise<void> {
    try {
      await witness.lastEntry();
    } catch (error) {
      this.signal.throwIfAborted();
      // If the caller has closed the witness in the meantime, ask another scan.
      const next = this.#scans.has(witness) ? undefined : this.#witness();
      if (next) return this.#confirm(next);
      if (this.#scans.has(witness) && !isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
    }
    if (witness.state !== "deleted") return;
    const reader = await this.#openReader({ topic: witness.topic, receiverQueueSize: 1 }).catch((error: unknown) => {
      if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
    });
    if (!reader) return;
    await reader.close();
    throw this.#replaced(`${describePartition(witness.topic)} was deleted and made anew during the read`);
  }

  /** Checks that the scan begins with the message `after`, and skips that message. */
  async #passOver(scan: PartitionScan, after: ScanPosition, options: ScanOptions): Promise<void> {
    const { topic, compacted, allowTrimmed, onUnverified } = options;
    let message = await scan.next();
    if (message && compareEntries(message.id, after.id) === 0) {
      if (!isSameMessage(message, after))
        throw this.#replaced(
          `${describePartition(topic)} has another message in the place where the read stopped: it is a new log`,
        );
    } else if (compacted) {
      // Compaction may have removed the message. Look for it in the plain log instead.
      await this.#closeReader(await this.#open({ topic, after, allowTrimmed, onUnverified }));
    } else {
      const problem = `${describePartition(topic)} no longer has the message at which the read stopped: the topic was made anew, or retention has removed it`;
      // Retention removes whole ledgers, oldest first. If it had removed the message, neither the message's ledger nor
      // an earlier one would be left.
      const left = message?.id ?? (await scan.lastEntry());
      if (!allowTrimmed || (left && left.ledgerId <= after.id.ledgerId)) throw this.#replaced(problem);
      onUnverified?.(new PulsekitError("TOPIC_TRIMMED", problem));
    }
    while (message && !isAfter(message.id, after.id)) message = scan.tryNext();
    if (message) scan.putBack(message);
  }

  async #release(scan: PartitionScan): Promise<void> {
    if (!this.#scans.has(scan) || scan === this.#kept) return;
    const kept = this.#kept;
    const hasPeer = [...this.#scans].some((other) => other !== scan && other.topic === scan.topic);
    const isBetter = kept ? scan.hasRead && !kept.hasRead : scan.state === "open" || scan.hasRead;
    if (hasPeer || !isBetter || scan.state === "failed" || this.signal.aborted) return this.#closeReader(scan);
    this.#kept = scan;
    if (kept) await this.#closeReader(kept);
  }

  async #closeReader(scan: PartitionScan): Promise<void> {
    // The messages that a reader has returned stay valid even if it fails to close, so that failure is ignored.
    if (this.#scans.delete(scan)) await this.#work.add(scan.closeReader().catch(noop));
  }

  #replaced(problem: string): unknown {
    this.#stop.abort(new PulsekitError("LOG_REPLACED", problem, { retriable: true }));
    return this.signal.reason;
  }

  #closedError(): PulsekitError {
    return new PulsekitError("CLOSED", "The scan is closed");
  }
}

function isSameMessage(message: Message, { publishTime, producerName, replicatedFrom }: ScanPosition): boolean {
  if (message.publishTime !== publishTime) return false;
  return (
    producerName === undefined || (message.producerName === producerName && message.replicatedFrom === replicatedFrom)
  );
}
