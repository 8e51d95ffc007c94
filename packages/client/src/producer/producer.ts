import type { CopyOptions, Message, OutgoingMessage, TopicProducer, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { ConnectionEvents, EventSource } from "../events.ts";
import type { InTransaction } from "../transaction/transaction.ts";

/** The options of `send`. */
export interface SendOptions extends WaitOptions, InTransaction {}

/** A snapshot of a producer. Counts are since it was made. */
export interface ProducerStats {
  /** Whether every partition has its broker. */
  readonly connected: boolean;
  readonly partitions: number;
  readonly sentMessages: number;
  /** Payloads, before compression. */
  readonly sentBytes: number;
  readonly failedMessages: number;
  readonly pendingMessages: number;
  /** This producer's share of the client's memory limit. */
  readonly pendingBytes: number;
}

/** Sends messages to a topic. */
export interface Producer<T = Uint8Array | string> extends TopicProducer<T>, EventSource<ConnectionEvents> {
  /** The full name. */
  readonly topic: string;
  readonly name: string;
  /** The highest sequence id used so far. At first it is the broker's last for this name, or -1 without deduplication. */
  readonly lastSequenceId: bigint;
  /**
   * Resolves once the broker has stored the message. Messages keep the order of the calls within a partition.
   * An abort withdraws a message that still waits for room; after that it only ends the wait.
   */
  send(message: OutgoingMessage<T>, options?: SendOptions): Promise<MessageId>;
  /**
   * Stores a copy of a message as it was received: its bytes, key, ordering key, event time and properties. What was
   * encrypted stays so, for the same recipients, and that needs no key. A chunked message that was not decrypted is
   * given as the list of its chunks, in order. The schema's `encode` and the interceptors are not called.
   */
  sendCopy(original: Message<unknown> | readonly Message<unknown>[], options?: CopyOptions): Promise<MessageId>;
  /** Sends open batches now, and resolves once every earlier send has settled. Each send reports its own failure. */
  flush(options?: WaitOptions): Promise<void>;
  stats(): ProducerStats;
  /** Waits for pending sends for as long as the broker makes progress, and rejects any that are left. */
  close(): Promise<void>;
}
