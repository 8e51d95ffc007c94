import type { Position } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Topic } from "../topics/topic.ts";

/** The sends and acks of one open transaction. */
export class Transaction {
  readonly #sent = new Map<Topic, [first: number, ...rest: number[]]>();
  readonly #acks: ((commit: boolean) => void)[] = [];
  readonly #cumulativeAcks = new Map<Subscription, Position>();

  /** From its first entry on, the topic is unreadable until the transaction ends. */
  sent(topic: Topic, id: number): void {
    const ids = this.#sent.get(topic);
    if (ids) ids.push(id);
    else {
      this.#sent.set(topic, [id]);
      topic.log.raiseBarrier(id);
    }
  }

  ack(subscription: Subscription, position: Position): void {
    const { log } = subscription.backlog;
    const id = log.idOf(position);
    const entry = log.get(id) ?? log.get(id, true);
    if (!entry) throw conflict(position, "is not in the backlog");
    const release = subscription.backlog.claim(id, entry, position.ackSet ?? []);
    subscription.recount(id);
    this.#acks.push((commit) => {
      release();
      if (commit) subscription.ackEntry(id, position.ackSet);
      else subscription.restore(id);
    });
  }

  /** One transaction at a time may ack a subscription cumulatively. After an abort the client asks for redelivery. */
  ackCumulatively(subscription: Subscription, position: Position): void {
    const { backlog } = subscription;
    if (backlog.cumulativeClaimant && backlog.cumulativeClaimant !== this)
      throw conflict(position, "cannot be acked cumulatively while another transaction does so");
    if (backlog.log.idOf(position) < backlog.cursor.first) throw conflict(position, "is already acked");
    const earlier = this.#cumulativeAcks.get(subscription);
    if (earlier && position.entryId < earlier.entryId) throw conflict(position, "is already acked by this transaction");
    backlog.cumulativeClaimant = this;
    this.#cumulativeAcks.set(subscription, position);
  }

  end(commit: boolean): void {
    for (const [{ log, subscriptions }, ids] of this.#sent) {
      if (!commit) for (const id of ids) log.remove(id);
      log.liftBarrier(ids[0]);
      subscriptions.wake();
    }
    for (const finish of this.#acks) finish(commit);
    for (const [subscription, position] of this.#cumulativeAcks) {
      subscription.backlog.cumulativeClaimant = undefined;
      if (commit) subscription.ackCumulatively(position);
    }
  }
}

function conflict({ ledgerId, entryId }: Position, reason: string): Refusal {
  return new Refusal("TransactionConflict", `Message ${ledgerId}:${entryId} ${reason}`);
}
