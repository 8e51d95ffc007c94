import type { Command, Int64, MessageMetadata } from "@pulsekit/proto";
import type { Journal } from "../storage/journal.ts";
import type { Records } from "../storage/records.ts";

/** The highest stored sequence id of each producer name on one topic. */
export class Deduplication {
  readonly #ledgerId: number;
  readonly #journal: Journal;
  readonly #isEnabled: () => boolean;
  #highest: Map<string, Int64> | undefined;

  constructor(ledgerId: number, journal: Journal, isEnabled: () => boolean) {
    this.#ledgerId = ledgerId;
    this.#journal = journal;
    this.#isEnabled = isEnabled;
  }

  /** -1 if there is none. */
  lastSequenceId(producerName: string): Int64 {
    if (this.#highest && !this.#isEnabled()) this.clear();
    return this.#highest?.get(producerName) ?? -1;
  }

  /** A batch is judged by its lowest sequence id. */
  isDuplicate(producerName: string, send: Command<"send">, metadata: MessageMetadata): boolean {
    const last = this.lastSequenceId(producerName);
    return last !== -1 && send.sequenceId <= last && completesMessage(send, metadata);
  }

  record(producerName: string, send: Command<"send">, metadata: MessageMetadata): void {
    if (!this.#isEnabled() || !completesMessage(send, metadata)) return;
    const { sequenceId, highestSequenceId = sequenceId } = send;
    this.#highest ??= new Map();
    this.#highest.set(producerName, highestSequenceId > sequenceId ? highestSequenceId : sequenceId);
    this.#save(producerName);
  }

  clear(): void {
    for (const producerName of this.#highest?.keys() ?? []) this.#save(producerName);
    this.#highest = undefined;
  }

  restore({ producerName, highest }: Records["sequenceId"]): void {
    this.#highest ??= new Map();
    this.#highest.set(producerName, BigInt(highest));
  }

  #save(producerName: string): void {
    const ledgerId = this.#ledgerId;
    this.#journal.save("sequenceId", `${ledgerId}/${producerName}`, () => {
      const highest = this.#highest?.get(producerName);
      return highest === undefined ? undefined : { ledgerId, producerName, highest: String(highest) };
    });
  }
}

/** Chunks share a sequence id, and only the last chunk counts. So a partly stored message is never a duplicate. */
function completesMessage({ isChunk }: Command<"send">, { chunkIndex = 0, chunkCount = 1 }: MessageMetadata): boolean {
  return !isChunk || chunkIndex === chunkCount - 1;
}
