/**
 * Any message id, whoever made it (PIP-229). `ledgerId` and `entryId` suffice, in ack and in seek.
 * Plain, batch, chunked and multi-topic ids differ only in which of the optional fields they carry.
 */
export interface MessageIdAdv {
  readonly ledgerId: bigint;
  readonly entryId: bigint;
  /** The partition index, or the segment id on a scalable topic. Default -1, which means not partitioned. */
  readonly partition?: number | undefined;
  /** Default -1: the id stands for the whole entry. */
  readonly batchIndex?: number | undefined;
  /** Default 0: not a batch, or a batch of unknown size. */
  readonly batchSize?: number | undefined;
  /** The members of the batch that are still unacknowledged. */
  readonly ackSet?: AckSet | undefined;
  /** Where a chunked message starts. The id's own position is that of the last chunk. */
  readonly firstChunkMessageId?: MessageIdAdv | undefined;
  /** The position of every chunk, in order. Chunks of different messages interleave, so an ack has to name each. */
  readonly chunkMessageIds?: readonly MessageIdAdv[] | undefined;
  /** The full name of the topic or partition, which routes the id on a consumer of several topics. */
  readonly topic?: string | undefined;
  /** True for a send that the broker dropped as a duplicate. Such an id names no message. */
  readonly duplicate?: boolean | undefined;
}

/** An id made by Pulsekit. It prints in Java's spelling and survives `JSON.stringify`. */
export interface MessageId extends MessageIdAdv {
  readonly partition: number;
  readonly batchIndex: number;
  readonly batchSize: number;
  readonly firstChunkMessageId?: MessageId | undefined;
  readonly chunkMessageIds?: readonly MessageId[] | undefined;
  toString(): string;
  toJSON(): MessageIdJson;
}

/** An id as JSON. 64-bit values are decimal strings. */
export interface MessageIdJson {
  ledgerId: string;
  entryId: string;
  partition?: number;
  batchIndex?: number;
  batchSize?: number;
  ackSet?: string[];
  firstChunkMessageId?: MessageIdJson;
  chunkMessageIds?: MessageIdJson[];
  topic?: string;
  duplicate?: boolean;
}

/**
 * Pulsar's bit set over a batch: a set bit is an unacknowledged member. Member `i` is bit `i % 64` of
 * word `i / 64`; words are signed, and trailing zero words are left out.
 */
export type AckSet = readonly bigint[];
