import type { Message } from "@pulsekit/contracts";
import { batchMemberId } from "@pulsekit/messageid";
import type { KeySlots } from "@pulsekit/scan";
import { grown } from "./grown.ts";

const MIN_PAGE_BYTES = 64 * 1024;
/** Above 32 MiB, glibc gives a freed block back to the system. */
const MAX_PAGE_BYTES = 33 * 1024 * 1024;
/** Room for a value is rounded up to this, so that the key's next value is likely to fit in its place. */
const ALIGNMENT = 16;
const BYTES_PER_OBJECT = 100;

// Each slot has these fields, stored as consecutive numbers in one array.
const FIELDS = 8;
const [ARRIVAL, PAGE, OFFSET, ROOM, LENGTH, EVENT_TIME, WRITER, SEQUENCE_ID] = [0, 1, 2, 3, 4, 5, 6, 7];

type Writer = Pick<Message, "topic" | "producerName" | "schemaVersion" | "keyIsBase64"> & { partition: number };

/**
 * Holds the latest message of each key slot until it is staged. Most messages of a busy key are overwritten here, and
 * so are never decoded. Messages are copied, because a received message keeps its whole batch alive, and old objects
 * are costly to garbage-collect.
 */
export class HeldMessages {
  /** About how much memory the messages take, beside a fixed amount for each slot. */
  bytes = 0;
  readonly #slots: KeySlots;
  readonly #pages: Buffer<ArrayBuffer>[] = [];
  /** How many slots have their value on each page. */
  readonly #slotsOnPage: number[] = [];
  readonly #held: number[] = [];
  readonly #writers: Writer[] = [];
  readonly #writerNumbers = new Map<string, number>();
  readonly #properties = new Map<number, string>();
  readonly #errors = new Map<number, Message["error"]>();
  /** The writer of the last message, which the rest of its batch shares. */
  #last: (Writer & { number: number }) | undefined;
  #fields = new Float64Array(0);
  #longs = new BigInt64Array(0);
  #free = 0;
  #arrivals = 0;

  constructor(slots: KeySlots) {
    this.#slots = slots;
  }

