import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { findLogStart, isAfter, isIncomplete, type ScanPosition, type TopicPartition } from "@pulsekit/scan";
import type { CachedRows } from "./cached-rows.ts";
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

const BYTES_PER_RUN = 250;

/** Consecutive rows that come from one ledger. */
interface Run {
  readonly start: MessageIdAdv;
  /** The first entry that any of its messages needs. Chunks can put that before `start`. */
  needs: MessageIdAdv;
  firstRow: number;
  rows: number;
}

interface Progress {
  last: ScanPosition | undefined;
  runs: Run[];
}

/** Keeps a row for each retained message. */
export class PlainFollower implements Follower {
  readonly #rows: CachedRows;
  readonly #partitions: Progress[] = [];

  constructor(rows: CachedRows) {
    this.#rows = rows;
  }

  get bytes(): number {
    return this.#partitions.reduce((sum, { runs }) => sum + runs.length * BYTES_PER_RUN, 0);
  }

  catchUp(catchUp: CatchUp): Promise<void> {
    return catchUp.eachPartition(async (topic, rank) => {
      this.#partitions[rank] ??= { last: undefined, runs: [] };
      const progress = this.#partitions[rank];
      const after = progress.last;
      if (after) this.#dropTrimmed(topic, progress, (await findLogStart(catchUp.scanner, topic))?.first);
      const scan = await catchUp.scanner.open({ topic, after });
      if (after && scan.missing) throw discontinuity(topic);
      await readToEnd(catchUp, scan, (messages) => {
        // The first chunks of an incomplete message may lie before the place where this scan began.
        if (after && messages.some(isIncomplete)) throw discontinuity(topic);
        // A transaction held these messages back. Their rows would now come after the rows of the segment's children.
        if (this.#hasRowsAfter(catchUp, rank)) throw discontinuity(topic);
        return this.#append(rank, progress, messages);
      });
    });
  }

  renumber(numbers: Int32Array): void {
    for (const { runs } of this.#partitions) for (const run of runs) run.firstRow = numbers[run.firstRow] as number;
  }

  #hasRowsAfter({ partitions }: CatchUp, rank: number): boolean {
    const { index, sealed } = partitions[rank] as TopicPartition;
    return (
      sealed && partitions.some(({ ancestors }, other) => this.#partitions[other]?.last && ancestors.includes(index))
    );
  }

  /** Retention removes whole ledgers, so the log should begin with one of the runs. */
  #dropTrimmed(topic: string, progress: Progress, first: MessageIdAdv | undefined): void {
    const trimmed = progress.runs.findIndex(({ start }) => isSameEntry(start, first));
    const kept = progress.runs.slice(trimmed);
    if (!first || trimmed < 0 || kept.some(({ needs }) => compareEntries(needs, first) < 0)) throw discontinuity(topic);
    for (const { firstRow, rows } of progress.runs.slice(0, trimmed))
      for (let row = firstRow; row < firstRow + rows; row++) this.#rows.states.drop(row);
    progress.runs = kept;
  }

  #append(rank: number, progress: Progress, messages: readonly Message[]): Promise<void> {
    return this.#rows.append(async (add) => {
      let previous = progress.last?.id;
      let run = progress.runs.at(-1);
      for (const message of messages) {
        const { id } = message;
        checkLasting(message);
        // A reader reports unfinished chunks when it gives up on them, so another read could report them elsewhere.
        if (previous && !isAfter(id, previous)) throw new NotCacheable(`${message.topic} has unfinished chunks`);
        const row = this.#rows.states.length;
        if (!run || run.firstRow + run.rows !== row || id.ledgerId !== previous?.ledgerId) {
          run = { start: startOf(message), needs: startOf(message), firstRow: row, rows: 0 };
          progress.runs.push(run);
        } else if (id.firstChunkMessageId && compareEntries(id.firstChunkMessageId, run.needs) < 0) {
          run.needs = id.firstChunkMessageId;
        }
        run.rows++;
        previous = id;
        const pending = add(rank, message);
        if (pending) await pending;
      }
      progress.last = positionOf(messages.at(-1) as Message);
    });
  }
}
