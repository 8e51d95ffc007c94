import { isDeepStrictEqual } from "node:util";
import { onAbort } from "@pulsekit/support";
import { KEY, MESSAGE_ID, PUBLISH_TIME } from "../column-names.ts";
import type { PayloadProjection, ShapeRows } from "../load/payloads.ts";
import type { ScanPlan } from "../load/topic-scan.ts";
import { SAMPLE_BYTES, SAMPLE_ROWS } from "../read/message-sieve.ts";
import { infersFromSample, type TimeWindow } from "../read/narrowing.ts";
import type { Session } from "../session.ts";
import type { QueryWarning } from "../types.ts";
import type { CachedTopic, CaughtUp } from "./cached-topic.ts";
import type { ShapeCount } from "./row-states.ts";
import type { SharedTable } from "./shared-table.ts";

/** The cached rows that one scan sees. They stay as they are until its session closes. */
export interface CachedSelection {
  /** The SQL to select the rows from. It has every metadata and payload column. */
  readonly source: string;
  readonly rows: number;
  /** How many messages were read to bring the rows up to date. */
  readonly messages: number;
  /** How many of the rows lie outside the query's time window. */
  readonly untimely: number;
  readonly projection: PayloadProjection;
  /** The warnings about payloads. */
  readonly warnings: readonly QueryWarning[];
  /** The partitions on which an open transaction holds messages back. */
  readonly heldBack: readonly string[];
}

/** Selects a scan's cached rows. Returns `undefined` if an uncached read might give different columns or warnings. */
export async function selectRows(
  session: Session,
  { rows: { states, table }, payloads }: CachedTopic,
  { found, narrowing, used, compacted, table: variable }: ScanPlan,
  { messages, heldBack }: CaughtUp,
): Promise<CachedSelection | undefined> {
  const chosen = found.partitions.filter(({ index }) => narrowing.partitions?.includes(index) ?? true);
  const names = new Set(chosen.map(({ name }) => name));
  const ranks = new Set(found.partitions.flatMap(({ name }, rank) => (names.has(name) ? [rank] : [])));
  const isAll = ranks.size === found.partitions.length;
  const set = states.shown(isAll ? undefined : ranks);
  const counts = states.countShapes(set);
  const shapes = counts.map(({ shape }) => shape);
  const projection = payloads.projection(shapes, used);
  const warns = (some: readonly number[]): boolean => {
    const withoutExamples = some.map((shape) => ({ shape, count: 1, first: [] }));
    return payloads.warnings(withoutExamples, used).length > 0;
  };
  const hasWarnings = warns(shapes);

  // A narrowed read without the cache sees only a sample and the rows that it wants. The cached rows give the same
  // result only if the remaining rows add no columns or warnings.
  const takesSome = (narrowing.limit ?? narrowing.ids ?? narrowing.top ?? narrowing.hasKey) !== undefined;
  if ((takesSome || !isAll) && !payloads.answersSubsets) return undefined;
  if (takesSome) {
    const sample = infersFromSample(narrowing, compacted) ? states.firstShapes(set, SAMPLE_ROWS, SAMPLE_BYTES) : shapes;
    if (hasWarnings || warns(sample) || set.count === 0) return undefined;
    if (!isDeepStrictEqual(payloads.projection(sample, used), projection)) return undefined;
  }

  table.retain();
  onAbort(session.signal, () => table.release());
  const source = await table.source(session, set, variable);
  return {
    source,
    untimely: await countOutside(session, source, narrowing.withClockSkew ?? {}),
    rows: set.count,
    messages,
    projection,
    warnings: hasWarnings ? payloads.warnings(await withExamples(session, table, counts), used) : [],
    // Any partition may hold a later message of a key.
    heldBack: compacted ? heldBack : heldBack.filter((name) => names.has(name)),
  };
}

async function countOutside(session: Session, source: string, { from, to }: TimeWindow): Promise<number> {
  if (from === undefined && to === undefined) return 0;
  const [row] = await session.rows(
    `SELECT count(*) FROM ${source} WHERE epoch_ms(${PUBLISH_TIME}) NOT BETWEEN $1::DOUBLE AND $2::DOUBLE`,
    [String(from ?? "-inf"), String(to ?? "inf")],
  );
  return Number(row?.[0]);
}

async function withExamples(session: Session, table: SharedTable, counts: readonly ShapeCount[]): Promise<ShapeRows[]> {
  const numbers = counts.flatMap(({ first }) => first.map(({ row }) => row));
  const found = await session.rows(
    `SELECT rowid, ${MESSAGE_ID}, ${KEY}, note FROM ${table.sql} WHERE rowid IN (SELECT unnest($1::VARCHAR::BIGINT[]))`,
    [`[${numbers.join()}]`],
  );
  const byNumber = new Map(found.map(([row, ...values]) => [Number(row), values as (string | null)[]]));
  return counts.map(({ shape, count, first }) => ({
    shape,
    count,
    first: first.map(({ row, position }) => {
      const [id, key, note = null] = byNumber.get(row) ?? [];
      return { position, id: id ?? "", key: key ?? undefined, note };
    }),
  }));
}
