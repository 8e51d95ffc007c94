import type { Message, TopicReader, TopicReaderOptions } from "@pulsekit/contracts";
import { entryOf, isAfter, isStart, type Position } from "./position.ts";

export type OpenReader = (options: Omit<TopicReaderOptions, "topic">) => Promise<TopicReader>;

/** A look at what compaction has hidden, for as long as the broker retains it. It opens on use and only goes forward. */
export class PlainLog {
  readonly #open: OpenReader;
  readonly #signal: AbortSignal;
  #reader: TopicReader | undefined;
  #head: Message | undefined;

  constructor(open: OpenReader, signal: AbortSignal) {
    this.#open = open;
    this.#signal = signal;
  }

  /** The first readable message after `position`. A closed log opens at `from`. */
  async firstAfter(position: Position, from: Position): Promise<Message | undefined> {
    this.#reader ??= await this.#open({ from: isStart(from) ? "earliest" : entryOf(from), inclusive: true });
    const reader = this.#reader;
    while (!this.#head || this.#head.error || !isAfter(this.#head.id, position)) {
      this.#head = reader.tryReceive();
      if (!this.#head && !(await reader.hasMessageAvailable({ signal: this.#signal }))) break;
    }
    return this.#head;
  }

  async close(): Promise<void> {
    const reader = this.#reader;
    this.#reader = undefined;
    this.#head = undefined;
    await reader?.close();
  }
}
