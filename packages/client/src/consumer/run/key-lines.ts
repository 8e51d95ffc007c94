import { Deque } from "@pulsekit/support";
import { type Claim, type Inbox, isWithdrawn } from "../../receiving/inbox.ts";
import { InboundMessage } from "../../receiving/received-message.ts";
import type { ConsumerSettings } from "../options.ts";
import type { HeldMessage, HeldMessages } from "./held-messages.ts";
import type { RunSettings } from "./options.ts";

/** How many extra receiver queues of messages a key-shared consumer may fetch while they wait for busy keys. */
const KEY_SHARED_QUEUES = 9;
const NO_KEY = "";

/** A batch that is being gathered. */
export interface OpenBatch {
  readonly keys: ReadonlySet<string>;
  readonly lastKey: string | undefined;
  /** Whether it has room for a payload of this size. After one refusal it has no more room for any. */
  admits(bytes: number): boolean;
}

type KeyOf = (message: InboundMessage) => string | undefined;

/**
 * How many messages a consumer may fetch past those that wait for a busy key, in search of one that it can start. The
 * subscription's other consumers cannot get the messages that it holds. That matters at once on a shared subscription,
 * and on a key-shared subscription when another consumer joins.
 */
export function readPastBusyKeys({ type, receiverQueueSize }: ConsumerSettings): number | undefined {
  if (receiverQueueSize === 0) return undefined;
  if (type === "shared") return 0;
  return type === "key-shared" ? KEY_SHARED_QUEUES * receiverQueueSize : Number.POSITIVE_INFINITY;
}

/** The key by which the broker divides a key-shared subscription, and by which a run keeps the order. */
export function orderKeyOf(message: InboundMessage): string | undefined {
  return message.orderingKey?.toString("latin1") ?? message.key;
}

/**
 * Chooses the key by which a run orders messages. With a concurrency of 1, messages without a key stay in order too,
 * and one key can overtake another only during a retry.
 */
function keyRule({ concurrency, retries, batch }: RunSettings): KeyOf {
  if (concurrency > 1) return orderKeyOf;
  if (retries) return (message) => orderKeyOf(message) ?? NO_KEY;
  return batch ? () => NO_KEY : () => undefined;
}

/**
 * Hands out an inbox's messages so that only one job has each key at a time. A message that waits for its key still
 * counts against the receiver queue's bytes, which limits how many can wait.
 */
export class KeyLines {
  readonly #inbox: Inbox;
  readonly #held: HeldMessages;
  readonly #keyOf: KeyOf;
  readonly #hasRetries: boolean;
  /** For each key that is busy or in `#freed`, the messages that wait in line for it. */
  readonly #lines = new Map<string, Deque<Claim> | undefined>();
  /** The keys that have been released while messages were waiting. */
  readonly #freed = new Deque<string>();
  readonly #generations = new WeakMap<Claim["source"], number>();

  constructor(inbox: Inbox, held: HeldMessages, settings: RunSettings) {
    this.#inbox = inbox;
    this.#held = held;
    this.#keyOf = keyRule(settings);
    this.#hasRetries = settings.retries !== undefined;
  }

  /** When the oldest of the waiting messages became deliverable, or infinity. */
  get oldestTime(): number {
    let oldest = Infinity;
    for (const line of this.#lines.values()) {
      const first = line?.at(0);
      if (first && !isWithdrawn(first)) oldest = Math.min(oldest, InboundMessage.deliverableAt(first.message));
    }
    return oldest;
  }

  /** The next message whose key is free, or belongs to `batch`. That key is then busy until `release`. */
  take(batch?: OpenBatch): HeldMessage | undefined {
    // A batch takes a key's whole line before anything else, so no message from the inbox can pass one that waits.
    const behind = batch?.lastKey === undefined ? undefined : this.#takeFromLine(batch.lastKey, batch);
    return behind ?? this.#takeFreed(batch) ?? this.#takeNew(batch);
  }

  release(key: string): void {
    if (this.#lines.get(key)?.length) this.#freed.push(key);
    else this.#lines.delete(key);
  }

  /** Returns messages to the front of the inbox, and behind them those that wait for these keys. */
  giveBack(messages: readonly HeldMessage[], keys: Iterable<string>): void {
    const claims = messages.flatMap((held) => this.#held.giveBack(held));
    for (const key of keys) {
      for (const claim of this.#lines.get(key)?.remove() ?? []) claims.push(endWait(claim));
      this.#lines.delete(key);
    }
    this.#inbox.putBack(claims);
  }

  /** Returns to the inbox the messages that wait for keys which no job holds. */
  giveBackFreed(): void {
    this.giveBack([], this.#freed.remove());
  }

  #takeFromLine(key: string, batch: OpenBatch | undefined): HeldMessage | undefined {
    const line = this.#lines.get(key);
    for (let claim = line?.at(0); claim; claim = line?.at(0)) {
      if (batch && !batch.admits(claim.message.data.length)) return undefined;
      line?.shift();
      const held = this.#held.take(endWait(claim), key, this.#hasRetries);
      if (held) return held;
    }
    return undefined;
  }

  #takeFreed(batch: OpenBatch | undefined): HeldMessage | undefined {
    for (let key = this.#freed.at(0); key !== undefined; key = this.#freed.at(0)) {
      const held = this.#takeFromLine(key, batch);
      if (!held && this.#lines.get(key)?.length) return undefined;
      this.#freed.shift();
      if (held) return held;
      this.#lines.delete(key);
    }
    return undefined;
  }

  #takeNew(batch: OpenBatch | undefined): HeldMessage | undefined {
    for (;;) {
      const claim = !batch || batch.admits(this.#inbox.peekBytes() ?? 0) ? this.#inbox.claim() : undefined;
      if (!claim) return undefined;
      const key = this.#keyOf(claim.message);
      if (key !== undefined && this.#lines.has(key) && !batch?.keys.has(key)) {
        this.#wait(key, claim);
        continue;
      }
      claim.source.foundFreeKey();
      const held = this.#held.take(claim, key, this.#hasRetries);
      if (!held) continue;
      if (key !== undefined) this.#lines.set(key, undefined);
      return held;
    }
  }

  #wait(key: string, claim: Claim): void {
    this.#dropWithdrawn(claim);
    const line = this.#lines.get(key) ?? new Deque();
    line.push(claim);
    this.#lines.set(key, line);
    claim.source.startedWaiting();
  }

  /** Each redelivery withdraws the waiting messages and brings them anew, so the old ones must not pile up. */
  #dropWithdrawn({ source, generation }: Claim): void {
    if (this.#generations.get(source) === generation) return;
    this.#generations.set(source, generation);
    for (const line of this.#lines.values()) line?.remove(isWithdrawn);
  }
}

function endWait(claim: Claim): Claim {
  if (!isWithdrawn(claim)) claim.source.stoppedWaiting();
  return claim;
}
