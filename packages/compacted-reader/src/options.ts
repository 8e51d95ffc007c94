import {
  type DecryptionKeys,
  type Message,
  PulsekitError,
  parseTopicName,
  type Schema,
  type TableSource,
  type WaitOptions,
} from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import { readOptions } from "@pulsekit/support";

/** What to read, and how to decode it. */
export interface CompactedReadOptions<T = Buffer> extends WaitOptions {
  /** A non-partitioned topic, a partitioned topic, one partition or a scalable topic. The read never creates it. */
  readonly topic: string;
  /** Decodes the latest message of each key. Older messages are not decoded. Default: none, and values are bytes. */
  readonly schema?: Schema<T> | undefined;
  /**
   * The decryption keys for an encrypted topic. Default: none, and each encrypted entry gives a message whose `error`
   * is `DECRYPTION_FAILED`.
   */
  readonly decryption?: DecryptionKeys | undefined;
  /**
   * Returns only the keys whose latest message is on one of these partitions. Use -1 for a non-partitioned topic, and
   * segment ids for a scalable topic. Every partition is still indexed, because any of them may hold a later message of
   * a key. Default: all.
   */
  readonly partitions?: readonly number[] | undefined;
  /** Called after each group of messages that is scanned. Default: none. */
  readonly onProgress?: ((progress: CompactedReadProgress) => void) | undefined;
  /**
   * Called with each warning, before the first message is returned. If it throws, the read fails. Default: a process
   * warning.
   *
   * `OPEN_TRANSACTION` means that the read stops at an open transaction. `PARTITIONS_MISSING` means that every
   * partition, or any segment of a scalable topic, has been deleted. `TOPIC_TRIMMED` means that retention may have
   * removed a segment's deletes. `ENCRYPTED_BATCHES` means that compaction can lose keys that share an encrypted batch.
   */
  readonly onWarning?: ((warning: PulsekitError) => void) | undefined;
}

/**
 * A key that has a value, with the id and publish time of its latest message. `key` is absent only for a corrupt entry,
 * which has an `error`.
 */
export type CompactedKey = Pick<Message, "key" | "id" | "publishTime" | "error">;

/** The progress of a compacted read. */
export interface CompactedReadProgress {
  /** The "index" phase finds the latest message of each key. The "fetch" phase then reads those messages. */
  readonly phase: "index" | "fetch";
  /** The messages scanned so far, in both phases. */
  readonly scanned: number;
  /** In the "index" phase, the number of keys seen so far. In the "fetch" phase, the number of keys to fetch. */
  readonly keys: number;
  /** The number of messages returned so far. */
  readonly delivered: number;
}

/** Checks the options, and returns them with `decryption` in the form that the scanner takes. */
export function checkOptions<T>(source: TableSource, options: CompactedReadOptions<T>): CompactedReadOptions<T> {
  const { persistent, fullName } = parseTopicName(options?.topic);
  const error = (problem: string): Error =>
    new PulsekitError("INVALID_OPTION", `Cannot read ${fullName} compacted: ${problem}`);
  if (typeof source?.getPartitions !== "function")
    throw error("the first argument must be a client, as from await connect()");
  if (!persistent) throw error("a non-persistent topic keeps no messages");
  return readOptions("readCompacted", options, (reader) => ({
    topic: reader.raw("topic"),
    signal: reader.raw("signal"),
    schema: reader.schema("schema", "decode"),
    decryption: readDecryption(reader),
    partitions: reader.checked(
      "partitions",
      "a list of partition numbers",
      (list) => Array.isArray(list) && list.every(Number.isInteger),
    ),
    onProgress: reader.callback("onProgress"),
    onWarning: reader.callback("onWarning"),
  }));
}
