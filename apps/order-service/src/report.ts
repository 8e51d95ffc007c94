import type { Client } from "@pulsekit/client";
import { openSql, type SqlRow } from "@pulsekit/sql";

/**
 * Counts the orders and sums their cents, by city and status. `__compacted_query__` keeps only the latest message of
 * each key, so an order that was declined and later paid counts once. Counts and sums arrive as `bigint`.
 */
export async function salesReport(client: Client, signal?: AbortSignal): Promise<SqlRow[]> {
  const sql = await openSql(client);
  try {
    const result = await sql.query(
      `select city, status, count(*) as orders, sum(cents) as cents
       from payments where __compacted_query__ = true
       group by all order by all`,
      { signal },
    );
    return await result.toArray();
  } finally {
    await sql.close();
  }
}
