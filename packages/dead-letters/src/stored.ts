import { PulsekitError, type TableSource } from "@pulsekit/contracts";
import { listPartitions, Scanner } from "@pulsekit/scan";
import { isMarked } from "./letter.ts";
import type { Query } from "./query.ts";
import { hasDefaultName } from "./topics.ts";

/**
 * The number of messages to examine on each partition. If none names an origin, the topic is not a dead-letter topic.
 */
const SAMPLE_MESSAGES = 1000;

/**
 * Opens a scanner that reads everything a topic stores, including removed letters. It leaves no subscription behind.
 */
export function openScanner({ client, topic, subscription, cursor, signal }: Query): Scanner {
  const source: TableSource = {
    getSchema: (name, options) => client.getSchema(name, options),
    getPartitions: (name, options) => client.getPartitions(name, options),
    // The readers' subscription names start with the cursor's name, so a namespace that allows that name allows them.
    createReader: (options) =>
      client.createReader({ ...options, subscriptionPrefix: cursor, decryption: { onFailure: "consume" } }),
  };
  return new Scanner(source, { signal, deletedIsEmpty: subscription !== undefined || topic.partition < 0 });
}

/**
 * Whether the query's topics may have letters. A topic whose name does not end in `-DLQ` is judged by its first
 * messages. If it has no messages, this returns false. If none of them is a dead letter, this throws
 * `NOT_DEAD_LETTERS`.
 */
export async function mayHaveLetters(query: Query): Promise<boolean> {
  const { client, topic, subscription, unmarked, signal } = query;
  if (subscription !== undefined || unmarked || hasDefaultName(topic)) return true;
  const partitions = await listPartitions(client, topic.fullName, { signal });
  const scanner = openScanner(query);
  let isEmpty = true;
  try {
    for (const partition of partitions) {
      const scan = await scanner.open({ topic: partition.name });
      let seen = 0;
      for await (const messages of scan.through(await scan.lastEntry())) {
        if (messages.some(isMarked)) return true;
        isEmpty = false;
        seen += messages.length;
        if (seen >= SAMPLE_MESSAGES) break;
      }
      await scan.close();
    }
  } finally {
    await scanner.close();
  }
  if (isEmpty) return false;
  throw new PulsekitError(
    "NOT_DEAD_LETTERS",
    `${topic.fullName} is not a dead-letter topic: its name does not end in -DLQ, and its first messages were not given up on another topic. ` +
      "Give the `subscription` whose dead letters you want. If these messages are dead letters, set `unmarked`",
  );
}
