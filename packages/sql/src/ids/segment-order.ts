// A message id does not include its segment. A parent segment can open a ledger just after its children have opened
// theirs. The parent's last messages then sort after the children's first messages.
import type { TopicPartition } from "@pulsekit/scan";
import { MESSAGE_ID, PARTITION } from "../column-names.ts";
import { quoteName } from "../quote.ts";
import type { Session } from "../session.ts";
import { ID_BOUND, ID_FUNCTION } from "./spellings.ts";

const IN_LOG_ORDER = new RegExp(`\\b(${ID_FUNCTION}|${ID_BOUND})"?\\(`, "i");
const NAMES_PARTITION = new RegExp(PARTITION, "i");

/** Whether a query, after `inLogOrder`, goes by the order of ids and takes no account of their segments. */
export function comparesIdsAlone(sql: string): boolean {
  return IN_LOG_ORDER.test(sql) && !NAMES_PARTITION.test(sql);
}

/** Finds a segment with a row in `view` whose id sorts before the id of a row from one of its ancestors. */
export async function findIdsOutOfOrder(
  session: Session,
  view: string,
  segments: readonly TopicPartition[],
): Promise<{ ancestor: number; segment: number } | undefined> {
  const ledger = `split_part(${MESSAGE_ID}[2:], ',', 1)::BIGINT`;
  const rows = await session.rows(
    `SELECT ${PARTITION}, min(${ledger}), max(${ledger}) FROM ${quoteName(view)} GROUP BY 1`,
  );
  const ledgers = new Map(
    rows.map(([index, first, last]) => [index, { first: first as bigint, last: last as bigint }]),
  );
  for (const { index, ancestors } of segments) {
    const first = ledgers.get(index)?.first;
    const ancestor = ancestors.find((other) => first !== undefined && (ledgers.get(other)?.last ?? -1n) >= first);
    if (ancestor !== undefined) return { ancestor, segment: index };
  }
  return undefined;
}
