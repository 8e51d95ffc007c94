import type { Position } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { TransactionStep } from "../storage/records.ts";
import type { StoredEntry } from "../storage/stored-entry.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Topic } from "../topics/topic.ts";

/** What saved steps refer to: topics by their ledgers, and subscriptions by their numbers. */
export interface Participants {
  readonly topics: ReadonlyMap<number, Topic>;
  readonly subscriptions: ReadonlyMap<number, Subscription>;
}

/** The sends and acks of one open transaction. */
export class Transaction {
  readonly #onStep: (step: TransactionStep) => void;
  // The maps are made on first use, as an empty one takes 200 bytes and 100,000 transactions may be open.
  #sent: Map<Topic, [first: number, ...rest: number[]]> | undefined;
  readonly #acks: ((commit: boolean) => void)[] = [];
  #cumulativeAcks: Map<Subscription, Position> | undefined;

  constructor(onStep: (step: TransactionStep) => void) {
    this.#onStep = onStep;
  }

  /** Records a send. Consumers cannot read past the transaction's first entry in a topic until the transaction ends. */
  sent(topic: Topic, id: number): void {
    this.#holdSend(topic, id);
    this.#onStep({ action: "send", ledgerId: topic.log.ledgerId, entryId: id });
  }

  ack(subscription: Subscription, position: Position): void {
    const { backlog } = subscription;
    const entry = entryAt(subscription, position);
    if (!entry) throw conflict(position, "is not in the backlog");
    if (!backlog.canClaim(backlog.log.idOf(position), entry, position.ackSet ?? []))
      throw conflict(position, "is already acked, or an open transaction has acked it");
    this.#holdAck(subscription, position, entry);
    this.#noteAck("ack", subscription, position);
  }

  /** One transaction at a time may ack a subscription cumulatively. After an abort the client asks for redelivery. */
  ackCumulatively(subscription: Subscription, position: Position): void {
    const { backlog } = subscription;
    if (backlog.cumulativeClaimant && backlog.cumulativeClaimant !== this)
      throw conflict(position, "cannot be acked cumulatively while another transaction does so");
    if (backlog.log.idOf(position) < backlog.cursor.first) throw conflict(position, "is already acked");
    const earlier = this.#cumulativeAcks?.get(subscription);
    if (earlier && position.entryId < earlier.entryId) throw conflict(position, "is already acked by this transaction");
    this.#holdCumulativeAck(subscription, position);
    this.#noteAck("cumulativeAck", subscription, position);
  }

  /**
   * Replays a saved step, unless its topic or subscription was deleted. The step was checked when it was first taken.
   */
  restore(step: TransactionStep, { topics, subscriptions }: Participants): void {
    const { ledgerId, entryId } = step;
    if (step.action === "send") {
      const topic = topics.get(ledgerId);
      if (topic) this.#holdSend(topic, entryId);
      return;
    }
    const subscription = subscriptions.get(step.subscription);
    if (!subscription) return;
    const position = { ledgerId, entryId, ackSet: step.ackSet?.map(BigInt) };
    const entry = entryAt(subscription, position);
    if (step.action === "cumulativeAck") this.#holdCumulativeAck(subscription, position);
    else if (entry) this.#holdAck(subscription, position, entry);
  }

  end(commit: boolean): void {
    for (const [{ log, subscriptions, transactions }, ids] of this.#sent ?? []) {
      if (!commit) for (const id of ids) log.remove(id);
      log.liftBarrier(ids[0]);
      transactions.open--;
      transactions[commit ? "committed" : "aborted"]++;
      subscriptions.wake();
    }
    for (const finish of this.#acks) finish(commit);
    for (const [subscription, position] of this.#cumulativeAcks ?? []) {
      subscription.backlog.cumulativeClaimant = undefined;
      if (commit) subscription.ackCumulatively(position);
    }
  }

  #holdSend(topic: Topic, id: number): void {
    this.#sent ??= new Map();
    const ids = this.#sent.get(topic);
    if (ids) ids.push(id);
    else {
      this.#sent.set(topic, [id]);
      topic.log.raiseBarrier(id);
      topic.transactions.open++;
    }
  }

  #holdAck(subscription: Subscription, position: Position, entry: StoredEntry): void {
    const id = subscription.backlog.log.idOf(position);
    const release = subscription.backlog.claim(id, entry, position.ackSet ?? []);
    subscription.recount(id);
    this.#acks.push((commit) => {
      release();
      if (commit) subscription.ackEntry(id, position.ackSet);
      else subscription.restore(id);
    });
  }

  #holdCumulativeAck(subscription: Subscription, position: Position): void {
    subscription.backlog.cumulativeClaimant = this;
    this.#cumulativeAcks ??= new Map();
    this.#cumulativeAcks.set(subscription, position);
  }

  #noteAck(action: "ack" | "cumulativeAck", { records }: Subscription, { ledgerId, entryId, ackSet }: Position): void {
    if (!records) return;
    const position = { ledgerId: Number(ledgerId), entryId: Number(entryId), ackSet: ackSet?.map(String) };
    this.#onStep({ action, subscription: records.number, ...position });
  }
}

function entryAt({ backlog: { log } }: Subscription, position: Position): StoredEntry | undefined {
  const id = log.idOf(position);
  return log.get(id) ?? log.get(id, true);
}

function conflict({ ledgerId, entryId }: Position, reason: string): Refusal {
  return new Refusal("TransactionConflict", `Message ${ledgerId}:${entryId} ${reason}`);
}
