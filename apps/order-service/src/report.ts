import type { Client } from "@pulsekit/client";
import { openSql, type SqlRow } from "@pulsekit/sql";

/** Orders and their value by city and status. The compacted view counts each order once, by the bank's latest answer. */
export async function salesReport(client: Client): Promise<SqlRow[]> {
  const sql = await openSql(client);
  try {
    const result = await sql.query(`
      select city, status, count(*) as orders, sum(cents) as cents
      from payments where __compacted_query__ = true
      group by all order by all`);
    return await result.toArray();
  } finally {
    await sql.close();
  }
}
