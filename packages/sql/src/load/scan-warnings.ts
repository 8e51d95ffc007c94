import type { Message } from "@pulsekit/contracts";
import { describePartition } from "@pulsekit/scan";
import { COMPACTED_FLAG, MESSAGE_ID, PARTITION } from "../column-names.ts";
import type { QueryWarning } from "../types.ts";
import { RETENTION_ADVICE } from "./find-topic.ts";
import { undecodable } from "./payload-warnings.ts";
import { ShapeTally } from "./shape-tally.ts";

/** Collects the warnings of one scan of a topic. */
export class ScanWarnings {
  readonly #topic: string;
  readonly #warnings: QueryWarning[] = [];
  readonly #undecodable = new ShapeTally();

  constructor(topic: string) {
    this.#topic = topic;
  }

  /** For a message with an `error`, when payloads are not staged. */
  undecodable(message: Pick<Message, "id" | "key">, reason: string): void {
    this.#undecodable.add({ shape: 0, note: reason }, message);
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
      `Messages were removed from ${partitions.map(describePartition).join(", ")} during the read, so rows are missing. Raise the topic's retention.`,
    );
  }

  /** For the compacted view of a scalable topic. */
  lostByRetention({ message }: Error): void {
    this.#add("TOPIC_TRIMMED", message);
  }

  idsOutOfOrder(ancestor: number, segment: number): void {
    this.#add(
      "SEGMENT_ORDER",
      `Segment ${segment} of ${this.#topic} has lower message ids than segment ${ancestor}, which had its keys before it. For the order in which each key was written, sort by ${PARTITION}, ${MESSAGE_ID}.`,
    );
  }

  noClockSkew(read: number, wasted: number): void {
    const [all, most] = [read, wasted].map((count) => count.toLocaleString("en-US"));
    this.#add(
      "NO_CLOCK_SKEW",
      `The query read all ${all} messages of ${this.#topic}, as publish times need not rise, and ${most} were of no use. To skip by time, say with clockSkewMs how far the producers' clocks can differ.`,
    );
  }

  openTransaction({ message }: Error): void {
    this.#add("OPEN_TRANSACTION", message);
  }

  encryptedBatches({ message }: Error): void {
    this.#add("ENCRYPTED_BATCHES", message);
  }

  /** Whether an open transaction hides rows. If so, a topic that gives no rows may not be empty. */
  get isHeldBack(): boolean {
    return this.#warnings.some(({ code }) => code === "OPEN_TRANSACTION");
  }

  list(): QueryWarning[] {
    return [...this.#warnings, ...undecodable(this.#topic, this.#undecodable.shapes)];
  }

  #add(code: QueryWarning["code"], message: string): void {
    this.#warnings.push({ code, topic: this.#topic, message });
  }
}
