import { type DeadLetterClient, PulsekitError } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import type { Scanner } from "@pulsekit/scan";
import { noop, readOptions } from "@pulsekit/support";
import { openCursor, waitingMessages } from "./cursor.ts";
import { IdRanges } from "./id-ranges.ts";
import { inParallel } from "./in-parallel.ts";
import type { DeadLetter, StoredLetter } from "./letter.ts";
import { Picker } from "./picker.ts";
import { type DeadLetterQuery, type Query, readQuery } from "./query.ts";
import { mayHaveLetters, openScanner } from "./stored.ts";
import { findTopics } from "./topics.ts";

/** Which messages of one partition have not been removed. Without an end there are none. */
interface Waiting {
  readonly start: MessageIdAdv | undefined;
  readonly end: MessageIdAdv | undefined;
  has(id: MessageId): boolean;
}

/**
 * The letters that have been neither replayed nor discarded, in arrays of 1 to 1,000, partition by partition. It makes no
 * topic or subscription and removes no letter. However slowly you iterate, it holds up no other list, replay or discard.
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
 * Only a consumer on the cursor can tell which letters still wait, and only one can have it at a time. So the consumer
 * just notes their ids and leaves, and a reader then fetches them at the caller's pace.
 */
export async function* peekAtLetters(query: Query): AsyncGenerator<StoredLetter[], void, undefined> {
  const { client, signal } = query;
  const partitions = await inParallel(await findTopics(query), signal, (topic, stop) =>
    client.getPartitions(topic, { createTopic: false, signal: stop }),
  );
  const scanner = openScanner(query);
  try {
    const found = await inParallel(partitions.flat(), signal, async (topic, stop) => ({
      topic,
      waiting: await findWaiting({ ...query, signal: stop }, scanner, topic),
    }));
    const picker = new Picker(query);
    for (const { topic, waiting } of found) {
      if (!waiting.end || picker.isFull) continue;
      const scan = await scanner.open({ topic, from: waiting.start });
      for await (const messages of scan.through(waiting.end)) {
        const letters = picker.pick(messages.filter(({ id }) => waiting.has(id)));
        if (letters.length > 0) yield letters;
        if (picker.isFull) break;
      }
      if (scan.trimmed) query.warn(new PulsekitError("TOPIC_TRIMMED", `Letters of ${topic} were deleted meanwhile`));
      await scan.close();
    }
    picker.end();
  } finally {
    await scanner.close();
  }
}

async function findWaiting(query: Query, scanner: Scanner, topic: string): Promise<Waiting> {
  const scan = await scanner.open({ topic });
  const end = await scan.lastEntry();
  await scan.close();
  // Without the cursor, nothing has been removed.
  if (!end || !(await query.subscriptions.exists(topic, query.cursor, query.signal)))
    return { start: undefined, end, has: () => true };
  const consumer = await openCursor(query, [topic]);
  try {
    const ids = new IdRanges();
    // It only tells when there are enough. The reader's pass gives the warnings.
    const picker = new Picker({ ...query, warn: noop });
    for await (const messages of waitingMessages(consumer, query)) {
      for (const { id } of messages) ids.add(id);
      if (Number.isFinite(query.count)) picker.pick(messages);
      if (picker.isFull) break;
    }
    return ids;
  } finally {
    await consumer.close();
  }
}
