import { type Place, writeArrived } from "./flow.ts";

/** Beyond this many senders, the one that was seen first is forgotten. */
const MAX_SENDERS = 10_000;
/** The most senders that one request reports to. Any other sender has to ask for its report. */
const MAX_RECENT = 16;

interface Sender {
  readonly publisherName: string;
  next: number;
}

/** Admits each sender's replies once and in order, even though a sender resends its replies after a loss. */
export class ReplyOrder {
  readonly #waitsForLost: boolean;
  readonly #senders = new Map<string, Sender>();
  readonly #recent: Sender[] = [];

  /**
   * Only a topic's sole reader can wait for a lost reply. With several readers, another one may have reported the reply
   * as arrived, and then it is never resent.
   */
  constructor(waitsForLost: boolean) {
    this.#waitsForLost = waitsForLost;
  }

  /** Whether to deliver the reply that has this `Place`. */
  admit(sender: string, { number, kept, publisherName, isCopy }: Place): boolean {
    // A reader that has had nothing from this sender may have joined the group after the reply was first sent.
    if (isCopy && !this.#waitsForLost && !this.#senders.has(sender)) return false;
    const known = this.#senders.get(sender) ?? this.#meet(sender, publisherName);
    if (!this.#recent.includes(known) && this.#recent.push(known) > MAX_RECENT) this.#recent.shift();
    known.next = Math.max(known.next, this.#waitsForLost ? number - kept : number);
    if (number !== known.next) return false;
    known.next++;
    return true;
  }

  /** The number of the first reply that has not arrived, when the sender has sent `sent`. */
  arrived(sender: string, sent: number): number {
    return this.#waitsForLost ? (this.#senders.get(sender)?.next ?? 0) : sent;
  }

  /**
   * The report that a request carries. Any instance may receive the request, so the report covers every sender that has
   * replied recently.
   */
  recentlyArrived(): string {
    let text = "";
    for (const { publisherName, next } of this.#recent) text += writeArrived(publisherName, next);
    return text;
  }

  #meet(sender: string, publisherName: string): Sender {
    if (this.#senders.size === MAX_SENDERS) this.#senders.delete(this.#senders.keys().next().value as string);
    const known = { publisherName, next: 0 };
    this.#senders.set(sender, known);
    return known;
  }
}
