import {
  type Message,
  PulsekitError,
  type TopicReader,
  type TopicReaderOptions,
  type WaitOptions,
} from "@pulsekit/contracts";
import {
  compareEntries,
  compareMessageIds,
  earliestMessageId,
  type MessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";
import { type FakePartition, lone } from "./partition.ts";

interface Hooks {
  beforeFetch(options: TopicReaderOptions): void;
  closed(): void;
}

/**
 * Fetches one entry at a time, so that the log can change at any point of a read. It has none of the optional members
 * of `TopicReader`.
 */
export class FakeReader implements TopicReader {
  protected readonly partition: FakePartition;
  readonly #options: TopicReaderOptions;
  readonly #hooks: Hooks;
  readonly #start: MessageIdAdv;
  #fetched: MessageIdAdv | undefined;
  #queue: Message[] = [];
  #closed = false;

  constructor(partition: FakePartition, options: TopicReaderOptions, hooks: Hooks) {
    this.partition = partition;
    this.#options = options;
    this.#hooks = hooks;
    const { from = "latest", inclusive } = options;
    const last = this.#messages().at(-1)?.id;
    const id = typeof from === "object" && "ledgerId" in from ? from : undefined;
    this.#start = id ?? earliestMessageId;
    if (from === "latest") this.#fetched = last;
    else if (id && !inclusive && (id.batchIndex ?? -1) < 0) this.#fetched = id;
  }

  tryReceive(): Message | undefined {
    return this.#queue.shift();
  }

  async receive({ signal }: WaitOptions = {}): Promise<Message> {
    const wake = (): void => this.partition.wake();
    signal?.addEventListener("abort", wake);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const message = this.#fetch() ? this.tryReceive() : undefined;
        if (message) return message;
        await this.partition.changed();
      }
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  async hasMessageAvailable({ signal }: WaitOptions = {}): Promise<boolean> {
    signal?.throwIfAborted();
    return this.#fetch();
  }

  async lastMessageIds(): Promise<MessageId[]> {
    return [this.#messages().at(-1)?.id ?? earliestMessageId];
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#hooks.closed();
    this.partition.wake();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Called when retention has removed messages that a reader without `readCompacted` had not yet fetched. */
  protected overtaken(): void {}

  #fetch(): boolean {
    while (this.#queue.length === 0) {
      this.#hooks.beforeFetch(this.#options);
      const [start, fetched] = [this.#start, this.#fetched];
      const messages = this.#messages();
      const next = messages.find(({ id }) =>
        fetched ? compareEntries(id, fetched) > 0 : compareEntries(id, start) >= 0,
      );
      if (!next) return false;
      const { lastTrimmed } = this.partition;
      if (fetched && lastTrimmed && !this.#options.readCompacted && compareEntries(lastTrimmed, fetched) > 0)
        this.overtaken();
      this.#fetched = next.id;
      const first = { ...start, partition: next.id.partition };
      this.#queue = messages
        .filter(({ id }) => compareEntries(id, next.id) === 0)
        .filter(({ id }) => compareMessageIds(id, first) >= (this.#options.inclusive ? 0 : 1))
        .map((message) =>
          compareEntries(message.id.firstChunkMessageId ?? message.id, start) < 0 ? lone(message) : message,
        );
    }
    return true;
  }

  #messages(): readonly Message[] {
    if (this.#closed) throw new PulsekitError("CLOSED", "The reader is closed");
    return this.partition.messages(this.#options.readCompacted ?? false);
  }
}
