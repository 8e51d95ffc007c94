import { expect } from "vitest";
import { eventually, testOn } from "#harness";
import { bytes, code, expectNothingMore } from "../../test/client/support.ts";

const test = testOn("pulsar");

test("a topic's size policy refuses chunks without leaving an orphan", async ({ broker, client, topic }) => {
  const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 5000 } });
  const policy = await fetch(`${broker.adminUrl}/admin/v2/persistent/public/default/${topic}/maxMessageSize`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "2000",
  });
  expect(policy.status).toBe(204);
  await eventually(() => expect(producer.send({ value: bytes(3000) })).rejects.toEqual(code("NOT_ALLOWED")));

  const consumer = await client.subscribe({ topic, subscription: "s" });
  await expect(producer.send({ value: bytes(10_100) })).rejects.toEqual(code("NOT_ALLOWED"));
  await expectNothingMore(producer, consumer);
  expect(consumer.stats().discardedMessages).toBe(0);
});
