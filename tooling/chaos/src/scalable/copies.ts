import type { Content, History } from "../chaos/history.ts";

/**
 * Judges the messages that are stored or read more than once. It imports nothing of Pulsekit.
 *
 * Each segment deduplicates for itself, so a send whose receipt was lost at a seal is stored again in a later segment.
 * Two copies in one segment are a fault, and so is a reader that gets more copies than are stored.
 */
export class Copies {
  /** The number of copies that are stored in a later segment than the previous copy. */
  acrossSeals = 0;
  withinSegments = 0;
  readonly #history: Pick<History, "report">;
  /** For each stream and number, the last segment that held it. */
  readonly #segments = new Map<string, string[]>();
  /** For each stream and number, how often the message was read minus how often it is stored. */
  readonly #surplus = new Map<string, number[]>();

  constructor(history: Pick<History, "report">) {
    this.#history = history;
  }

  /** Call it for all messages of one segment before any of the next. */
  stored(segment: string, content: Content): void {
    const { stream, number } = content;
    const segments = listOf(this.#segments, content, "");
    if (segments[number] === segment) {
      this.withinSegments++;
      this.#history.report("duplicate", `${stream} #${number} is stored twice in ${segment}`);
    } else if (segments[number]) this.acrossSeals++;
    segments[number] = segment;
    this.#count(content, -1);
  }

  read(content: Content): void {
    this.#count(content, 1);
  }

  /** Call it once every segment has been through `stored`. */
  close(): void {
    for (const [stream, surplus] of this.#surplus) {
      for (const [number, count] of surplus.entries())
        if (count > 0)
          this.#history.report("duplicate", `the reader got ${stream} #${number} more often than it is stored`);
    }
  }

  #count(content: Content, change: number): void {
    const surplus = listOf(this.#surplus, content, 0);
    surplus[content.number] = (surplus[content.number] ?? 0) + change;
  }
}

/** The stream's list, filled up to the message's number. */
function listOf<T>(lists: Map<string, T[]>, { stream, number }: Content, blank: T): T[] {
  const list = lists.get(stream) ?? [];
  lists.set(stream, list);
  while (list.length <= number) list.push(blank);
  return list;
}
