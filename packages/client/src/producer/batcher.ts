import { Alarm, type Clock } from "@pulsekit/support";
import type { BatchSettings } from "./options.ts";
import type { PendingMessage } from "./pending-message.ts";

/** Room for a batch's own metadata, which repeats the keys of its first member. */
const ENTRY_FIELD_BYTES = 128;

/** The longest that a batch waits for earlier entries to be confirmed. */
const MAX_HOLD_MS = 10;

interface OpenBatch {
  readonly key: string | number;
  readonly messages: PendingMessage[];
  payloadBytes: number;
  /** An upper bound on the whole entry. */
  entryBytes: number;
}

/** Groups one partition's messages into the lists that each become an entry, keeping their order. */
export class Batcher {
  /** The most bytes that an entry may take. */
  entryLimit: number = Number.POSITIVE_INFINITY;
  readonly #settings: BatchSettings | undefined;
  readonly #close: (messages: PendingMessage[]) => void;
  readonly #alarm: Alarm;
  /** The open batches, one for each key or bucket. A partition of a classic topic has only bucket 0. */
  readonly #open = new Map<string | number, OpenBatch>();
  readonly #isBusy: (() => boolean) | undefined;
  #latest: OpenBatch | undefined;
  #isHeld = false;

  /**
   * While `isBusy` returns true, a batch that is due at the end of the event loop turn stays open a little longer.
   * Without this, if an application sends a message for each receipt, every round divides its batches among the
   * segments again, until each batch has one message.
   */
  constructor(
    settings: BatchSettings | undefined,
    clock: Clock,
    close: (messages: PendingMessage[]) => void,
    isBusy?: () => boolean,
  ) {
    this.#settings = settings;
    this.#close = close;
    this.#isBusy = settings?.maxDelayMs === 0 ? isBusy : undefined;
    this.#alarm = new Alarm(clock, () => {
      this.#isHeld = !this.#isHeld && (this.#isBusy?.() ?? false);
      if (this.#isHeld) this.#alarm.set(MAX_HOLD_MS);
      else this.flush();
    });
  }

  /**
   * Call it after each receipt. Held batches close at the end of the turn, with the sends that the receipt leads to.
   */
  resume(): void {
    if (!this.#isHeld || this.#isBusy?.()) return;
    this.#alarm.clear();
    this.#alarm.set(0);
  }

  /** With `alone`, the message gets an entry of its own. */
  add(message: PendingMessage, alone: boolean): void {
    const settings = this.#settings;
    const size = message.payloadSize + message.overhead;
    if (!settings || alone || !canShareEntry(message)) {
      this.flush();
      this.#close([message]);
      return;
    }
    const key = settings.byKey ? dispatchKey(message) : (message.placement?.bucket ?? 0);
    let batch = key === this.#latest?.key ? this.#latest : this.#open.get(key);
    if (this.#latest && this.#mustFlushBefore(message, batch, this.#latest)) {
      this.flush();
      batch = undefined;
    }
    if (
      batch &&
      (batch.payloadBytes + message.payloadSize > settings.maxBytes || batch.entryBytes + size > this.entryLimit)
    ) {
      this.#closeBatch(batch);
      batch = undefined;
    }
    if (!batch) {
      batch = { key, messages: [], payloadBytes: 0, entryBytes: ENTRY_FIELD_BYTES + message.overhead };
      this.#open.set(key, batch);
      this.#alarm.set(settings.maxDelayMs);
    }
    this.#latest = batch;
    batch.payloadBytes += message.payloadSize;
    batch.entryBytes += size;
    if (batch.messages.push(message) >= settings.maxMessages || batch.payloadBytes >= settings.maxBytes)
      this.#closeBatch(batch);
  }

  flush(): void {
    if (this.#open.size === 0) return;
    for (const batch of this.#open.values()) this.#closeBatch(batch);
  }

  #mustFlushBefore(message: PendingMessage, batch: OpenBatch | undefined, latest: OpenBatch): boolean {
    const previous = latest.messages[0] as PendingMessage;
    if (previous.txnId !== message.txnId || (previous.sequenceId === undefined) !== (message.sequenceId === undefined))
      return true;
    // One batch must not overtake another in two cases: when the user chose the sequence ids, which must reach the
    // broker in order, and when ordering keys have spread the messages of one key over several buckets.
    return (
      batch !== latest && (message.sequenceId !== undefined || hasBucketApart(message) || hasBucketApart(previous))
    );
  }

  #closeBatch(batch: OpenBatch): void {
    this.#open.delete(batch.key);
    if (this.#open.size === 0) {
      this.#alarm.clear();
      this.#isHeld = false;
    }
    if (this.#latest === batch) this.#latest = this.#open.values().next().value;
    this.#close(batch.messages);
  }
}

function hasBucketApart({ placement, key, orderingKey }: PendingMessage): boolean {
  return placement !== undefined && key !== undefined && orderingKey !== undefined;
}

/** A message with one of these fields cannot be batched, because only an entry's own metadata can hold them. */
function canShareEntry({ deliverAt, replicateTo, protection }: PendingMessage): boolean {
  return deliverAt === undefined && replicateTo === undefined && protection === undefined;
}

/** The key by which a key-shared subscription dispatches. The prefix keeps ordering, binary and text keys apart. */
export function dispatchKey({ orderingKey, key, keyIsBase64 }: PendingMessage): string {
  if (orderingKey) return `o${Buffer.from(orderingKey).toString("latin1")}`;
  return key === undefined ? "" : `${keyIsBase64 ? "b" : "k"}${key}`;
}
