import type { Message } from "@pulsekit/contracts";
import { replyTopic, splitReplyTopic } from "../../envelope/topic.ts";
import { type Place, readArrived, readProgress, writeProgress } from "./flow.ts";
import type { PacedPublisher } from "./paced-publisher.ts";
import type { ReplyOrder } from "./reply-order.ts";

/**
 * Pairs each subscription of a connection with the publisher that sends in the other direction. Replies can then carry
 * the reports on requests, and requests the reports on replies, so steady traffic needs no separate report messages.
 * flow.ts explains reports.
 */
export class CarriedReports {
  readonly #publishers = new Map<string, PacedPublisher>();
  /** By namespace, the reply topics that this connection alone reads. */
  readonly #inboxes = new Map<string, { readonly instanceId: string; readonly order: ReplyOrder }>();

  /** Returns a function that removes the publisher. */
  addPublisher(topic: string, publisher: PacedPublisher): () => void {
    this.#publishers.set(topic, publisher);
    return () => {
      if (this.#publishers.get(topic) === publisher) this.#publishers.delete(topic);
    };
  }

  /**
   * The progress property for the request with this number, or `undefined` unless this connection alone reads the
   * namespace's replies.
   */
  progress(namespace: string, number: number): string | undefined {
    const inbox = this.#inboxes.get(namespace);
    return (
      inbox && writeProgress({ instanceId: inbox.instanceId, number, repliesArrived: inbox.order.recentlyArrived() })
    );
  }

  /** Returns a function to call with the `Place` of each reply on this topic. */
  followReplies(topic: string, order: ReplyOrder): (place: Place) => void {
    const { namespace, instanceId } = splitReplyTopic(topic);
    this.#inboxes.set(namespace, { instanceId, order });
    return ({ requestsArrived }) => this.#publishers.get(namespace)?.onCarriedReport(requestsArrived);
  }

  /** Returns a function to call with each message on this namespace, before the message's handler can reply. */
  followRequests(namespace: string): (message: Message<Buffer>) => void {
    let caller: string | undefined;
    let replies: PacedPublisher | undefined;
    return (message) => {
      const progress = readProgress(message);
      if (progress !== undefined) {
        caller = message.producerName;
        replies = this.#publishers.get(replyTopic(namespace, progress.instanceId));
        if (replies === undefined) return;
        replies.requestsArrived = progress.number + 1;
        replies.onCarriedReport(readArrived(progress, replies.name));
      } else if (replies !== undefined && message.producerName === caller && message.data.length > 0) {
        // The later requests of a batch carry no number, so they are counted. The count is too low if other instances
        // received requests in between, but it is never too high.
        replies.requestsArrived++;
      }
    };
  }
}
