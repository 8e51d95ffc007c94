import { openSql } from "@pulsekit/sql";
import { test as baseTest } from "#harness";

export const test = baseTest.extend({
  sql: async ({ client, own }, use) => use(await own(openSql(client))),
  rows: ({ sql }, use) => use(async (query, options) => (await sql.query(query, options)).toArray()),
  /** Sends messages, batched unless the options say otherwise, and gives their ids. */
  publish: ({ client }, use) =>
    use(async (topic, messages, options = {}) => {
      const producer = await client.createProducer({ topic, ...options });
      const ids = await Promise.all(messages.map((message) => producer.send(message)));
      await producer.close();
      return ids;
    }),
});
