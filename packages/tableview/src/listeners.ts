import { describeError, PulsekitError } from "@pulsekit/contracts";
import { guard, type Report } from "./reporter.ts";
import type { TableChange, TableListener } from "./types.ts";

/** The listeners of one view. They stay registered when the view rebuilds its rows. */
export class Listeners<T> {
  readonly #topic: string;
  readonly #report: Report;
  // The array is replaced, never changed, so a listener that is added during a message is not called for that message.
  #entries: readonly { readonly listener: TableListener<T>; stopped: boolean }[] = [];

  constructor(topic: string, report: Report) {
    this.#topic = topic;
    this.#report = report;
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  add(listener: TableListener<T>): () => void {
    const entry = { listener, stopped: false };
    this.#entries = [...this.#entries, entry];
    return () => {
      entry.stopped = true;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  tell(key: string, value: T | null, previous: T | undefined): void {
    for (const { listener } of this.#entries) this.call(listener, key, value, previous);
  }

  /**
   * Calls the listeners for changes that have all been applied already. A listener that is added meanwhile is not
   * called for any of them.
   */
  tellAll(changes: Iterable<TableChange<T>>): void {
    const entries = this.#entries;
    if (entries.length === 0) return;
    for (const { key, value, previous } of changes) {
      for (const { listener, stopped } of entries) if (!stopped) this.call(listener, key, value, previous);
    }
  }

  call(listener: TableListener<T>, key: string, value: T | null, previous: T | undefined): void {
    guard(
      () => listener(key, value, { previous }),
      (cause) => {
        const topic = this.#topic;
        const text = `A listener of the table view of ${topic} failed on key ${JSON.stringify(key)}: ${describeError(cause)}`;
        this.#report(new PulsekitError("LISTENER_FAILED", text, { cause }), { topic, key });
      },
    );
  }
}
