import { type FindEndsOptions, type LogWatcher, type PartitionEnd, PulsekitError } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId } from "@pulsekit/messageid";
import { FakeReader } from "./reader.ts";

/** Like the client's reader, this one can find the end of the stored log, and reports when the log is replaced. */
export class WatchingReader extends FakeReader {
  readonly #watchers: (() => void)[] = [];
  readonly #listeners: LogWatcher[] = [];

  async findEnds({ waitForTransactions, signal }: FindEndsOptions = {}): Promise<PartitionEnd[]> {
    const [own = earliestMessageId] = await this.lastMessageIds();
    const { lastStored, lastTrimmed } = this.partition;
    const stored = lastStored ?? earliestMessageId;
    for (;;) {
      signal?.throwIfAborted();
      const plain = this.partition.messages(false).at(-1)?.id ?? earliestMessageId;
      const openTransaction = compareEntries(plain, stored) < 0;
      const last = openTransaction ? plain : stored;
      if (!openTransaction || !waitForTransactions)
        return [
          {
            stored: lastStored ?? lastTrimmed ?? stored,
            readable: compareEntries(own, last) > 0 ? own : last,
            openTransaction,
          },
        ];
      await this.partition.changed();
    }
  }

  watchLog(listener: LogWatcher): void {
    const watcher = (): void =>
      listener.replaced(new PulsekitError("LOG_REPLACED", `${this.partition.name} is a new log`));
    this.#listeners.push(listener);
    this.#watchers.push(watcher);
    this.partition.watchers.add(watcher);
  }

  protected override overtaken(): void {
    const cause = new PulsekitError("TOPIC_TRIMMED", `Retention has overtaken the reader of ${this.partition.name}`);
    for (const listener of this.#listeners) listener.trimmed(cause);
  }

  override close(): Promise<void> {
    for (const watcher of this.#watchers) this.partition.watchers.delete(watcher);
    return super.close();
  }
}
