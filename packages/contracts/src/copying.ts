import type { KeyObject } from "node:crypto";
import type { DeadLetterProducer } from "./dead-letters.ts";
import type { TopicProducer, TopicProducerOptions } from "./messaging.ts";
import type { Schema } from "./schema.ts";
import type { TableSource, TopicReader, TopicReaderOptions } from "./tables.ts";

/** The public keys that messages are encrypted for. `keys` holds their names. */
export interface EncryptionKeys {
  readonly keys: readonly string[];
  /** Gives an RSA key as PEM contents or a `KeyObject`. */
  publicKey(name: string): string | Buffer | KeyObject | Promise<string | Buffer | KeyObject>;
}

/** The client methods needed to dump a topic, or to copy from it. */
export interface CopySource extends TableSource {
  createReader(
    options: TopicReaderOptions & { readonly receiverQueueBytes?: number | undefined },
  ): Promise<TopicReader>;
}

/** How a restore or a copy opens its producers. */
export interface CopyProducerOptions extends TopicProducerOptions {
  readonly schema: Schema<Uint8Array>;
  /**
   * Chooses the partition of each message. Where there is no router or it returns `undefined`, the message's key
   * decides. A scalable topic takes no router.
   */
  readonly router: ((message: unknown, partitionCount: number) => number | undefined) | undefined;
  readonly keyHash: "java" | "murmur3" | undefined;
  readonly compression: "lz4" | "zlib" | "zstd" | "snappy" | undefined;
  readonly initialSubscription: string | undefined;
  readonly encryption: EncryptionKeys | undefined;
}

/** The client methods needed to restore a topic, or to copy to it. */
export interface CopyTarget extends TableSource {
  createProducer(options: CopyProducerOptions): Promise<TopicProducer<Uint8Array> & DeadLetterProducer>;
}
