import type { Message } from "@pulsekit/contracts";
import { isAfter, type Scan, type Scanner } from "@pulsekit/scan";
import { entryOf, isStart, type Position } from "./position.ts";

/** A look at what compaction has hidden, for as long as the broker retains it. It opens on use and only goes forward. */
export class PlainLog {
  readonly #scanner: Scanner;
  readonly #topic: string;
  #scan: Scan | undefined;
  #head: Message | undefined;

  constructor(scanner: Scanner, topic: string) {
    this.#scanner = scanner;
    this.#topic = topic;
  }

  /** The first readable message after `position`. A closed log opens at `from`. */
  async firstAfter(position: Position, from: Position): Promise<Message | undefined> {
    this.#scan ??= await this.#scanner.open({ topic: this.#topic, from: isStart(from) ? "earliest" : entryOf(from) });
    const scan = this.#scan;
    while (!this.#head || this.#head.error || !isAfter(this.#head.id, position)) {
      this.#head = scan.tryNext() ?? (await scan.next());
      if (!this.#head) break;
    }
    return this.#head;
  }

  async close(): Promise<void> {
    const scan = this.#scan;
    this.#scan = undefined;
    this.#head = undefined;
    await scan?.close();
  }
}
