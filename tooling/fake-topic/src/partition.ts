import { type Message, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import {
  compareEntries,
  compareMessageIds,
  createMessageId,
  type MessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";

/** A key and its value. `null` deletes the key, and an Error makes a corrupt entry. */
export type Write = readonly [key: string | undefined, value: string | null | Error];

/** The log of one partition and its compacted ledger, which behave as Apache Pulsar's do. */
export class FakePartition {
  readonly name: string;
  deleted = false;
  /** Called when the log is replaced. */
  readonly watchers: Set<() => void> = new Set();
  /** How many messages the log had when the open transaction began. */
  #committed: number | undefined;
  #log: Message[] = [];
  #compacted: Message[] = [];
  #horizon: MessageId | undefined;
  #lastTrimmed: MessageId | undefined;
  #ledgerId: bigint;
  #entryId = 0n;
  readonly #clock: () => number;
  readonly #waiting = new Set<() => void>();

  constructor(name: string, clock: () => number, ledgerId: bigint = 2n ** 60n) {
    this.name = name;
    this.#ledgerId = ledgerId;
    this.#clock = clock;
  }

  /** Stores one entry, which is a batch if it has several messages. Gives the id of the last. */
  write(...writes: readonly Write[]): MessageId | undefined {
    const entry = this.#nextEntry();
    const publishTime = this.#clock();
    writes.forEach((write, batchIndex) => {
      const id = writes.length > 1 ? { ...entry, batchIndex, batchSize: writes.length } : entry;
      this.#log.push(makeMessage(createMessageId(id), write, publishTime));
    });
    this.wake();
    return this.lastStored;
  }

  writeChunked(key: string, value: string): void {
    const chunks = [this.#nextEntry(), this.#nextEntry()] as const;
    const id = createMessageId({ ...chunks[1], firstChunkMessageId: chunks[0], chunkMessageIds: chunks });
    this.#log.push(makeMessage(id, [key, value], this.#clock()));
    this.wake();
  }

  compact(): void {
    const latest = new Map<string | undefined, Message>();
    for (const message of this.messages(true)) {
      latest.delete(message.key);
      if (message.key !== undefined && (message.error || message.data.length > 0)) latest.set(message.key, message);
    }
    this.#compacted = [...latest.values()].map((message) => (message.id.firstChunkMessageId ? lone(message) : message));
    this.#horizon = this.#log.at(-1)?.id ?? this.#horizon;
  }

  /** Starts a new ledger and drops the plain log, as retention does. */
  trim(): void {
    this.#drop(this.#log.length);
    this.roll();
  }

  /** Starts a new ledger. */
  roll(): void {
    this.#ledgerId += 3n;
    this.#entryId = 0n;
  }

  /** Drops the closed ledgers that compaction has finished with, as retention does on a compacted topic. */
  trimCompacted(): void {
    const horizon = this.#horizon;
    const needed = this.#log.find(({ id }) => !horizon || compareMessageIds(id, horizon) > 0);
    const firstKept = needed?.id.ledgerId ?? this.#ledgerId;
    this.#drop(this.#log.filter(({ id }) => id.ledgerId < firstKept).length);
  }

  /** Drops the oldest ledger if it is closed, whether or not compaction has finished with it. */
  trimLedger(): void {
    const oldest = this.#log[0]?.id.ledgerId;
    if (oldest !== this.#ledgerId) this.#drop(this.#log.filter(({ id }) => id.ledgerId === oldest).length);
  }

  /** Drops the oldest entry alone, as the embedded broker does when its memory is full. */
  evict(): void {
    const oldest = this.#log[0]?.id;
    this.#drop(this.#log.filter(({ id }) => oldest && compareEntries(id, oldest) === 0).length);
  }

  /** The last message that retention has removed. */
  get lastTrimmed(): MessageId | undefined {
    return this.#lastTrimmed;
  }

  /** Replaces the log with an empty one, whose ledger id is the old log's plus `ledgerShift`. */
  replace(ledgerShift = 0n): void {
    this.#log = [];
    this.#compacted = [];
    this.#horizon = this.#lastTrimmed = undefined;
    this.#ledgerId += ledgerShift;
    this.#entryId = 0n;
    for (const watcher of this.watchers) watcher();
    this.wake();
  }

  /** Holds back all later writes until the returned function is called. With "abort", they are never delivered. */
  beginTransaction(): (outcome?: "abort") => void {
    this.#committed = this.#log.length;
    return (outcome) => {
      if (outcome === "abort") this.#log.splice(this.#committed ?? this.#log.length);
      this.#committed = undefined;
      this.wake();
    };
  }

  /** The last id in the plain log, whether or not it can be read. */
  get lastStored(): MessageId | undefined {
    return this.#log.at(-1)?.id;
  }

  messages(compacted: boolean): readonly Message[] {
    if (this.deleted) throw new PulsekitError("TOPIC_NOT_FOUND", `${this.name} does not exist`);
    const horizon = this.#horizon;
    const log = this.#committed === undefined ? this.#log : this.#log.slice(0, this.#committed);
    if (!compacted || !horizon) return log;
    return [...this.#compacted, ...log.filter(({ id }) => compareMessageIds(id, horizon) > 0)];
  }

  changed(): Promise<void> {
    return new Promise((resolve) => this.#waiting.add(resolve));
  }

  wake(): void {
    for (const resolve of this.#waiting) resolve();
    this.#waiting.clear();
  }

  #drop(count: number): void {
    this.#lastTrimmed = this.#log.splice(0, count).at(-1)?.id ?? this.#lastTrimmed;
  }

  #nextEntry(): MessageIdAdv {
    const { partition, scalable, parent } = parseTopicName(this.name);
    return { ledgerId: this.#ledgerId, entryId: this.#entryId++, partition, topic: scalable ? parent : this.name };
  }
}

/** What is left of a chunked message without its first chunk. */
export function lone({ id, key, publishTime }: Message): Message {
  const { ledgerId, entryId, partition, topic } = id;
  const error = new PulsekitError("INCOMPLETE_CHUNKS", "only the last chunk is left");
  return makeMessage(createMessageId({ ledgerId, entryId, partition, topic }), [key, error], publishTime);
}

function makeMessage(id: MessageId, [key, value]: Write, publishTime: number): Message {
  const data = Buffer.from(typeof value === "string" ? value : "");
  const corrupt = value instanceof Error ? new PulsekitError("CORRUPT_MESSAGE", value.message) : undefined;
  const error = value instanceof PulsekitError ? value : corrupt;
  return {
    id,
    topic: id.topic ?? "",
    key,
    keyIsBase64: false,
    data,
    error,
    get value() {
      if (error) throw error;
      return value === null ? null : data;
    },
    publishTime,
    schemaVersion: undefined,
    properties: {},
    eventTime: undefined,
    orderingKey: undefined,
    producerName: "fake",
    sequenceId: 0n,
    redeliveryCount: 0,
    replicatedFrom: undefined,
  };
}
