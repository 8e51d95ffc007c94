import type { MessageId } from "@pulsekit/messageid";
import type { Int64 } from "@pulsekit/proto";
import type { Slab } from "../connection/slab.ts";

const NO_BYTES = Buffer.alloc(0);

/** An entry as the broker sent it. */
export class RawEntry {
  readonly id: MessageId;
  readonly redeliveryCount: number;
  /** How many rewinds the consumer had requested when the broker read this entry. */
  readonly epoch: Int64 | undefined;
  /** The checksum, metadata and payload. */
  bytes: Buffer;
  /** How many times its decoding has begun. Every time after the first is a redelivery from memory. */
  passes = 0;
  /** The memory that each of its messages holds, once it has been decoded. */
  messageBytes = 0;
  /** Whether it is wholly acked, so that a redelivery which is under way passes it over. */
  acked = false;
  /** Known once it has been decoded. */
  isChunk = false;
  /** With `reusePayloads`, the slab that holds the entry's frame. Cleared when the entry is first decoded. */
  slab: Slab | undefined;

  constructor(id: MessageId, bytes: Buffer, redeliveryCount: number, epoch?: Int64) {
    this.epoch = epoch;
    this.id = id;
    this.bytes = bytes;
    this.redeliveryCount = redeliveryCount;
  }

  /** A chunk keeps its bytes, because a redelivery that passed over only some chunks would leave the others unfinished. */
  markAcked(): void {
    this.acked = true;
    if (!this.isChunk) this.bytes = NO_BYTES;
  }
}