  /** Stores a message, replacing the slot's earlier message. */
  put(slot: number, message: Message): void {
    const at = slot * FIELDS;
    if (at + FIELDS > this.#fields.length) {
      this.#fields = grown(this.#fields, at + FIELDS);
      this.#longs = new BigInt64Array(this.#fields.buffer);
    }
    const fields = this.#fields;
    const { data, error } = message;
    if (fields[at + ARRIVAL] === 0) this.#held.push(slot);
    if (data.length > (fields[at + ROOM] as number)) this.#allocate(at, data.length);
    if (data.length > 0) this.#pages[fields[at + PAGE] as number]?.set(data, fields[at + OFFSET]);
    fields[at + ARRIVAL] = ++this.#arrivals;
    fields[at + LENGTH] = data.length;
    fields[at + EVENT_TIME] = message.eventTime ?? Number.NaN;
    fields[at + WRITER] = this.#writerOf(message);
    this.#longs[at + SEQUENCE_ID] = message.sequenceId;
    this.#putProperties(slot, message.properties);
    if (error) this.#errors.set(slot, error);
    else if (this.#errors.size > 0) this.#errors.delete(slot);
    if (error) this.bytes += 10 * BYTES_PER_OBJECT;
  }

  has(slot: number): boolean {
    return (this.#fields[slot * FIELDS + ARRIVAL] ?? 0) > 0;
  }

  /**
   * Yields the slots that have had a message, partition by partition and in the order of arrival. A slot's value is
   * released when the next slot is requested, so that the values are not in memory both here and in DuckDB.
   */
  *drain(): Generator<number> {
    const [slots, fields] = [this.#slots, this.#fields];
    const arrival = (slot: number): number => fields[slot * FIELDS + ARRIVAL] as number;
    for (const slot of this.#held.sort((a, b) => slots.partition(a) - slots.partition(b) || arrival(a) - arrival(b))) {
      yield slot;
      const number = this.#leavePage(slot * FIELDS);
      const page = this.#slotsOnPage[number] === 0 ? this.#pages[number]?.buffer : undefined;
      // The garbage collector would take a long time to free an old page. Transferring the memory to a new object gets
      // it freed sooner.
      if (page) structuredClone(page, { transfer: [page] });
    }
  }

  /** As much of the slot's message as a row needs. */
  get(slot: number): Message {
    const [at, fields] = [slot * FIELDS, this.#fields];
    const { topic, partition, producerName, schemaVersion, keyIsBase64 } = this.#writers[
      fields[at + WRITER] as number
    ] as Writer;
    const { ledgerId, entryId, batchIndex = -1 } = this.#slots.id(slot);
    const [offset, eventTime] = [fields[at + OFFSET] as number, fields[at + EVENT_TIME] as number];
    const data = Buffer.allocUnsafe(fields[at + LENGTH] as number);
    if (data.length > 0) this.#pages[fields[at + PAGE] as number]?.copy(data, 0, offset, offset + data.length);
    const properties = this.#properties.get(slot);
    return {
      id: batchMemberId({ ledgerId, entryId, partition, topic }, batchIndex, 0),
      topic,
      key: this.#slots.key(slot),
      keyIsBase64,
      data,
      value: data,
      error: this.#errors.get(slot),
      properties: properties === undefined ? {} : JSON.parse(properties),
      publishTime: this.#slots.publishTime(slot),
      eventTime: Number.isNaN(eventTime) ? undefined : eventTime,
      schemaVersion,
      producerName,
      sequenceId: this.#longs[at + SEQUENCE_ID] as bigint,
      orderingKey: undefined,
      replicatedFrom: undefined,
      redeliveryCount: 0,
    };
  }

  #allocate(at: number, length: number): void {
    const room = Math.ceil(length / ALIGNMENT) * ALIGNMENT;
    if (room > this.#free) {
      this.#free = Math.max(MIN_PAGE_BYTES, Math.min(2 * this.bytes, MAX_PAGE_BYTES), room);
      this.#pages.push(Buffer.allocUnsafeSlow(this.#free));
      this.#slotsOnPage.push(0);
    }
    this.#leavePage(at);
    this.#slotsOnPage.push((this.#slotsOnPage.pop() as number) + 1);
    // The part of a page that is never written takes no memory.
    this.bytes += room;
    this.#fields[at + PAGE] = this.#pages.length - 1;
    this.#fields[at + OFFSET] = (this.#pages.at(-1) as Buffer).length - this.#free;
    this.#fields[at + ROOM] = room;
    this.#free -= room;
  }

  /** Takes the slot off its page's count, and returns the number of that page, or -1 if the slot had none. */
  #leavePage(at: number): number {
    if (this.#fields[at + ROOM] === 0) return -1;
    const number = this.#fields[at + PAGE] as number;
    this.#slotsOnPage[number] = (this.#slotsOnPage[number] as number) - 1;
    return number;
  }

  #putProperties(slot: number, properties: Message["properties"]): void {
    const text = isEmpty(properties) ? undefined : JSON.stringify(properties);
    if (text === undefined && this.#properties.size === 0) return;
    const before = this.#properties.get(slot);
    if (before !== undefined) this.bytes -= BYTES_PER_OBJECT + before.length;
    if (text !== undefined) this.bytes += BYTES_PER_OBJECT + text.length;
    if (text === undefined) this.#properties.delete(slot);
    else this.#properties.set(slot, text);
  }

  #writerOf({ id: { partition }, topic, producerName, schemaVersion, keyIsBase64 }: Message): number {
    const last = this.#last;
    const isSame = last?.producerName === producerName && last.schemaVersion === schemaVersion;
    if (isSame && last.topic === topic && last.partition === partition && last.keyIsBase64 === keyIsBase64)
      return last.number;
    const name = `${topic} ${partition} ${schemaVersion?.join()} ${keyIsBase64} ${producerName}`;
    let number = this.#writerNumbers.get(name);
    if (number === undefined) {
      number = this.#writers.length;
      const copy = schemaVersion && Buffer.from(schemaVersion);
      this.#writers.push({ topic, partition, producerName, schemaVersion: copy, keyIsBase64 });
      this.#writerNumbers.set(name, number);
      this.bytes += 3 * BYTES_PER_OBJECT + 2 * name.length;
    }
    this.#last = { topic, partition, producerName, schemaVersion, keyIsBase64, number };
    return number;
  }
}

function isEmpty(object: object): boolean {
  for (const _ in object) return false;
  return true;
}
