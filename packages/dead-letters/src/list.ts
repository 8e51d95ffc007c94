import { type DeadLetterClient, PulsekitError } from "@pulsekit/contracts";
import { describePartition } from "@pulsekit/scan";
import { readOptions } from "@pulsekit/support";
import type { DeadLetter, StoredLetter } from "./letter.ts";
import { Picker } from "./picker.ts";
import { type DeadLetterQuery, type Query, readQuery } from "./query.ts";
import { mayHaveLetters, openScanner } from "./stored.ts";
import { findPartitions } from "./topics.ts";
import { findWaiting } from "./waiting.ts";

/**
 * Lists the dead letters that have been neither replayed nor discarded, in arrays of 1 to 1,000, partition by
 * partition. It creates no topic or subscription and removes no letter. However slowly you iterate, it does not block
 * another list, replay or discard.
 */
export async function* listDeadLetters(
  client: DeadLetterClient,
  query: DeadLetterQuery,
): AsyncGenerator<DeadLetter[], void, undefined> {
  const checked = readOptions("listDeadLetters", query, (options) => readQuery(client, options));
  if (!(await mayHaveLetters(checked))) return;
  for await (const letters of peekAtLetters(checked)) yield letters.map(({ letter }) => letter);
}

/**
 * Only a consumer on the cursor subscription can tell which letters are still waiting, and only one consumer can be
 * attached at a time. So the consumer just records their ids and closes. A reader then fetches the letters at the
 * caller's pace.
 */
export async function* peekAtLetters(query: Query): AsyncGenerator<StoredLetter[], void, undefined> {
  const partitions = await findPartitions(query);
  const scanner = openScanner(query);
  try {
    const picker = new Picker(query);
    for (const { partition, start, end, has } of await findWaiting(query, scanner, partitions)) {
      if (picker.isFull) break;
      const scan = await scanner.open({ topic: partition, from: start });
      for await (const messages of scan.through(end)) {
        const letters = picker.pick(messages.filter(({ id }) => has(id)));
        if (letters.length > 0) yield letters;
        if (picker.isFull) break;
      }
      if (scan.trimmed)
        query.warn(
          new PulsekitError("TOPIC_TRIMMED", `Letters of ${describePartition(partition)} were deleted meanwhile`),
        );
      await scan.close();
    }
    picker.end();
  } finally {
    await scanner.close();
  }
}
