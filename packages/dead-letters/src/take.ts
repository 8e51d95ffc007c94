import { openCursor, waitingMessages } from "./cursor.ts";
import type { StoredLetter } from "./letter.ts";
import { peekAtLetters } from "./list.ts";
import { Picker } from "./picker.ts";
import type { Query } from "./query.ts";
import { findTopics } from "./topics.ts";

/** Some picked letters, and the way to remove one of them for good. */
export interface TakenLetters {
  readonly letters: readonly StoredLetter[];
  readonly remove: (letter: StoredLetter) => Promise<unknown>;
}

/** Holds the cursor until the iteration ends. A dry run reads as a list does, and its `remove` does nothing. */
export async function* takeLetters(query: Query, dryRun: boolean): AsyncGenerator<TakenLetters, void, undefined> {
  if (dryRun) {
    for await (const letters of peekAtLetters(query)) yield { letters, remove: () => Promise.resolve() };
    return;
  }
  const consumer = await openCursor(query, await findTopics(query));
  const remove = ({ parts, repeats }: StoredLetter): Promise<unknown> =>
    Promise.all([...parts, ...repeats].map((part) => consumer.ackAndWait(part)));
  try {
    const picker = new Picker(query);
    for await (const messages of waitingMessages(consumer, query)) {
      yield { letters: picker.pick(messages), remove };
      if (picker.isFull) break;
    }
    picker.end();
  } finally {
    await consumer.close();
  }
}
