import { expect } from "vitest";
import { code, range, takeOne, test } from "./support.ts";

const subscription = "s";
/** Enough of them fill several slabs. */
const SIZE = 60_000;
const COUNT = 100;

const payloadOf = (index: number, size = SIZE) => Buffer.alloc(size, `${index} `);
const indexOf = (message) => Number(message.properties.index);
const isIntact = (message) => message.data.equals(payloadOf(indexOf(message), message.data.length));
const send = (producer, indexes: number[], size = SIZE) =>
  Promise.all(
    indexes.map((index) => producer.send({ value: payloadOf(index, size), properties: { index: `${index}` } })),
  );

/** Sends a few at a time, so that later ones are read after earlier ones have been settled. */
async function passThrough(producer, consumer, indexes: number[], settle, size = SIZE) {
  const messages = [];
  for (let at = 0; at < indexes.length; at += 10) {
    const group = indexes.slice(at, at + 10);
    await send(producer, group, size);
    for (const index of group) {
      const message = await takeOne(consumer);
      expect({ index: indexOf(message), isIntact: isIntact(message) }).toEqual({ index, isIntact: true });
      messages.push(message);
      settle(message);
    }
  }
  return messages;
}

test.for([
  { type: "exclusive", size: SIZE, count: COUNT },
  { type: "shared", size: 300_000, count: 40 },
])(
  "with reusePayloads, a $type consumer reads into the memory of acked messages",
  async ({ type, size, count }, { client, topic }) => {
    const consumer = await client.subscribe({ topic, subscription, type, reusePayloads: true });
    const producer = await client.createProducer({ topic });
    // A garbage collection may take the spare memory, but not every time.
    let isReused = false;
    for (let pass = 0; pass < 5 && !isReused; pass++) {
      const messages = await passThrough(
        producer,
        consumer,
        range(count, pass * count),
        (each) => consumer.ack(each),
        size,
      );
      isReused = !messages.every(isIntact);
    }
    expect(isReused).toBe(true);
  },
);

test("reusePayloads spares what is unacked, what was acked by id, and other consumers' messages", async ({
  client,
  topic,
}) => {
  const consumer = await client.subscribe({ topic, subscription, reusePayloads: true });
  const other = await client.subscribe({ topic: `${topic}-other`, subscription });
  const producer = await client.createProducer({ topic });
  const otherProducer = await client.createProducer({ topic: `${topic}-other` });
  const spared = [];
  const settle = (message) => {
    const index = indexOf(message);
    if (index === 40 || index === 81) spared.push(message);
    if (index !== 40) consumer.ack(index === 81 ? message.id : message);
    // A second ack must not count for the other message of the batch.
    if (index === 41) consumer.ack(message);
  };
  await passThrough(producer, consumer, range(120), settle);
  spared.push(...(await passThrough(otherProducer, other, range(10), (message) => other.ack(message))));
  await passThrough(producer, consumer, range(COUNT, 120), settle);
  expect(spared.map(isIntact)).toEqual(range(12).map(() => true));
});

test("reusePayloads spares what was acked cumulatively", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, reusePayloads: true });
  const producer = await client.createProducer({ topic, batching: false });
  const acks: Promise<void>[] = [];
  const messages = await passThrough(producer, consumer, range(COUNT), (message) =>
    acks.push(consumer.ackAndWait(message, { cumulative: true })),
  );
  await Promise.all(acks);
  expect(messages.filter((message) => !isIntact(message)).map(indexOf)).toEqual([]);
});

test("with reusePayloads, a redelivery stays whole when the first delivery is acked", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, reusePayloads: true });
  const producer = await client.createProducer({ topic, batching: false });
  const ack = (message) => consumer.ack(message);
  await passThrough(producer, consumer, range(60), ack);
  const [first] = await passThrough(producer, consumer, [60], () => {});
  consumer.redeliverAll();
  const second = await takeOne(consumer);
  consumer.ack(first);
  await passThrough(producer, consumer, range(COUNT, 61), ack);
  expect({ index: indexOf(second), isIntact: isIntact(second) }).toEqual({ index: 60, isIntact: true });
});

test("with reusePayloads, a dead letter is whole, and one of an acked message is refused", async ({
  client,
  topic,
}) => {
  const deadLetter = { topic: `${topic}-dead` };
  const letters = await client.subscribe({ topic: deadLetter.topic, subscription });
  const consumer = await client.subscribe({ topic, subscription, type: "shared", deadLetter, reusePayloads: true });
  const producer = await client.createProducer({ topic, batching: false });
  let copied: Promise<void> | undefined;
  const messages = await passThrough(producer, consumer, range(COUNT + 40), (message) => {
    if (indexOf(message) === 50) copied = consumer.deadLetter(message);
    consumer.ack(message);
  });
  await copied;
  expect(isIntact(messages[50]), "the original").toBe(true);
  expect((await takeOne(letters)).data.equals(payloadOf(50)), "the copy").toBe(true);
  await expect(consumer.deadLetter(messages[70])).rejects.toEqual(code("INVALID_MESSAGE"));
});
