// Fault: a key-shared subscription can move a key to another consumer in the middle of a chunked message, and tells
// neither of them. The new consumer gets nothing of that key until the old one gives up its chunks. Before Pulsar 4, a
// consumer that has joined also gets nothing new until all that was read before it joined is acked, so its own first
// chunks hold back its last ones (`holdsBackJoiners`).
// Versions: seen on Pulsar 4.2.4, and the second part on 3.0.0.
// To reproduce: store the first chunk of a message, let a second consumer join and take its key, and store the rest.
// It can go when the oldest supported release keeps all chunks of a message with one consumer.
const MAX_REMEMBERED = 10_000;
const REJOINS = 3;

/** An unfinished message to which no chunk has come for a while. */
export interface Stalled {
  readonly uuid: string;
  /** How many of its chunks are here. */
  readonly chunks: number;
  readonly hasEnd: boolean;
  /** How long to wait for the rest, over all the times that the chunks go back and return. */
  readonly limitMs: number;
}

interface Tried {
  readonly chunks: number;
  readonly hasEnd: boolean;
  readonly waitedMs: number;
  rejoins: number;
}

/**
 * Decides when a key-shared consumer gives the chunks of a stalled message back to the broker. The consumer cannot see
 * whether their key has moved, so it gives them back at doubling intervals. If they still come back after the whole
 * time limit, the key has not moved, and the consumer may give up on the message.
 */
export class StalledChunks {
  readonly #firstWaitMs: number;
  readonly #tried = new Map<string, Tried>();

  constructor(firstWaitMs: number) {
    this.#firstWaitMs = firstWaitMs;
  }

  /** How long to keep the chunks this time before giving them back. */
  patienceMs(stalled: Stalled): number {
    const waitedMs = this.#waitedMs(stalled);
    return Math.max(this.#firstWaitMs, Math.min(waitedMs, stalled.limitMs - waitedMs));
  }

  /** Records that the wait has ended. Returns true to give the chunks back, or false if the message has expired. */
  timeIsUp(stalled: Stalled): boolean {
    const { uuid, chunks, hasEnd, limitMs } = stalled;
    const waitedMs = this.#waitedMs(stalled);
    const next = {
      chunks,
      hasEnd,
      waitedMs: waitedMs + this.patienceMs(stalled),
      rejoins: this.#tried.get(uuid)?.rejoins ?? 0,
    };
    this.#tried.delete(uuid);
    if (waitedMs > 0 && waitedMs >= limitMs) return false;
    if (this.#tried.size >= MAX_REMEMBERED) this.#tried.clear();
    this.#tried.set(uuid, next);
    return true;
  }

  /**
   * Whether to subscribe anew for chunks that have returned and still wait. Returns true at most `REJOINS` times for a
   * message.
   */
  mayRejoin(uuid: string): boolean {
    const tried = this.#tried.get(uuid);
    if (!tried || tried.rejoins >= REJOINS) return false;
    tried.rejoins++;
    return true;
  }

  forget(uuid: string): void {
    this.#tried.delete(uuid);
  }

  /** A new chunk restarts the wait. So does a final chunk that arrives ahead of the chunks that were given back. */
  #waitedMs({ uuid, chunks, hasEnd }: Stalled): number {
    const tried = this.#tried.get(uuid);
    return tried && chunks <= tried.chunks && hasEnd === tried.hasEnd ? tried.waitedMs : 0;
  }
}
