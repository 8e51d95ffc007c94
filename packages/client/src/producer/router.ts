import type { OutgoingMessage } from "@pulsekit/contracts";
import { javaStringHash, murmur3Hash } from "@pulsekit/proto";
import { clientError } from "../errors.ts";
import type { ProducerSettings } from "./options.ts";

/**
 * Picks partitions. Messages without a key stay on one partition until its batch closes, so batches fill however many
 * partitions there are.
 */
export class PartitionRouter<T> {
  readonly #settings: Pick<ProducerSettings<T>, "router" | "topic">;
  readonly #hash: (key: string) => number;
  #turn = Math.floor(Math.random() * 2 ** 16);

  constructor(settings: Pick<ProducerSettings<T>, "router" | "keyHash" | "topic">) {
    this.#settings = settings;
    this.#hash = settings.keyHash === "murmur3" ? murmur3Hash : javaStringHash;
  }

  /** `key` is the text on the wire: base64 for a binary key. */
  route(message: OutgoingMessage<T>, key: string | undefined, count: number): number {
    const { router, topic } = this.#settings;
    if (count === 1) return 0;
    const index = router?.(message, count);
    if (index === undefined) return (key === undefined ? this.#turn : this.#hash(key)) % count;
    if (Number.isInteger(index) && index >= 0 && index < count) return index;
    throw clientError(
      "INVALID_OPTION",
      `The router chose partition ${String(index)}, but ${topic.fullName} has partitions 0 to ${count - 1}`,
    );
  }

  entryClosed(index: number, count: number): void {
    if (this.#turn % count === index) this.#turn = index + 1;
  }
}
