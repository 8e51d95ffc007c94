import type { Message, TableSource } from "@pulsekit/contracts";
import { decodeAll } from "./messages.ts";
import type { CompactedKey, CompactedReadOptions } from "./options.ts";
import { Winners } from "./winners.ts";

/**
 * Reads the latest message of each key that has not been deleted, partition by partition. Each message is at least as
 * recent as the key's latest message when the read began. If a key's value is lost or does not decode, the key still
 * gets a message, with `error` set. Leaving the loop closes the readers.
 */
export async function* readCompacted<T = Buffer>(
  source: TableSource,
  options: CompactedReadOptions<T>,
): AsyncGenerator<Message<T>, void, undefined> {
  for await (const batch of readCompactedBatches(source, options)) {
    for (const message of batch) {
      options.signal?.throwIfAborted();
      yield message;
    }
  }
}

/** Like `readCompacted`, but yields arrays of 1 to 1,000 messages, which saves an `await` for each message. */
export async function* readCompactedBatches<T = Buffer>(
  source: TableSource,
  options: CompactedReadOptions<T>,
): AsyncGenerator<Message<T>[], void, undefined> {
  const { schema, signal } = options ?? {};
  const winners = await Winners.find(source, options);
  try {
    for await (const batch of winners.messages()) {
      // Without a schema, T is Buffer.
      yield schema ? await decodeAll(batch, schema, source, signal) : (batch as Message<T>[]);
    }
  } finally {
    await winners.close();
  }
}

/**
 * Reads the keys that `readCompacted` would return, in arrays of 1 to 1,000 and in no particular order. It reads a
 * partition only once, instead of twice, if the message ids show that compaction has removed nothing from it.
 */
export async function* readCompactedKeys(
  source: TableSource,
  options: Omit<CompactedReadOptions, "schema">,
): AsyncGenerator<CompactedKey[], void, undefined> {
  const winners = await Winners.find(source, options);
  try {
    yield* winners.keys();
  } finally {
    await winners.close();
  }
}
