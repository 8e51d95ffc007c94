import type { Message, TableSource } from "@pulsekit/contracts";
import { decodeAll } from "./messages.ts";
import type { CompactedKey, CompactedReadOptions } from "./options.ts";
import { Winners } from "./winners.ts";

/**
 * The latest message of each live key, no older than the start of the read, partition by partition. A key whose value
 * is lost or does not decode still has its message, with `error` set. Leaving the loop closes the readers.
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

/** `readCompacted` in arrays of 1 to 1,000 messages, which spares an `await` for each. */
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
 * The keys that `readCompacted` would give, in arrays of 1 to 1,000 and in no set order. It leaves out the second pass
 * on each partition whose ids show that compaction has removed nothing.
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
