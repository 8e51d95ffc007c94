import type { Message, TopicReaderOptions, WaitOptions } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";

/** The client methods that the backlog calls use. A `Client` from `@pulsekit/client` has them. */
export interface BacklogClient {
  createReader(options: TopicReaderOptions): Promise<{
    hasMessageAvailable(options?: WaitOptions): Promise<boolean>;
    receive(options?: WaitOptions): Promise<Message>;
    close(): Promise<void>;
  }>;
  subscribe(
    options: WaitOptions & {
      readonly topic: string;
      readonly subscription: string;
      readonly type: "exclusive" | "failover" | "shared" | "key-shared";
      readonly name: string;
      readonly receiverQueueSize: number;
      readonly createTopic: boolean;
      readonly ackUnreadable: boolean;
    },
  ): Promise<{ ackAndWait(id: MessageIdAdv, options?: WaitOptions): Promise<void>; close(): Promise<void> }>;
}

/** How stored messages are read. */
export interface ReadOptions extends WaitOptions {
  /**
   * A client connected to the same cluster, which reads every message unaltered. Without a client, messages are read
   * through the admin API. That API alters some keys and properties, and cannot return a compressed chunk or more than
   * a few KiB of properties.
   */
  readonly client?: BacklogClient | undefined;
  /** The private keys for an encrypted topic. This option needs `client`. */
  readonly decryption?: TopicReaderOptions["decryption"];
}

/** A message that was read without being delivered to the subscription. Its `redeliveryCount` is always 0. */
export interface StoredMessage extends Message {
  /**
   * True if the message's key or properties came in HTTP headers, where Pulsar turns line ends and characters above
   * U+00FF into spaces. This happens only without a `client`, and never to a member of a batch.
   */
  readonly mayBeAltered?: boolean;
}
