import type { Message } from "@pulsekit/contracts";
import { COMPACTED_FLAG, VALUE } from "../column-names.ts";
import type { QueryWarning } from "../types.ts";
import { RETENTION_ADVICE } from "./find-topic.ts";
import { sqlMessageId } from "./metadata.ts";

const MAX_EXAMPLES = 5;
const MAX_EXAMPLE_LENGTH = 500;

/** What one scan has to tell about its topic. */
export class ScanWarnings {
  readonly #topic: string;
  readonly #warnings: QueryWarning[] = [];
  readonly #examples: string[] = [];
  #undecodable = 0;

  constructor(topic: string) {
    this.#topic = topic;
  }

  undecodable({ id, key }: Pick<Message, "id" | "key">, reason: string): void {
    if (this.#undecodable++ >= MAX_EXAMPLES) return;
    const keyed = key === undefined ? "" : ` with key ${JSON.stringify(key)}`;
    this.#examples.push(`\n  ${sqlMessageId(id)}${keyed}: ${reason}`.slice(0, MAX_EXAMPLE_LENGTH));
  }

  notObjects(count: number, first: Message["id"]): void {
    this.#add(
      "UNDECODABLE_MESSAGES",
      `${this.#topic} holds JSON objects, and ${messages(count)} of another kind, first at ${sqlMessageId(first)}. Such a row has NULL fields, and its payload in ${VALUE}.`,
    );
  }

  empty(compacted: boolean): void {
    const finding = compacted
      ? "has no live keys; messages without a key are not part of the compacted view."
      : `has no messages; if it was compacted, its keys may still be there with ${COMPACTED_FLAG} = true.`;
    this.#add("EMPTY_TOPIC", `${this.#topic} ${finding} ${RETENTION_ADVICE}`);
  }

  trimmed(partitions: readonly string[]): void {
    this.#add(
      "TOPIC_TRIMMED",
      `Messages were removed from ${partitions.join(", ")} during the read, so rows are missing. Raise the topic's retention.`,
    );
  }

  openTransaction({ message }: Error): void {
    this.#add("OPEN_TRANSACTION", message);
  }

  encryptedBatches({ message }: Error): void {
    this.#add("ENCRYPTED_BATCHES", message);
  }

  /** Whether an open transaction hides rows, in which case a topic that gives none is not empty. */
  get isHeldBack(): boolean {
    return this.#warnings.some(({ code }) => code === "OPEN_TRANSACTION");
  }

  list(): QueryWarning[] {
    if (this.#undecodable === 0) return this.#warnings;
    const message = `${messages(this.#undecodable)} on ${this.#topic} did not decode. Such a row is kept, with NULL for what could not be read:${this.#examples.join("")}`;
    return [...this.#warnings, { code: "UNDECODABLE_MESSAGES", topic: this.#topic, message }];
  }

  #add(code: QueryWarning["code"], message: string): void {
    this.#warnings.push({ code, topic: this.#topic, message });
  }
}

function messages(count: number): string {
  return count === 1 ? "1 message" : `${count} messages`;
}
