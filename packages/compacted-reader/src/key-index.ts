import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { isIncomplete, isTombstone, KeySlots, type TopicPartition } from "@pulsekit/scan";

const NONE = -1;

/** A key that is still to be fetched. */
export interface WantedKey {
  readonly key: string;
  readonly partition: number;
  readonly id: MessageIdAdv;
  readonly publishTime: number;
  /** Whether only a part of the key's chunked message was found. */
  readonly incomplete: boolean;
}

/** Records the position of the latest message of each key, and which of these messages are still to be fetched. */
export class KeyIndex {
  readonly #slots = new KeySlots();
  /** For each slot, 1 if its message has a value that has not been delivered yet. */
  #wanted = new Uint8Array(1024);
  /** Where the chunked messages start, or "earliest" if their first chunk was not seen. */
  readonly #chunkStarts = new Map<number, MessageIdAdv | "earliest">();

  get size(): number {
    return this.#slots.size;
  }

  /** Records a message, unless a later message with the same key and partition is already known. */
  add(partition: number, key: string, message: Message): void {
    const slot = this.#slots.add(partition, key, message);
    if (slot === this.#wanted.length) {
      const wanted = new Uint8Array(slot * 2);
      wanted.set(this.#wanted);
      this.#wanted = wanted;
    }
    if (slot !== NONE) this.#note(slot, message);
  }

  /** Makes `message` the slot's message. */
  move(slot: number, message: Message): void {
    this.#slots.move(slot, message);
    this.#note(slot, message);
  }

  /** For each key that is on several partitions, leaves only its latest message to be fetched. */
  chooseWinners(partitions: readonly TopicPartition[]): void {
    const slots = this.#slots;
    if (slots.count === this.size) return;
    for (let first = 0; first < slots.count; first++) {
      if (slots.first(first) !== first) continue;
      let winner = first;
      for (let rival = slots.next(winner); rival !== NONE; rival = slots.next(rival)) {
        const wins = slots.beats(rival, winner, partitions);
        this.#wanted[wins ? winner : rival] = 0;
        if (wins) winner = rival;
      }
    }
  }

  /** The wanted slots of each partition. */
  wantedSlots(partitions: number): number[][] {
    const slots = Array.from({ length: partitions }, (): number[] => []);
    for (let slot = 0; slot < this.#slots.count; slot++)
      if (this.isWanted(slot)) slots[this.#slots.partition(slot)]?.push(slot);
    return slots;
  }

  /** The slot of the message's key, if that key is still wanted and `message` is the indexed message or a later one. */
  match(partition: number, { key, id }: Message): number | undefined {
    const slot = key === undefined ? NONE : this.#slots.find(partition, key);
    return this.isWanted(slot) && this.#slots.compare(id, slot) >= 0 ? slot : undefined;
  }

  isWanted(slot: number): boolean {
    return slot !== NONE && this.#wanted[slot] === 1;
  }

  settle(slot: number): void {
    this.#wanted[slot] = 0;
  }

  /** The entry at which a scan must start in order to read the messages of all these slots, with all their chunks. */
  startOf(slots: readonly number[]): MessageIdAdv | "earliest" {
    let start: MessageIdAdv | undefined;
    for (const slot of slots) {
      const position = this.#chunkStarts.get(slot) ?? this.#slots.id(slot);
      if (position === "earliest") return position;
      if (!start || compareEntries(position, start) < 0) start = position;
    }
    return start ? { ledgerId: start.ledgerId, entryId: start.entryId } : "earliest";
  }

  /** The keys that are still wanted on any of these partitions. */
  *wantedKeys(partitions: ReadonlySet<number>): Generator<WantedKey> {
    const slots = this.#slots;
    for (let first = 0; first < slots.count; first++) {
      if (slots.first(first) !== first) continue;
      let slot = first;
      while (slot !== NONE && !this.isWanted(slot)) slot = slots.next(slot);
      const partition = slots.partition(slot);
      if (!partitions.has(partition)) continue;
      const incomplete = this.#chunkStarts.get(slot) === "earliest";
      yield { key: slots.key(slot), partition, id: slots.id(slot), publishTime: slots.publishTime(slot), incomplete };
    }
  }

  #note(slot: number, message: Message): void {
    this.#wanted[slot] = isTombstone(message) ? 0 : 1;
    const chunkStart = isIncomplete(message) ? "earliest" : message.id.firstChunkMessageId;
    if (chunkStart) this.#chunkStarts.set(slot, chunkStart);
    else if (this.#chunkStarts.size > 0) this.#chunkStarts.delete(slot);
  }
}
