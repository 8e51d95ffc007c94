import { Client, MessageId, type Producer, type Reader } from "@pulsekit/compat";
import { expect } from "vitest";
import { eventually, test } from "#harness";

// On the embedded broker all of these share its thread, where a blocking `hasNext()` would never return.
const startMessageId = MessageId.earliest();
const numbers = (count: number) => Array.from({ length: count }, (_, index) => String(index));
const sendAll = (producer: Producer, texts: string[]) =>
  Promise.all(texts.map((text) => producer.send({ data: Buffer.from(text) })));

async function readToEnd(reader: Reader) {
  const texts: string[] = [];
  while (reader.hasNext()) texts.push((await reader.readNext()).getData().toString());
  return texts;
}

for (const receiverQueueSize of [0, 1, 1000]) {
  test(`the loop reads exactly to the end with a queue of ${receiverQueueSize}`, async ({
    broker,
    admin,
    topic,
    own,
  }) => {
    await admin.topics.create(topic, { partitions: 3 });
    const client = own(new Client({ serviceUrl: broker.url }));
    await client.subscribe({ topic, subscription: "keep" });
    await sendAll(await client.createProducer({ topic, batchingMaxMessages: 7 }), numbers(100));
    const reader = await client.createReader({ topic, startMessageId, receiverQueueSize });
    expect((await readToEnd(reader)).toSorted()).toEqual(numbers(100).toSorted());
    await reader.seek(startMessageId);
    expect(await readToEnd(reader)).toHaveLength(100);
    await expect(reader.readNext(20)).rejects.toThrow(/^Failed to receive message: TimeOut$/);
    expect(reader.hasNext()).toBe(false);
  });
}

test("a send or flush through another client shows at once, though the reader's link is slower", async ({
  broker,
  proxy,
  topic,
  own,
}) => {
  const producer = await own(new Client({ serviceUrl: broker.url })).createProducer({ topic });
  const reader = await own(new Client({ serviceUrl: proxy.url })).createReader({ topic, startMessageId });
  proxy.delay(40);
  for (const text of numbers(3)) {
    expect(reader.hasNext()).toBe(false);
    await sendAll(producer, [text]);
    expect(await readToEnd(reader)).toEqual([text]);
    const sending = sendAll(producer, numbers(2));
    await producer.flush();
    expect(await readToEnd(reader)).toEqual(numbers(2));
    await sending;
  }
});

test("a program that polls sees what others send", async ({ broker, client, topic, own }) => {
  const reader = await own(new Client({ serviceUrl: broker.url })).createReader({
    topic,
    startMessageId,
    receiverQueueSize: 0,
  });
  expect(reader.hasNext()).toBe(false);
  await (await client.createProducer({ topic })).send({ value: "foreign" });
  await eventually(() => reader.hasNext());
  expect(await readToEnd(reader)).toEqual(["foreign"]);
});

test("a lost connection does not end the loop early", async ({ broker, proxy, topic, own }) => {
  const direct = own(new Client({ serviceUrl: broker.url }));
  await direct.subscribe({ topic, subscription: "keep" });
  await sendAll(await direct.createProducer({ topic, batchingEnabled: false }), numbers(12));
  const reader = await own(new Client({ serviceUrl: proxy.url })).createReader({
    topic,
    startMessageId,
    receiverQueueSize: 1,
  });
  const texts: string[] = [];
  while (reader.hasNext()) {
    if (texts.length % 4 === 1) proxy.cut();
    texts.push((await reader.readNext()).getData().toString());
  }
  expect(texts).toEqual(numbers(12));
});

test("while the broker cannot be asked it throws, and holds up no producer", async ({ broker, proxy, topic, own }) => {
  const producer = await own(new Client({ serviceUrl: broker.url })).createProducer({ topic });
  const reader = await own(new Client({ serviceUrl: proxy.url })).createReader({ topic, startMessageId });
  proxy.refuse();
  proxy.cut();
  await eventually(() => !reader.isConnected());
  await sendAll(producer, ["meanwhile"]);
  expect(() => reader.hasNext()).toThrow(/^Failed to check if next message is available: TimeOut$/);
  await proxy.accept();
  await eventually(() => reader.hasNext());
  expect(await readToEnd(reader)).toEqual(["meanwhile"]);
  await reader.close();
  expect(() => reader.hasNext()).toThrow("Failed to check if next message is available: AlreadyClosed");
  await expect(reader.readNext()).rejects.toThrow("Failed to receive message: AlreadyClosed");
});
