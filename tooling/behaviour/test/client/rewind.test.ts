import { expect } from "vitest";
import { numbers, range, sendAll, take, takeOne, test } from "./support.ts";

const subscription = "s";

// Without the wait for the broker's read, about one in seven of these rewinds skips entries on Apache Pulsar.
test.for([
  ["exclusive", false],
  ["failover", false],
  ["exclusive", true],
])(
  "rewinds in a backlog skip nothing on %s, with readCompacted %s",
  async ([type, readCompacted], { client, topic }) => {
    await sendAll(await client.createProducer({ topic, batching: false }), range(2000));
    const consumer = await client.subscribe({ topic, subscription, type, readCompacted, from: "earliest" });
    for (const round of range(40)) {
      const count = 110 + ((round * 37) % 200);
      expect(numbers(await take(consumer, count))).toEqual(range(count));
      consumer.redeliverAll();
    }
  },
);

test("a rewind comes although an earlier consumer has acked the topic's end", async ({ client, topic }) => {
  const first = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic, batching: false }), range(2));
  await first.ackAndWait((await take(first, 2))[1]);
  await first.close();
  const second = await client.subscribe({ topic, subscription, nackDelayMs: 0 });
  second.nack(await takeOne(second));
  expect(await takeOne(second)).toMatchObject({ value: Buffer.from("0"), redeliveryCount: 1 });
});

test.for(["ack", "ackCumulative"])("an aborted %s in a backlog skips nothing", async (ack, { client, topic }) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(2000));
  const consumer = await client.subscribe({ topic, subscription, from: "earliest" });
  for (const round of range(15)) {
    const count = 110 + ((round * 37) % 200);
    const messages = await take(consumer, count);
    expect(numbers(messages)).toEqual(range(count));
    const transaction = await client.beginTransaction();
    consumer[ack](messages.at(-1), { transaction });
    await transaction.abort();
  }
});
