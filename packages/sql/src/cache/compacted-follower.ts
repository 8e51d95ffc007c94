import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import {
  describePartition,
  entryOf,
  findLogStart,
  follows,
  hasLostStart,
  isAfter,
  isHiddenFromCompaction,
  isIncomplete,
  isRetained,
  type LogStart,
  type Scan,
  type ScanOptions,
  type ScanPosition,
} from "@pulsekit/scan";
import {
  type CatchUp,
  checkLasting,
  discontinuity,
  type Follower,
  isSameEntry,
  NotCacheable,
  positionOf,
  readToEnd,
  startOf,
} from "./follower.ts";
import type { LatestRows } from "./latest-rows.ts";

/** With more gaps between ledgers than this, reading the view again costs less than checking each gap. */
const MAX_LEDGER_CHECKS = 256;

/** How far one partition has been read. */
interface Progress {
  readonly topic: string;
  readonly rank: number;
  /** `LogStart.floor` of the plain log, as it was before the first read. */
  readonly floor: MessageIdAdv | undefined;
  /** The start of the plain log when the rows were last known to be right. */
  start: LogStart | undefined;
  /** The first message of the compacted view, when the view was last checked. */
  oldest: MessageIdAdv | undefined;
  last: ScanPosition | undefined;
  lastKey: string | undefined;
}

/** Two messages of the compacted view, between which compaction may have removed others. */
interface Gap {
  readonly before: MessageIdAdv;
  readonly after: MessageIdAdv;
}

/**
 * Keeps a row for each live key. It reads the compacted view once, and from then on the plain log, because compaction
 * may remove a tombstone before the next query has seen it.
 */
export class CompactedFollower implements Follower {
  readonly #latest: LatestRows;
  readonly #checkSize: () => void;
  readonly #partitions: Progress[] = [];

  /** `checkSize` throws if the index has grown too large. */
  constructor(latest: LatestRows, checkSize: () => void) {
    this.#latest = latest;
    this.#checkSize = checkSize;
  }

  get bytes(): number {
    return this.#latest.bytes;
  }

  async catchUp(catchUp: CatchUp): Promise<void> {
    const hasAncestors = (rank: number): boolean => (catchUp.partitions[rank]?.ancestors.length ?? 0) > 0;
    await catchUp.eachPartition((topic, rank) =>
      hasAncestors(rank) ? this.#catchUpOnChild(catchUp, topic, rank) : this.#catchUpOn(catchUp, topic, rank),
    );
    const hiding = this.#latest.oldestHidingDeletes();
    await catchUp.eachPartition(async (_, rank) => {
      const [progress, oldest] = [this.#partitions[rank], hiding.get(rank)];
      if (progress && oldest && !hasAncestors(rank)) await this.#checkDeletes(catchUp, progress, oldest);
    });
    await this.#latest.stage(catchUp.scanner.signal);
    this.#latest.chooseWinners(catchUp.partitions);
  }

  renumber(numbers: Int32Array): void {
    this.#latest.renumber(numbers);
  }

  async #catchUpOn(catchUp: CatchUp, topic: string, rank: number): Promise<void> {
    const start = await findLogStart(catchUp.scanner, topic);
    let progress = this.#partitions[rank];
    if (progress?.last) {
      await this.#checkRetention(catchUp, progress, progress.last, start);
    } else {
      progress = unread(topic, rank, start);
      this.#partitions[rank] = progress;
      await this.#load(catchUp, progress);
    }
    await this.#readNew(catchUp, progress);
    if (this.#latest.hasCut(rank)) await this.#mendChunks(catchUp, progress);
  }

  /**
   * A child segment's compacted view lacks the tombstones for its ancestors' keys, so its rows come from the plain log
   * alone.
   */
  async #catchUpOnChild(catchUp: CatchUp, topic: string, rank: number): Promise<void> {
    const start = await findLogStart(catchUp.scanner, topic);
    const known = this.#partitions[rank];
    if (known?.last && !isSameEntry(start?.first, known.start?.first)) throw discontinuity(topic);
    const progress = known?.last ? known : unread(topic, rank, start);
    this.#partitions[rank] = progress;
    await this.#readNew(catchUp, progress);
    if (progress !== known && (await hasLostStart(catchUp.scanner, topic)))
      throw new NotCacheable(`Retention has removed the first messages of ${describePartition(topic)}`);
    if (this.#latest.hasCut(rank)) await this.#mendChunks(catchUp, progress);
  }

  async #load(catchUp: CatchUp, progress: Progress): Promise<void> {
    const { topic } = progress;
    let beforeLastGap: MessageIdAdv | undefined;
    /** The gaps found after `beforeLastGap`. Each may be only the start of a new ledger, with nothing removed. */
    const laterGaps: Gap[] = [];
    for await (const messages of scanThrough(catchUp, { topic, compacted: true })) {
      let before = progress.last?.id;
      for (const { id } of messages) {
        if (before && !follows(before, id)) {
          if (id.ledgerId === before.ledgerId || laterGaps.push({ before, after: id }) > MAX_LEDGER_CHECKS) {
            beforeLastGap = before;
            laterGaps.length = 0;
          }
        }
        before = id;
      }
      progress.oldest ??= messages[0]?.id;
      await this.#apply(catchUp, progress, messages);
    }
    for (const gap of laterGaps.reverse()) {
      if (await isEmpty(catchUp, topic, gap)) continue;
      beforeLastGap = gap.before;
      break;
    }
    // A compaction during the scan may have removed a tombstone before the scan reached it. That compaction also
    // removed the deleted value, so check that the values read before the gap are still there.
    if (beforeLastGap) await this.#confirmThrough(catchUp, progress, beforeLastGap);
  }

