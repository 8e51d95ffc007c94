import { isPulsekitError, type MessagingClient, type WaitOptions } from "@pulsekit/contracts";
import { isReplyTopic } from "../envelope/topic.ts";

interface Layout {
  readonly namespace: string;
  readonly replyNamespace: string;
  readonly durable: boolean;
}

/** Maps the bus's topics to their full names in Pulsar. */
export class PulsarTopics {
  readonly #client: Pick<MessagingClient, "getPartitions">;
  readonly #layout: Layout;

  constructor(client: Pick<MessagingClient, "getPartitions">, layout: Layout) {
    this.#client = client;
    this.#layout = layout;
  }

  locate(topic: string, durable: boolean = this.#layout.durable): string {
    const { namespace, replyNamespace } = this.#layout;
    return `${durable ? "persistent" : "non-persistent"}://${isReplyTopic(topic) ? replyNamespace : namespace}/${topic}`;
  }

  /**
   * Returns advice if the topic also exists under the opposite `durable` setting. The binary protocol cannot tell
   * whether that topic has subscribers, so the advice only says that the service may be using it.
   */
  async findOtherMode(topic: string, { signal }: WaitOptions): Promise<string | undefined> {
    const { durable } = this.#layout;
    const other = this.locate(topic, !durable);
    try {
      await this.#client.getPartitions(other, { createTopic: false, signal });
    } catch (error) {
      if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return undefined;
      throw error;
    }
    return `This caller has durable: ${durable}, but ${other} exists, so the service may have durable: ${!durable}. Both need the same mode`;
  }
}
