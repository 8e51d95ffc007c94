import { type Message, PulsekitError } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { isIncomplete, type KeyIndex } from "./key-index.ts";
import { hasMoved, type Partition, Scan, scanPlain } from "./scan.ts";

const MAX_ROUNDS = 8;
const MAX_CORRUPT_ENTRIES = 1000;

/** The first pass. Returns the corrupt entries whose keys are unknown, since any key may be hidden in one. */
export async function indexPartition(partition: Partition, index: KeyIndex): Promise<Message[]> {
  const corrupt = new Map<string, Message>();
  const add = async (groups: AsyncIterable<Message[]>): Promise<void> => {
    for await (const group of groups) {
      for (const message of group) {
        const { key } = message;
        if (key !== undefined) index.add(partition.rank, key, message);
        else if (message.error && !isIncomplete(message)) {
          if (corrupt.size === MAX_CORRUPT_ENTRIES) throw message.error;
          corrupt.set(message.id.toString(), message);
        }
      }
    }
  };

  const scan = await Scan.open(partition, "compacted", "earliest");
  try {
    let end = await scan.end();
    for (let round = 0; end && round < MAX_ROUNDS; round++) {
      await add(scan.through(end));
      // A key that was rewritten after `end` may have been compacted away ahead of the scan. Its new message is in the
      // plain log, which compaction leaves alone; and as trimming starts with the oldest, that is whole while `end` is.
      const latest = await scan.end();
      if (!hasMoved(latest, end)) return [...corrupt.values()];
      await add(scanPlain(partition, end));
      if (await isRetained(partition, end)) return [...corrupt.values()];
      end = latest;
    }
    if (!end) return [];
  } finally {
    await scan.close();
  }
  throw new PulsekitError(
    "TOPIC_UNSTABLE",
    `${partition.topic} was trimmed ahead of the read ${MAX_ROUNDS} times, so keys may be missing. Raise its retention`,
    { retriable: true },
  );
}

async function isRetained(partition: Partition, entry: MessageIdAdv): Promise<boolean> {
  for await (const [first] of scanPlain(partition, entry)) return !!first && compareEntries(first.id, entry) === 0;
  return false;
}