  /** Retention removes the keys that compaction has not saved. Only the compacted view shows which keys those are. */
  async #checkRetention(
    catchUp: CatchUp,
    progress: Progress,
    last: ScanPosition,
    start: LogStart | undefined,
  ): Promise<void> {
    const { topic, rank, oldest } = progress;
    const first = start?.first;
    const isTrimmed = (id: MessageIdAdv | undefined): boolean => !!id && (!first || compareEntries(id, first) < 0);
    const hasMoved = !isSameEntry(first, progress.start?.first);
    // The compacted ledger can be deleted too, which leaves the plain log as it was.
    const hasLostLedger = async (): Promise<boolean> =>
      isTrimmed(oldest) && !isTrimmed((await firstOf(catchUp, { topic, compacted: true }))?.id);
    // The embedded broker can trim within a ledger. So the floor proves that nothing was missed only if the log starts
    // at the very next entry.
    const { floor } = progress;
    const isNext = floor && isSameEntry(first, { ledgerId: floor.ledgerId, entryId: floor.entryId + 1n });
    if (first && isTrimmed(last.id) && !isNext) throw discontinuity(topic);
    if (hasMoved || (await hasLostLedger())) {
      const beforeFirst = first && { ledgerId: first.ledgerId, entryId: first.entryId - 1n };
      await this.#confirmThrough(catchUp, progress, beforeFirst && !isTrimmed(last.id) ? beforeFirst : last.id);
    }
    if (this.#latest.lacksChunks(rank, first)) throw discontinuity(topic);
    progress.start = start;
  }

  async #readNew(catchUp: CatchUp, progress: Progress): Promise<void> {
    const { scanner } = catchUp;
    const { topic, last, floor } = progress;
    const first = progress.start?.first;
    const take = (messages: readonly Message[]): Promise<void> => this.#apply(catchUp, progress, messages);
    if (last && first && compareEntries(first, last.id) <= 0) {
      const scan = await scanner.open({ topic, after: last });
      if (scan.missing) throw discontinuity(topic);
      return readToEnd(catchUp, scan, take);
    }
    // The plain log no longer has the last message that was read. So use the compacted view to check that the log has
    // not been replaced, and the floor to check that no later message has been trimmed.
    if (last) await (await scanner.open({ topic, compacted: true, after: last, prefetch: 1 })).close();
    if (last && !(await isRetained(scanner, topic, last.id, floor))) throw discontinuity(topic);
    let expected = first;
    await readToEnd(catchUp, await scanner.open({ topic }), (messages) => {
      if (expected && !isSameEntry(startOf(messages[0] as Message), expected)) throw discontinuity(topic);
      expected = undefined;
      return take(messages);
    });
    if (expected) throw discontinuity(topic);
  }

  /**
   * Compaction keeps only the last chunk of a message. Reads the other chunks from the plain log, if it retains them.
   */
  async #mendChunks(catchUp: CatchUp, { topic, rank, last }: Progress): Promise<void> {
    for await (const messages of scanThrough(catchUp, { topic }, last?.id)) {
      for (const message of messages) this.#latest.mend(rank, message);
      if (this.#latest.isFull) await this.#latest.stage(catchUp.scanner.signal);
    }
    if (this.#latest.hasCut(rank)) throw new NotCacheable(`${topic} has lost chunks of a key's latest message`);
  }

  /**
   * Forgets the tombstones that compaction has removed. Compaction removes all tombstones up to some position, so if
   * `oldest` is still there, the later tombstones are too.
   */
  async #checkDeletes(catchUp: CatchUp, { topic, rank, last }: Progress, oldest: MessageIdAdv): Promise<void> {
    const options = { topic, compacted: true, from: entryOf(oldest) };
    for await (const messages of scanThrough(catchUp, { ...options, prefetch: 1 }, oldest))
      if (messages.some(({ id }) => id.batchIndex === oldest.batchIndex)) return;
    const covers = (id: MessageIdAdv, isDeleted: boolean): boolean => isDeleted && compareEntries(id, oldest) >= 0;
    if (!(await this.#latest.confirm(rank, scanThrough(catchUp, options, last?.id), covers)))
      throw discontinuity(topic);
  }

  /** Forgets the keys whose messages up to the entry `end` are no longer in the compacted view. */
  async #confirmThrough(catchUp: CatchUp, progress: Progress, end: MessageIdAdv): Promise<void> {
    const { topic, rank } = progress;
    let oldest: MessageIdAdv | undefined;
    async function* view(): AsyncGenerator<Message[]> {
      for await (const messages of scanThrough(catchUp, { topic, compacted: true }, end)) {
        oldest ??= messages[0]?.id;
        yield messages;
      }
    }
    if (!(await this.#latest.confirm(rank, view(), (id) => compareEntries(id, end) <= 0))) throw discontinuity(topic);
    progress.oldest = oldest;
  }

  async #apply(catchUp: CatchUp, progress: Progress, messages: readonly Message[]): Promise<void> {
    const { topic, rank } = progress;
    for (const message of messages) {
      const { key, error } = message;
      if (error) checkLasting(message);
      // What compaction does with these cannot be told from the plain log.
      if (isHiddenFromCompaction(message, progress.lastKey))
        throw new NotCacheable(`${topic} has encrypted batches with several keys`);
      if (key === undefined && error && !isIncomplete(message)) throw new NotCacheable(error.message);
      progress.lastKey = key;
      if (key !== undefined) this.#latest.apply(rank, key, message);
    }
    progress.last = positionOf(messages.at(-1) as Message);
    this.#checkSize();
    if (this.#latest.isFull) await this.#latest.stage(catchUp.scanner.signal);
  }
}

function unread(topic: string, rank: number, start: LogStart | undefined): Progress {
  return { topic, rank, floor: start?.floor, start, oldest: undefined, last: undefined, lastKey: undefined };
}

/** Opens a separate scan, and yields the messages up to and including the entry `end`, or up to the present end. */
async function* scanThrough(catchUp: CatchUp, options: ScanOptions, end?: MessageIdAdv): AsyncGenerator<Message[]> {
  const scan = await catchUp.scanner.open(options);
  try {
    for await (const messages of scan.through(end ? entryOf(end) : await scan.lastEntry())) {
      catchUp.onRead(messages.length);
      yield messages;
    }
    if (scan.trimmed) throw discontinuity(scan.topic);
  } finally {
    await scan.close();
  }
}

/** Whether the plain log shows that nothing ever lay in a gap. */
function isEmpty(catchUp: CatchUp, topic: string, { before, after }: Gap): Promise<boolean> {
  return look(catchUp, { topic, from: entryOf(before) }, async (scan) => {
    let message = await scan.next();
    if (!isSameEntry(message?.id, before)) return false;
    while (message && !isAfter(message.id, before)) message = await scan.next();
    return message?.id.batchIndex === after.batchIndex && isSameEntry(message?.id, after);
  });
}

function firstOf(catchUp: CatchUp, options: ScanOptions): Promise<Message | undefined> {
  return look(catchUp, options, (scan) => scan.next());
}

async function look<T>({ scanner }: CatchUp, options: ScanOptions, read: (scan: Scan) => Promise<T>): Promise<T> {
  const scan = await scanner.open({ ...options, prefetch: 1 });
  try {
    return await read(scan);
  } finally {
    await scan.close();
  }
}
