import { formatResult } from "../../sql/formats.ts";
import { ensure } from "../ensure.ts";
import type { DemoStep } from "../step.ts";

export const queryStep: DemoStep = {
  title: "SQL reads the latest row of each order from the topic",
  async run({ client, signal, topic, say }) {
    const { openSql } = await import("@pulsekit/sql");
    const orders = `"${topic("orders")}"`;
    const latest = `from ${orders} where __compacted_query__ = true`;
    const sql = await openSql(client);
    try {
      const query = `select __key__, customer, city, status, total, __message_id__\n${latest} order by __key__;`;
      let printed = "";
      for await (const text of formatResult(await sql.query(query, { signal }), "table")) printed += text;
      say(`${query}\n${printed.trimEnd()}`);

      const counts = `select count(*) as kept, count(distinct __key__) as keys, (select count(*) from ${orders}) as sent ${latest}`;
      const [{ kept = 0n, keys, sent = 0n } = {}] = await (await sql.query(counts, { signal })).toArray();
      ensure(kept === keys && Number(kept) > 0 && Number(kept) < Number(sent), "the query has one row for each order");
      say(`Without the flag, the table has all ${Number(sent)} messages. \`pulsekit sql\` opens a shell.`);
    } finally {
      await sql.close();
    }
  },
};
