import type { Clock } from "@pulsekit/support";
import type { PendingMessage } from "./pending-message.ts";

/** After this long without a refusal, full sizes are tried again, since the policy may have been raised. */
const FORGET_AFTER_MS = 60_000;

/** What the broker's answers reveal about a partition's `maxMessageSize` policy. A refusal does not state the limit. */
export class LearnedSizes {
  readonly #clock: Clock;
  #refusedBytes = Number.POSITIVE_INFINITY;
  /** The size limit for batches. It is measured before compression, because batches are divided before compression. */
  #batchBytes = Number.POSITIVE_INFINITY;
  #storedBytes = 0;
  #forgetAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The size of the smallest entry that was refused recently. */
  get refusedBytes(): number {
    this.#forgetIfOld();
    return this.#refusedBytes;
  }

  /** Whether an entry at least as large has been stored. */
  isProven(entryBytes: number): boolean {
    return entryBytes <= this.#storedBytes;
  }

  stored(entryBytes: number): void {
    this.#storedBytes = Math.max(this.#storedBytes, entryBytes);
  }

  refused(entryBytes: number, messages: readonly PendingMessage[]): void {
    this.#forgetIfOld();
    this.#forgetAt = this.#clock.now() + FORGET_AFTER_MS;
    this.#refusedBytes = Math.min(this.#refusedBytes, entryBytes);
    // The policy has been lowered.
    if (this.isProven(entryBytes)) this.#storedBytes = 0;
    if (messages.length === 1) return;
    const batchBytes = messages.reduce((sum, message) => sum + bytesInBatch(message), 0);
    this.#batchBytes = Math.min(this.#batchBytes, batchBytes / 2);
  }

  /**
   * Divides a batch into pieces. Each is at most half the size of any recently refused batch, or is a single message.
   */
  divide(messages: readonly PendingMessage[]): PendingMessage[][] {
    this.#forgetIfOld();
    const pieces: PendingMessage[][] = [];
    let bytes = 0;
    for (const message of messages) {
      const piece = pieces.at(-1);
      bytes += bytesInBatch(message);
      if (piece && bytes <= this.#batchBytes) piece.push(message);
      else {
        pieces.push([message]);
        bytes = bytesInBatch(message);
      }
    }
    return pieces;
  }

  #forgetIfOld(): void {
    if (this.#clock.now() < this.#forgetAt) return;
    this.#refusedBytes = Number.POSITIVE_INFINITY;
    this.#batchBytes = Number.POSITIVE_INFINITY;
  }
}

function bytesInBatch({ payloadSize, overhead }: PendingMessage): number {
  return payloadSize + overhead;
}
