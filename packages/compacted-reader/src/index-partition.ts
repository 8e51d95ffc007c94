import { type Message, PulsekitError } from "@pulsekit/contracts";
import { compareEntries, compareMessageIds, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { describePartition, follows, isHiddenFromCompaction, isIncomplete, type Scan } from "@pulsekit/scan";
import type { KeyIndex } from "./key-index.ts";
import { hasMoved, type Partition, scanPlain, scanThrough } from "./partition.ts";

const MAX_ROUNDS = 8;
const MAX_CORRUPT_ENTRIES = 1000;

/** What the first pass learns about a partition, besides its keys. */
export interface Indexed {
  /** The corrupt entries whose keys are unknown. They are reported because they may contain any key. */
  readonly corrupt: Message[];
  /** The id of the last message. Set only if every message was readable and directly followed the previous one. */
  readonly unbrokenTo: MessageId | undefined;
  /** Whether an open transaction held back messages that were stored before the pass began. */
  readonly openTransaction: boolean;
  /**
   * Whether an encrypted batch holds several keys. Compaction sees only the first key of such a batch, and drops the
   * whole batch when that key gets a later message.
   */
  readonly hidesKeys: boolean;
}

/** The first pass: records the latest message of each key. `scan` is a compacted scan from the partition's start. */
export async function indexPartition(partition: Partition, scan: Scan, index: KeyIndex): Promise<Indexed> {
  const hasAncestors = partition.ancestors.length > 0;
  const found = await scan.findEnd({ withTombstones: hasAncestors });
  const corrupt = new Map<string, Message>();
  let last: MessageId | undefined;
  let lastKey: string | undefined;
  let unbroken = true;
  let hidesKeys = false;
  const result = async (): Promise<Indexed> => ({
    corrupt: [...corrupt.values()],
    unbrokenTo: unbroken ? last : undefined,
    openTransaction: await scan.wasHeldBack(found),
    hidesKeys,
  });
  const add = async (groups: AsyncIterable<Message[]>): Promise<void> => {
    for await (const group of groups) {
      for (const message of group) {
        const { key, id } = message;
        unbroken &&= !message.error && !id.firstChunkMessageId && (!last || follows(last, id));
        hidesKeys ||= isHiddenFromCompaction(message, lastKey);
        last = id;
        lastKey = key;
        if (key !== undefined) index.add(partition.rank, key, message);
        else if (message.error && !isIncomplete(message)) {
          if (corrupt.size === MAX_CORRUPT_ENTRIES) throw message.error;
          corrupt.set(message.id.toString(), message);
        }
      }
    }
  };

  let end = found.entry;
  // Compaction removes a segment's tombstones, even if an ancestor segment still has values for those keys. So read the
  // plain log as far back as it is retained, and use the compacted view only for older messages.
  const plainFrom = hasAncestors && end ? await readPlainLog(partition, end, add) : undefined;
  for (let round = 0; end && round < MAX_ROUNDS; round++) {
    const older = round === 0 && plainFrom && { ledgerId: plainFrom.ledgerId, entryId: plainFrom.entryId - 1n };
    await add(scanThrough(partition, scan, older || end));
    // If a key was written again after `end`, compaction may have removed its old message before the scan reached it.
    // The new message is in the plain log, which compaction does not change. Retention removes the oldest messages
    // first, so if `end` is still retained, everything after it is too.
    const latest = hasAncestors ? (await scan.findEnd({ withTombstones: true })).entry : await scan.lastEntry();
    if (!hasMoved(latest, end)) return result();
    await add(scanPlain(partition, end));
    if (await isRetained(partition, end)) return result();
    end = latest;
  }
  if (!end) return result();
  throw new PulsekitError(
    "TOPIC_UNSTABLE",
    `${describePartition(partition.name)} was trimmed ahead of the read ${MAX_ROUNDS} times, so keys may be missing. Raise its retention`,
    { retriable: true },
  );
}

/**
 * Reads the plain log through `end`. Returns the id of the first message, or `undefined` if there was none or retention
 * overtook the read.
 */
async function readPlainLog(
  partition: Partition,
  end: MessageIdAdv,
  add: (groups: AsyncIterable<Message[]>) => Promise<void>,
): Promise<MessageIdAdv | undefined> {
  const scan = await partition.scanner.open({ topic: partition.name });
  let first: MessageIdAdv | undefined;
  async function* groups(): AsyncGenerator<Message[]> {
    for await (const group of scanThrough(partition, scan, end)) {
      first ??= group[0]?.id;
      yield group;
    }
  }
  await add(groups()).finally(() => scan.close());
  return scan.trimmed ? undefined : first;
}

/** Whether `last` is still the last message of the plain log. If so, compaction cannot have hidden a later one. */
export async function endsWith(partition: Partition, last: MessageId): Promise<boolean> {
  let seen: MessageId | undefined;
  for await (const group of scanPlain(partition, { ledgerId: last.ledgerId, entryId: last.entryId })) {
    seen = group.at(-1)?.id;
  }
  return seen !== undefined && compareMessageIds(seen, last) === 0;
}

async function isRetained(partition: Partition, entry: MessageIdAdv): Promise<boolean> {
  for await (const [first] of scanPlain(partition, entry)) return !!first && compareEntries(first.id, entry) === 0;
  return false;
}
