import { parseTopicName } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { openCursor, waitingMessages } from "./cursor.ts";
import type { StoredLetter } from "./letter.ts";
import { peekAtLetters } from "./list.ts";
import { Picker } from "./picker.ts";
import type { Query } from "./query.ts";
import { openScanner } from "./stored.ts";
import { findPartitions, findTopics } from "./topics.ts";
import { findWaiting } from "./waiting.ts";

/** Some selected letters, and a function that permanently removes one of them. */
export interface TakenLetters {
  readonly letters: readonly StoredLetter[];
  readonly remove: (letter: StoredLetter) => Promise<unknown>;
}

/** What one consumer reads. */
interface Pass {
  readonly topics: readonly string[];
  /**
   * Messages after this entry arrived during an earlier pass. They may be letters that this call has replayed and that
   * were dead-lettered again.
   */
  readonly lastEntry?: MessageIdAdv;
}

/**
 * Yields the selected letters, and stays attached to the cursor subscription until the iteration ends. A dry run reads
 * as a list does, and its `remove` does nothing.
 */
export async function* takeLetters(query: Query, dryRun: boolean): AsyncGenerator<TakenLetters, void, undefined> {
  if (dryRun) {
    for await (const letters of peekAtLetters(query)) yield { letters, remove: () => Promise.resolve() };
    return;
  }
  const picker = new Picker(query);
  for (const { topics, lastEntry } of await planPasses(query)) {
    if (picker.isFull) break;
    const consumer = await openCursor(query, topics, { ackUnreadable: true });
    const remove = ({ parts, repeats }: StoredLetter): Promise<unknown> =>
      Promise.all([...parts, ...repeats].map((part) => consumer.ackAndWait(part)));
    try {
      for await (const messages of waitingMessages(consumer, query)) {
        const due = lastEntry ? messages.filter(({ id }) => compareEntries(id, lastEntry) <= 0) : messages;
        yield { letters: picker.pick(due), remove };
        if (picker.isFull) break;
      }
    } finally {
      await consumer.close();
    }
  }
  picker.end();
}

/**
 * Decides which topics to read with one consumer, and in which order. A single consumer interleaves its partitions as
 * their messages arrive. With a `count`, the call must take the same letters that a list or a dry run has shown, so it
 * reads one partition at a time, as they do. Each empty partition would then cost a wait of `waitMs`, so the empty ones
 * are found first and left out.
 *
 * A scalable topic is always read one segment at a time, which keeps the order of each key.
 */
async function planPasses(query: Query): Promise<Pass[]> {
  const topics = await findTopics(query);
  if (!Number.isFinite(query.count) && !topics.some((topic) => parseTopicName(topic).scalable)) return [{ topics }];
  const partitions = await findPartitions(query, topics);
  if (partitions.length === 1) return [{ topics: partitions }];
  const scanner = openScanner(query);
  try {
    const found = await findWaiting(query, scanner, partitions);
    return found.map(({ partition, lastEntry }) => ({ topics: [partition], lastEntry }));
  } finally {
    await scanner.close();
  }
}
