import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually } from "#harness";
import {
  bytes,
  code,
  decodeFrame,
  expectNothingMore,
  heard,
  range,
  readAll,
  sendAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

const subscription = "s";
const fields = {
  key: Uint8Array.of(0, 255),
  orderingKey: "order",
  eventTime: 1_700_000_000_000,
  properties: { colour: "red" },
};
const carried = { key: "AP8=", keyIsBase64: true, orderingKey: Buffer.from("order"), eventTime: 1_700_000_000_000 };

test.for(["shared", "key-shared", "exclusive", "failover"])(
  "nacks on %s end in one dead letter with all its fields",
  async (type, { client, admin, topic, backlogIs }) => {
    const consumer = await client.subscribe({
      topic,
      subscription,
      type,
      nackDelayMs: 0,
      deadLetter: { maxRedeliveries: 2 },
    });
    const letters = heard(consumer, "deadLettered");
    const producer = await client.createProducer({ topic });
    const [, id] = await Promise.all(
      ["fine", "poison", "also fine"].map((value) => producer.send({ value, ...fields })),
    );
    const counts = [];
    const running = consumer.run((message) => {
      if (text(message) === "poison") throw new Error(`attempt ${counts.push(message.redeliveryCount)}`);
    });
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);

    const deadLetterTopic = `${producer.topic}-s-DLQ`;
    const origin = {
      REAL_TOPIC: producer.topic,
      REAL_SUBSCRIPTION: "s",
      ORIGIN_MESSAGE_ID: String(id),
      ORIGIN_MESSAGE_IDY_TIME: String(id),
    };
    expect(counts).toEqual([0, 1, 2]);
    expect(await readAll(client, deadLetterTopic)).toMatchObject([
      { ...carried, value: Buffer.from("poison"), properties: { colour: "red", ...origin } },
    ]);
    expect(letters).toMatchObject([{ topic: deadLetterTopic }]);
    expect(await admin.subscriptions.list(deadLetterTopic)).toContain("dead-letters");
  },
);

test.for(["shared", "exclusive"])(
  "reconsumeLater on %s waits each delay, and then dead-letters",
  async (type, { client, admin, topic, backlogIs }) => {
    await admin.topics.create(topic, { partitions: 2 });
    const consumer = await client.subscribe({
      topic,
      subscription,
      type,
      retry: true,
      deadLetter: { maxRedeliveries: 2, initialSubscription: "audit" },
    });
    const producer = await client.createProducer({ topic });
    const id = await producer.send({ value: null, ...fields });
    let message = await takeOne(consumer);
    for (const [times, delayMs] of [
      ["1", 300],
      ["2", 1200],
    ]) {
      const askedAt = Date.now();
      await consumer.reconsumeLater(message, { delayMs, properties: { why: `try ${times}` } });
      message = await takeOne(consumer);
      expect(Date.now() - askedAt).toBeGreaterThanOrEqual(delayMs);
      expect(message).toMatchObject({
        ...carried,
        value: null,
        topic: `${producer.topic}-s-RETRY`,
        properties: { RECONSUMETIMES: times, DELAY_TIME: String(delayMs), why: `try ${times}` },
      });
    }
    await consumer.reconsumeLater(message, { delayMs: 0 });

    const properties = {
      colour: "red",
      RECONSUMETIMES: "3",
      REAL_TOPIC: producer.topic,
      ORIGIN_MESSAGE_ID: String(id),
    };
    expect(await readAll(client, `${topic}-s-DLQ`)).toMatchObject([{ ...carried, value: null, properties }]);
    await Promise.all([backlogIs(0), backlogIs(0, `${topic}-s-RETRY`), backlogIs(1, `${topic}-s-DLQ`, "audit")]);
    expect(consumer.stats()).toMatchObject({ retriedMessages: 2, deadLetteredMessages: 1 });
  },
);

