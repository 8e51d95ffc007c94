import type { Logger, Message, MessagingClient, WaitOptions } from "@pulsekit/contracts";
import { noop, systemClock } from "@pulsekit/support";
import { isReplyTopic } from "../../envelope/topic.ts";
import { PulsarLinks } from "../pulsar-links.ts";
import type { PulsarTopics } from "../pulsar-topics.ts";
import type {
  Delivery,
  RequestLimits,
  TransportConnection,
  TransportPublisher,
  TransportSubscribeOptions,
  TransportSubscription,
} from "../transport.ts";
import { CarriedReports } from "./carried-reports.ts";
import { DeliveryQueue } from "./delivery-queue.ts";
import { readPlace, readQuestion } from "./flow.ts";
import { Intake } from "./intake.ts";
import { PacedPublisher } from "./paced-publisher.ts";
import { ReplyOrder } from "./reply-order.ts";
import { Reports } from "./reports.ts";

/** A quarter of the bytes that a service can queue. */
const MAX_BYTES_IN_FLIGHT = 16 * 1024 * 1024;

export interface NonPersistentLimits {
  readonly maxRequestsInFlight: number;
  readonly maxQueuedRequests: number;
}

/** The bus on non-persistent topics. The broker holds nothing, so senders pace themselves and subscribers queue. */
export class NonPersistentConnection implements TransportConnection {
  readonly requestLimits: RequestLimits;
  readonly #client: MessagingClient;
  readonly #topics: PulsarTopics;
  readonly #maxQueued: number;
  readonly #links: PulsarLinks;
  readonly #reports: Reports;
  readonly #carried = new CarriedReports();
  #publishers = 0;

  constructor(client: MessagingClient, topics: PulsarTopics, limits: NonPersistentLimits, logger: Logger) {
    this.requestLimits = { count: limits.maxRequestsInFlight, bytes: MAX_BYTES_IN_FLIGHT };
    this.#client = client;
    this.#topics = topics;
    this.#maxQueued = limits.maxQueuedRequests;
    this.#links = new PulsarLinks(logger);
    this.#reports = new Reports(client, (topic) => topics.locate(topic), logger);
  }

  get healthy(): boolean {
    return this.#links.healthy;
  }

  async openPublisher(topic: string, { signal }: WaitOptions): Promise<TransportPublisher> {
    const replies = isReplyTopic(topic);
    const producer = await this.#client.createProducer({
      topic: this.#topics.locate(topic),
      batching: { byKey: !replies },
      // Replies are numbered, so their reader can drop a duplicate. A resent request could run twice.
      resend: replies,
      signal,
    });
    const id = this.#publishers++;
    const reportAddress = (): string | undefined => this.#reports.address();
    const progress = (number: number): string | undefined => this.#carried.progress(topic, number);
    const paced = new PacedPublisher({ id, topic, replies, producer, clock: systemClock, reportAddress, progress });
    const forget = this.#carried.addPublisher(topic, paced);
    this.#reports.listen(id, (report) => paced.onReport(report));
    this.#links.producers.add(producer);
    return {
      publish: (envelope) => paced.publish(envelope),
      close: () => {
        this.#links.producers.delete(producer);
        forget();
        return paced.close().finally(() => this.#reports.unlisten(id));
      },
    };
  }

  async subscribe(
    { topic, kind, name, prefetch, tap = false, onRefusal = noop, signal }: TransportSubscribeOptions,
    onDelivery: (delivery: Delivery) => void,
  ): Promise<TransportSubscription> {
    const queue = new DeliveryQueue({ prefetch, maxQueued: this.#maxQueued, onDelivery, onRefusal });
    const order = isReplyTopic(topic) ? new ReplyOrder(kind === "replies") : undefined;
    // A tap sends no reports. They would let the sender go faster than the real subscribers can receive.
    const onRequest = order || tap ? noop : this.#carried.followRequests(topic);
    const onReply = order && kind === "replies" ? this.#carried.followReplies(topic, order) : noop;
    const onMessage = (message: Message<Buffer>): void => {
      const place = order && readPlace(message);
      const isDue = !place || order.admit(message.producerName, place);
      if (place) onReply(place);
      else onRequest(message);
      const question = tap ? undefined : readQuestion(message);
      if (question)
        this.#reports.answer(question, () => order?.arrived(message.producerName, question.sent) ?? question.sent);
      if (isDue && message.data.length > 0) queue.push(message.data);
    };
    const intake = await Intake.open(this.#client, {
      topic: this.#topics.locate(topic),
      group: kind === "shared" ? name : undefined,
      signal,
      onMessage,
      onFailure: (error) => this.#links.failed(topic, error),
    });
    this.#links.subscriptions.add(intake);
    const finish = (): Promise<void> => intake.leave().then(() => queue.empty());
    return {
      stop: noop,
      // Nobody waits for what is still on its way to a tap, or to a requester that is closing.
      ...(tap || order ? {} : { finish }),
      close: () => {
        this.#links.subscriptions.delete(intake);
        queue.refuseQueued();
        return intake.close();
      },
    };
  }

  explainSilence(topic: string, options: WaitOptions): Promise<string | undefined> {
    return this.#topics.findOtherMode(topic, options);
  }

  close(): Promise<void> {
    return this.#reports.close();
  }
}
