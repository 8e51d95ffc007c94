import { createHash } from "node:crypto";

const EXAMPLES_KEPT = 5;

export type ViolationKind =
  | "lost"
  | "corrupt"
  | "reordered"
  | "duplicate"
  | "view"
  | "stored view"
  | "compacted read"
  | "compacted sum"
  | "sum"
  | "unsettled"
  | "backlog"
  | "stalled"
  | "error";

export interface Violation {
  count: number;
  readonly examples: string[];
}

/** What the history knows of a message. It uses no message id, nor anything else that the client computes. */
export interface Content {
  /** The name of the producer that sent the message. One producer's messages are called a stream. */
  readonly stream: string;
  /** Counts from 0 in each stream. */
  readonly number: number;
  readonly key: string | undefined;
  readonly value: Uint8Array | null;
}

export interface Promises {
  /** The scope within which first deliveries must keep the order of one producer's sends. */
  readonly order: "partition" | "key" | "none";
  /** Whether a second delivery is a violation. */
  readonly once: boolean;
}

interface Stream {
  readonly topic: string;
  readonly byKey: boolean;
  readonly digests: number[];
  readonly confirmed: boolean[];
}

export interface Observer {
  readonly name: string;
  readonly topic: string;
  readonly promises: Promises;
  readonly seen: Map<string, boolean[]>;
  readonly latest: Map<string, number>;
  deliveries: number;
  repeats: number;
}

function digest({ key, value }: Content): number {
  const hash = createHash("md5").update(`${key} ${value?.length} `);
  return (value ? hash.update(value) : hash).digest().readUIntBE(0, 6);
}

/** Records sends and deliveries, and every violation of a guarantee. It imports nothing of Pulsekit. */
export class History {
  readonly violations: Map<ViolationKind, Violation> = new Map();
  readonly observers: Observer[] = [];
  readonly #streams = new Map<string, Stream>();
  readonly #onViolation: (text: string) => void;

  constructor(onViolation: (text: string) => void = () => {}) {
    this.#onViolation = onViolation;
  }

  report(kind: ViolationKind, text: string): void {
    const violation = this.violations.get(kind) ?? { count: 0, examples: [] };
    this.violations.set(kind, violation);
    if (++violation.count > EXAMPLES_KEPT) return;
    violation.examples.push(text);
    this.#onViolation(`${kind}: ${text}`);
  }

  /**
   * Records a send, and returns the function to call once it is confirmed. With `byKey` batching, order is promised
   * only within a key.
   */
  sent(topic: string, content: Content, byKey = false): () => void {
    const stream = this.#streams.get(content.stream) ?? { topic, byKey, digests: [], confirmed: [] };
    const { number } = content;
    this.#streams.set(content.stream, stream);
    stream.digests[number] = digest(content);
    stream.confirmed[number] = false;
    return () => {
      stream.confirmed[number] = true;
    };
  }

  /** Adds an observer, such as a subscription, that must get every confirmed message of `topic`. */
  observe(name: string, topic: string, promises: Promises): (partition: string, content: Content) => void {
    const observer = { name, topic, promises, seen: new Map(), latest: new Map(), deliveries: 0, repeats: 0 };
    this.observers.push(observer);
    return (partition, content) => this.#delivered(observer, partition, content);
  }

  /** How many confirmed messages have yet to arrive, over all observers. */
  outstanding(): number {
    let count = 0;
    this.#eachMissing(() => count++);
    return count;
  }

  /** Ends the history, and reports each confirmed message that has not arrived as lost. */
  close(): void {
    this.#eachMissing(({ name }, stream, number) => this.report("lost", `${name} never got ${stream} #${number}`));
  }

  #eachMissing(visit: (observer: Observer, stream: string, number: number) => void): void {
    for (const observer of this.observers) {
      for (const [name, { topic, confirmed }] of this.#streams) {
        if (topic !== observer.topic) continue;
        const seen = observer.seen.get(name) ?? [];
        for (let number = 0; number < confirmed.length; number++)
          if (confirmed[number] && !seen[number]) visit(observer, name, number);
      }
    }
  }

  #delivered(observer: Observer, partition: string, content: Content): void {
    const { stream, number, key } = content;
    const { order, once } = observer.promises;
    const describe = (): string => `${observer.name} got ${stream} #${number} (${key}) from ${partition}`;
    const source = this.#streams.get(stream);
    observer.deliveries++;
    if (source?.topic !== observer.topic || source.digests[number] !== digest(content)) {
      this.report("corrupt", `${describe()}, which is not what was sent`);
      return;
    }
    const seen = observer.seen.get(stream) ?? [];
    observer.seen.set(stream, seen);
    if (seen[number]) {
      observer.repeats++;
      if (once) this.report("duplicate", `${describe()} again`);
      return;
    }
    // Fill the gaps, because V8 would turn a sparse array of a million elements into a slow dictionary.
    while (seen.length < number) seen.push(false);
    seen[number] = true;
    if (order === "none") return;
    // Adding partitions moves keys, so even a key's order holds only within a partition.
    const lane = `${stream} ${partition} ${order === "key" || source.byKey ? key : ""}`;
    const latest = observer.latest.get(lane) ?? -1;
    if (number < latest) this.report("reordered", `${describe()} after #${latest}`);
    else observer.latest.set(lane, number);
  }
}
