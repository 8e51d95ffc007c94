import { isDeepStrictEqual } from "node:util";
import type { Message, PulsekitError } from "@pulsekit/contracts";
import type { ScanPosition, TopicPartition } from "@pulsekit/scan";
import type { Position } from "./position.ts";
import type { TableChange, TableRebuildReason } from "./types.ts";

/** The rows that are built from the messages of one log, with their indexes. */
export interface Rows<Row> {
  readonly size: number;
  /** Set only if the rows are in a store. */
  readonly progress: Progress | undefined;
  has(key: string): boolean;
  get(key: string): Row | undefined;
  keys(): MapIterator<string>;
  values(): MapIterator<Row>;
  entries(): MapIterator<[string, Row]>;
  find(term: string): [string, Row][];
  /** `terms` is absent in a table without indexes. It throws `ROW_NOT_STORABLE` before it changes anything. */
  set(key: string, row: Row, terms: readonly string[] | undefined): void;
  delete(key: string): void;
}

/** Why stored rows cannot be trusted. */
export interface Doubt {
  readonly reason: TableRebuildReason;
  /** A sentence without its full stop. */
  readonly explanation: string;
}

/** How far a stored table has read one partition. */
export interface Checkpoint {
  /** The last message that was applied. */
  readonly after: ScanPosition;
  /** See `LogStart.floor`. */
  readonly floor: Position | undefined;
}

/** A segment of a scalable topic, as a table last saw it. */
export interface KnownSegment extends Pick<TopicPartition, "name" | "index" | "sealed" | "createdAt"> {
  /** Whether it is sealed, and all of it has been applied. */
  readonly finished: boolean;
}

/** Which messages the stored rows reflect. It is saved together with the rows. */
export interface Progress {
  /** The checkpoints by partition name. A partition has none until one of its messages has been applied. */
  readonly checkpoints: ReadonlyMap<string, Checkpoint>;
  /** The segments last passed to `noteSegments`. A classic topic has none. */
  readonly segments: readonly KnownSegment[];
  /** Call it before a segment's first message, and after its last. */
  noteSegments(segments: readonly KnownSegment[]): void;
  /** Call it before a partition's first message in this run. */
  begin(partition: string, floor: Position | undefined): void;
  /** Call it for every message, straight after the change that it makes. */
  passed(message: Message): void;
  /**
   * Records that the message was not applied, or that its row is missing from an index. Every later start reports the
   * error again, until the key gets a new message.
   */
  skipped(message: Message, error: PulsekitError): void;
  /** Makes the next start rebuild the table. */
  doubt(doubt: Doubt): void;
}

/** Where a view keeps its rows. It has one set of rows that the view serves and, during a rebuild, a spare set. */
export interface RowKeeper<Row> {
  readonly rows: Rows<Row>;
  createSpare(): Promise<Rows<Row>>;
  /** Makes the spare rows the ones that are served, in one step. The old ones can be read until `dropSpare`. */
  swap(): void;
  dropSpare(): Promise<void>;
  /** Resolves once the rows would survive a crash. For rows in memory, it resolves at once. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** The changes that turn `earlier` into `later`: first the deletes, then the rows that are new or differ. */
export function* changesBetween<Row>(earlier: Rows<Row>, later: Rows<Row>): Generator<TableChange<Row>> {
  for (const key of earlier.keys()) if (!later.has(key)) yield { key, value: null, previous: earlier.get(key) };
  for (const [key, value] of later.entries()) {
    const previous = earlier.get(key);
    if (!isDeepStrictEqual(value, previous) || !earlier.has(key)) yield { key, value, previous };
  }
}
