import type { CopyOptions, Message, OutgoingMessage, TopicProducer, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { ConnectionEvents, EventSource } from "../events.ts";
import type { InTransaction } from "../transaction/transaction.ts";

/** The options of `send`. */
export interface SendOptions extends WaitOptions, InTransaction {}

/** A snapshot of a producer. The totals count from when the producer was created. */
export interface ProducerStats {
  /** Whether every partition is connected to its broker. */
  readonly connected: boolean;
  readonly partitions: number;
  readonly sentMessages: number;
  /** The total size of the payloads sent, before compression. */
  readonly sentBytes: number;
  readonly failedMessages: number;
  readonly pendingMessages: number;
  /** This producer's share of the client's memory limit. */
  readonly pendingBytes: number;
}

/** Sends messages to a topic. */
export interface Producer<T = Uint8Array | string> extends TopicProducer<T>, EventSource<ConnectionEvents> {
  /** The full name of the topic. */
  readonly topic: string;
  readonly name: string;
  /**
   * The highest sequence id used so far. Before the first send, it is the last id that the broker stored for this
   * producer name, or -1 without deduplication.
   */
  readonly lastSequenceId: bigint;
  /**
   * Resolves once the broker has stored the message. Messages keep the order of the calls within a partition. Aborting
   * the signal withdraws a message that is still waiting for room in the send queue. Once the message is in the queue,
   * an abort only ends your wait, and the message may still be stored.
   */
  send(message: OutgoingMessage<T>, options?: SendOptions): Promise<MessageId>;
  /**
   * Stores a copy of a message as it was received: its bytes, key, ordering key, event time and properties. An
   * encrypted message stays encrypted for the same recipients, and copying it needs no key. To copy a chunked message
   * that was not decrypted, pass the list of its chunks, in order. The schema's `encode` and the interceptors are not
   * called.
   */
  sendCopy(original: Message<unknown> | readonly Message<unknown>[], options?: CopyOptions): Promise<MessageId>;
  /** Sends open batches now, and resolves once every earlier send has settled. Each send reports its own failure. */
  flush(options?: WaitOptions): Promise<void>;
  stats(): ProducerStats;
  /** Waits for pending sends for as long as the broker makes progress, and rejects any that are left. */
  close(): Promise<void>;
}
