import { randomBytes } from "node:crypto";
import { type Client, connect } from "@pulsekit/client";
import { openSql } from "@pulsekit/sql";
import { peakMiB, serveJobs, timed } from "./serve-jobs.ts";
import { expectAnswer, type SqlJob } from "./sql-job.ts";

const MESSAGE_BYTES = 200;
const IN_FLIGHT = 10_000;

async function fill(client: Client, { topic, messages, keys }: SqlJob): Promise<void> {
  const producer = await client.createProducer({ topic, batching: { maxMessages: 100 } });
  // Random text, so that DuckDB cannot make the data small.
  const noise = randomBytes(1 << 20).toString("hex");
  for (let first = 0; first < messages; first += IN_FLIGHT) {
    const sends = Array.from({ length: Math.min(IN_FLIGHT, messages - first) }, (_, offset) => {
      const n = first + offset;
      const start = `{"n":${n},"city":"city-${n % 100}","total":${n % 1000}.5,"note":"`;
      const at = (n * 131) % (noise.length - MESSAGE_BYTES);
      const value = `${start}${noise.slice(at, at + MESSAGE_BYTES - start.length - 2)}"}`;
      return producer.send({ key: `key-${n % keys}`, value });
    });
    await Promise.all(sends);
  }
}

async function query(client: Client, { topic, messages, keys, work }: SqlJob): Promise<void> {
  const sql = await openSql(client);
  const latest = `from "${topic}" where __compacted_query__ = true`;
  if (work === "count") {
    expectAnswer(await (await sql.query(`select count(*)::int as keys ${latest}`)).toArray(), [{ keys }]);
  } else {
    const result = await sql.query(`
      select count(*)::int as keys, min(n)::int as oldest, bit_xor(hash(rows)) is not null as hashed
      from (select * ${latest}) rows`);
    expectAnswer(await result.toArray(), [{ keys, oldest: messages - keys, hashed: true }]);
  }
  await sql.close();
}

await serveJobs(async (job: SqlJob) => {
  const client = await connect(job.url);
  const times = await timed(() => (job.work === "fill" ? fill(client, job) : query(client, job)));
  await client.close();
  return { ...times, peakMiB: peakMiB() };
});
