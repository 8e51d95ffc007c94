import type { PulsekitError } from "@pulsekit/contracts";
import { compareEntries, earliestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { clientError } from "../errors.ts";
import { idAt } from "../ids.ts";
import { type Probe, ProbeSubscription } from "../receiving/probe-subscription.ts";
import type { Acknowledger } from "./acks/acknowledger.ts";

/** How long the broker gets to send an entry that it says it has. */
const FETCH_WAIT_MS = 5000;

/**
 * Notices that an exclusive subscription has moved past messages while its consumer was disconnected. The broker does
 * not say whether a subscribe has recreated the subscription, so the evidence is the mark-delete position. On other
 * subscription types that position proves nothing, because other consumers move it too.
 *
 * A non-durable subscribe under the same name would work for every type, because the broker refuses it while the
 * durable subscription exists. But the broker removes a non-durable cursor later and by name, so it could remove the
 * new durable cursor as well.
 */
export class BacklogWatch {
  readonly #subscription: string;
  readonly #acks: Pick<Acknowledger, "hasOpenBetween" | "newestNamed">;
  /** The mark-delete position at the latest check. Absent until the first. */
  #checked: MessageIdAdv | undefined;
  /** The newest entry that has arrived, or that an earlier consumer may have acked. */
  #newest: MessageIdAdv = earliestMessageId;
  /** The first entry beyond `#newest` that has arrived since the latest check began. */
  #firstNew: MessageIdAdv | undefined;
  #round = 0;

  constructor(subscription: string, acks: Pick<Acknowledger, "hasOpenBetween" | "newestNamed">) {
    this.#subscription = subscription;
    this.#acks = acks;
  }

  /** The subscription has moved for a known reason: a seek, another consumer, or another cluster. */
  startOver(): void {
    this.#round++;
    this.#checked = undefined;
    this.#newest = earliestMessageId;
  }

  arrived(entry: MessageIdAdv): void {
    if (compareEntries(entry, this.#newest) <= 0) return;
    this.#newest = entry;
    this.#firstNew ??= entry;
  }

  /** Call it after each subscribe, before any entry arrives. Delivery need not wait for it. */
  async check(probe: Probe, consumerId: number): Promise<PulsekitError | undefined> {
    const { connection, topic } = probe;
    const round = ++this.#round;
    const known = later(this.#newest, this.#acks.newestNamed);
    this.#firstNew = undefined;
    const reply = await connection.request(
      { type: "lastPosition", consumerId },
      `give the last id of ${topic.fullName}`,
    );
    if (round !== this.#round || !reply.ackedUpTo) return undefined;
    const [last, mark, checked] = [idAt(reply.position, topic), idAt(reply.ackedUpTo, topic), this.#checked];
    this.#checked = mark;
    this.#newest = later(this.#newest, checked ? mark : later(mark, last));
    if (!checked) return undefined;
    const mayHaveUnseen = compareEntries(mark, known) > 0 && compareEntries(last, known) > 0;
    const isSkipped =
      this.#acks.hasOpenBetween(checked, mark) || (mayHaveUnseen && (await this.#hasUnseen(probe, known, mark)));
    if (!isSkipped) return undefined;
    return clientError(
      "BACKLOG_SKIPPED",
      `Subscription ${this.#subscription} of ${topic.fullName} has moved to ${mark.toString()}, past messages that this consumer has not acked. ` +
        "It expired or was deleted while the consumer was away, or else a message TTL, a backlog quota, an operator or another consumer moved it. " +
        "If the topic still retains those messages, seek back to get them",
    );
  }

  /**
   * Whether a real message lies between `known` and `mark`. The positions alone cannot tell, because the broker acks
   * transaction markers and aborted messages by itself.
   */
  async #hasUnseen(probe: Probe, known: MessageIdAdv, mark: MessageIdAdv): Promise<boolean> {
    const fetched = await ProbeSubscription.make(probe, "look for skipped messages on", async (subscription) => {
      subscription.fetchOne(await subscription.join({ ledgerId: known.ledgerId, entryId: known.entryId + 1n }));
      await subscription.awaitEntry(FETCH_WAIT_MS);
      return subscription.fetched;
    });
    if (!fetched) return false;
    const next = idAt(fetched.position, probe.topic);
    // This consumer may itself have received and acked it before the broker answered.
    const hasArrived = this.#firstNew !== undefined && compareEntries(this.#firstNew, next) <= 0;
    return !hasArrived && compareEntries(next, known) > 0 && compareEntries(next, mark) <= 0;
  }
}

function later(a: MessageIdAdv, b: MessageIdAdv): MessageIdAdv {
  return compareEntries(a, b) >= 0 ? a : b;
}
