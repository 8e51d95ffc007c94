import type { Message } from "@pulsekit/contracts";
import { entryOf, isAfter, type Scan, type Scanner } from "@pulsekit/scan";
import { isStart, type Position } from "./position.ts";

/**
 * Reads the plain (uncompacted) log, to find messages that compaction has hidden but the broker still retains. It opens
 * its scan on first use, and reads only forwards.
 */
export class PlainLog {
  readonly #scanner: Scanner;
  readonly #topic: string;
  #scan: Scan | undefined;
  #head: Message | undefined;
  #firstLedger: bigint | undefined;

  constructor(scanner: Scanner, topic: string) {
    this.#scanner = scanner;
    this.#topic = topic;
  }

  /**
   * The first readable message after `position`. The search ends at `upTo`. If no scan is open, one opens at `from`.
   */
  async firstAfter(position: Position, upTo: Position, from: Position): Promise<Message | undefined> {
    this.#scan ??= await this.#scanner.open({ topic: this.#topic, from: isStart(from) ? "earliest" : entryOf(from) });
    const scan = this.#scan;
    while (!this.#head || this.#head.error || !isAfter(this.#head.id, position)) {
      this.#head = scan.tryNext() ?? (await scan.next(entryOf(upTo)));
      if (!this.#head) break;
      this.#firstLedger ??= this.#head.id.ledgerId;
    }
    return this.#head;
  }

  /**
   * Whether the messages read so far prove that nothing after `position` is lost. This relies on retention removing
   * whole ledgers, oldest first.
   */
  retainsAllAfter(position: Position): boolean {
    return this.#firstLedger !== undefined && this.#firstLedger <= position.ledgerId && !this.#scan?.trimmed;
  }

  async close(): Promise<void> {
    const scan = this.#scan;
    this.#scan = undefined;
    this.#head = undefined;
    this.#firstLedger = undefined;
    await scan?.close();
  }
}
