import { PulsekitError, parseTopicName, type StoredMessage } from "@pulsekit/contracts";
import { EncryptedChunks } from "./encrypted-chunks.ts";
import { type DeadLetter, isMarked, type StoredLetter, topicNamed } from "./letter.ts";
import type { Query } from "./query.ts";
import { classicName, hasDefaultName, olderName, sharedName } from "./topics.ts";

type Criteria = Pick<Query, "topic" | "subscription" | "filter" | "count" | "unmarked" | "warn">;

/** Takes the waiting messages in order, and returns the letters among them that a query selects. */
export class Picker {
  readonly #query: Criteria;
  readonly #chunks: EncryptedChunks;
  #picked = 0;
  #unmarked = 0;

  constructor(query: Criteria) {
    this.#query = query;
    this.#chunks = new EncryptedChunks(query.warn);
  }

  /** Whether the query's `count` of letters has been reached. */
  get isFull(): boolean {
    return this.#picked >= this.#query.count;
  }

  pick(messages: readonly StoredMessage[]): StoredLetter[] {
    const picked: StoredLetter[] = [];
    for (const message of messages) {
      if (this.isFull) break;
      // A reader also delivers unreadable messages. The consumer of a replay or discard never receives them.
      if (message.error && !message.encryption) {
        this.#query.warn(message.error);
        continue;
      }
      const stored = this.#chunks.add(message);
      if (!stored || !this.#belongs(stored.letter) || this.#query.filter?.(stored.letter) === false) continue;
      picked.push(stored);
      this.#picked++;
    }
    return picked;
  }

  /** Warns about the messages that were left out. */
  end(): void {
    if (!this.isFull) this.#chunks.end();
    if (this.#unmarked === 0) return;
    const problem = `Left out ${this.#unmarked} of the messages of ${this.#query.topic.fullName}, for naming no other topic as their origin`;
    this.#query.warn(new PulsekitError("NOT_DEAD_LETTERS", `${problem}. If they are dead letters, set \`unmarked\``));
  }

  #belongs({ message, originTopic, originSubscription }: DeadLetter): boolean {
    const { topic, subscription, unmarked } = this.#query;
    if (subscription !== undefined) {
      const { parent } = parseTopicName(message.topic);
      if (parent === sharedName(topic)) return originSubscription === subscription;
      const isShared = parent === olderName(topic.namespace, subscription, "DLQ");
      return !isShared || topicNamed(originTopic)?.parent === classicName(topic).parent;
    }
    if (unmarked || hasDefaultName(topic) || isMarked(message)) return true;
    this.#unmarked++;
    return false;
  }
}
