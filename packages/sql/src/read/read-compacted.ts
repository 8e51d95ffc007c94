import {
  type CompactedKey,
  type CompactedReadOptions,
  readCompactedBatches,
  readCompactedKeys,
} from "@pulsekit/compacted-reader";
import { parseTopicName, type TableSource } from "@pulsekit/contracts";
import { MessageSieve } from "./message-sieve.ts";
import { isWanted } from "./narrowing.ts";
import type { TakeMessages, TopicRead } from "./topic-read.ts";

/** Hands over the latest message of each live key. */
export async function readLatestMessages(read: TopicRead, take: TakeMessages): Promise<void> {
  const sieve = new MessageSieve(read, take);
  for await (const messages of readCompactedBatches(sourceOf(read), optionsOf(read)))
    if (!(await sieve.pass(messages))) return;
}

/** Hands over what the index knows of each live key, which takes no second pass. */
export async function readLatestKeys(read: TopicRead, take: (keys: readonly CompactedKey[]) => boolean): Promise<void> {
  for await (const keys of readCompactedKeys(sourceOf(read), optionsOf(read))) {
    const wanted = keys.filter((entry) => isWanted(read.narrowing, entry));
    if (wanted.length < keys.length) read.onSkip?.();
    if (!take(wanted)) return;
  }
}

/**
 * Restricts the read to the segments that existed when the query was planned. The plan's choice of partitions names
 * only those segments, so a key that had moved to a newer segment would otherwise be left out.
 */
function sourceOf({ catalog, listed }: TopicRead): TableSource {
  return {
    createReader: (options) => catalog.createReader(options),
    getSchema: (topic, options) => catalog.getSchema(topic, options),
    getPartitions: async () => listed.map(({ name }) => name),
    getSegments: async () => listed.map((segment) => ({ ...segment, id: segment.index, parents: segment.ancestors })),
  };
}

function optionsOf({ topic, narrowing, decryption, signal, onProgress, warnings }: TopicRead): CompactedReadOptions {
  return {
    topic,
    partitions: narrowing.partitions,
    decryption,
    signal,
    onProgress: ({ scanned }) => onProgress(scanned),
    // A topic without partitions gives no rows, which has its own warning here.
    onWarning: (warning) => {
      if (warning.code === "OPEN_TRANSACTION") warnings.openTransaction(warning);
      if (warning.code === "ENCRYPTED_BATCHES") warnings.encryptedBatches(warning);
      const isOfSegments = warning.code === "PARTITIONS_MISSING" && parseTopicName(topic).scalable;
      if (isOfSegments || warning.code === "TOPIC_TRIMMED") warnings.lostByRetention(warning);
    },
  };
}