test.for([
  ["reconsumeLater", 8_085_120],
  ["nack", 8_085_120],
  ["reconsumeLater", 3 * 5_242_880],
])(
  "%s takes a message of %i bytes to the dead letters, once and byte for byte",
  async ([way, size], { client, topic, backlogIs }) => {
    const retry = way === "reconsumeLater";
    const consumer = await client.subscribe({
      topic,
      subscription,
      type: "shared",
      retry,
      nackDelayMs: 0,
      deadLetter: { maxRedeliveries: 2 },
    });
    const value = bytes(size);
    const id = await (await client.createProducer({ topic, chunking: true })).send({ value, key: "big" });
    for (const _ of range(3)) {
      const message = await takeOne(consumer);
      expect(message.value.equals(value)).toBe(true);
      if (retry) await consumer.reconsumeLater(message, { delayMs: 0 });
      else consumer.nack(message);
    }
    await Promise.all([backlogIs(0), retry && backlogIs(0, `${topic}-s-RETRY`)]);
    const letters = await readAll(client, `${topic}-s-DLQ`);
    expect(
      letters.map((letter) => [letter.value.equals(value), letter.key, letter.properties.ORIGIN_MESSAGE_ID]),
    ).toEqual([[true, "big", String(id)]]);
  },
);

test.for(["reconsumeLater", "nack"])(
  "when the copy of %s is refused, the original comes again and the error is reported",
  async (way, { proxied, proxy, client, topic, backlogIs }) => {
    const retry = way === "reconsumeLater";
    const consumer = await proxied.subscribe({
      topic,
      subscription,
      type: "shared",
      retry,
      nackDelayMs: 0,
      deadLetter: { maxRedeliveries: 0 },
    });
    const errors = heard(consumer, "error");
    const acks = proxy.record("to-broker", "ACK");
    await (await client.createProducer({ topic })).send({ value: "precious" });
    void proxy.next("to-broker", "SEND", (frame) => {
      const { producerId, sequenceId } = decodeFrame(frame);
      frame.connection.inject(
        "to-client",
        encodeCommand({ type: "sendError", producerId, sequenceId, error: "NotAllowedError", message: "no room" }),
      );
      return "drop";
    });
    const secondCopy = proxy.next("to-client", "SEND_RECEIPT", () => void errors.push(acks.length));
    const message = await takeOne(consumer);
    if (retry) errors.push(await consumer.reconsumeLater(message, { delayMs: 0 }).catch((error) => error));
    else consumer.nack(message);

    await Promise.all([secondCopy, backlogIs(0)]);
    expect(errors).toEqual([code("REPUBLISH_FAILED"), 0]);
    expect((await readAll(client, `${topic}-s-DLQ`)).map(text)).toEqual(["precious"]);
  },
);

test("every failed member of a batch is copied before the batch is acked", async ({ client, topic, backlogIs }) => {
  const deadLetter = { maxRedeliveries: 1, topic: `${topic}-graveyard` };
  const consumer = await client.subscribe({ topic, subscription, type: "shared", nackDelayMs: 0, deadLetter });
  const producer = await client.createProducer({ topic });
  await sendAll(producer, range(5));
  for (const _ of range(2)) for (const message of await take(consumer, 5)) consumer.nack(message);
  await backlogIs(0);
  expect((await readAll(client, deadLetter.topic)).map(text)).toEqual(["0", "1", "2", "3", "4"]);
  await expectNothingMore(producer, consumer);
});

test("a dead letter carries its writer's schema", async ({ client, topic }) => {
  const info = { name: "text", type: "String", definition: new Uint8Array(0), properties: {} };
  const producer = await client.createProducer({ topic, schema: { info, encode: String } });
  const consumer = await client.subscribe({ topic, subscription, nackDelayMs: 0, deadLetter: { maxRedeliveries: 0 } });
  await producer.send({ value: "typed" });
  consumer.nack(await takeOne(consumer));
  await eventually(() => consumer.stats().deadLetteredMessages === 1);
  const [{ topic: deadLetterTopic, schemaVersion: version }] = await readAll(client, `${topic}-s-DLQ`);
  expect(version).toBeDefined();
  expect(await client.getSchema(deadLetterTopic, { version })).toMatchObject({ type: "String" });
});

test("retry topics of Java's older naming are used if they exist", async ({ client, admin, topic, uniqueName }) => {
  const name = uniqueName("s");
  await admin.topics.create(`${name}-RETRY`, { partitions: 1 });
  const consumer = await client.subscribe({ topic, subscription: name, retry: true });
  expect(consumer.topics).toContain(`persistent://public/default/${name}-RETRY-partition-0`);
});
