import { generateKeyPairSync } from "node:crypto";
// What the differential programs cannot show: where docs/guides/migration.md says that we differ, and faults.
import Pulsar, { Client, MessageId } from "@pulsekit/compat";
import { expect } from "vitest";
import { eventually, test } from "#harness";

const data = Buffer.from("x");

test("a long loop of sends succeeds, and the default limit applies once the broker is away", async ({
  proxy,
  topic,
  own,
}) => {
  const producer = await own(new Client({ serviceUrl: proxy.url })).createProducer({ topic });
  const sendMany = (count: number) => Promise.all(Array.from({ length: count }, () => producer.send({ data })));
  expect(await sendMany(3000)).toHaveLength(3000);
  proxy.refuse();
  proxy.cut();
  await eventually(() => !producer.isConnected());
  const queued = sendMany(1000);
  await expect(producer.send({ data })).rejects.toThrow(/^Failed to send message: ProducerQueueIsFull$/);
  await proxy.accept();
  expect(await queued).toHaveLength(1000);
});

test("blockIfQueueFull waits for room and keeps the order", async ({ broker, topic, own }) => {
  const client = own(new Client({ serviceUrl: broker.url }));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic, maxPendingMessages: 2, blockIfQueueFull: true });
  await Promise.all("abcdefg".split("").map((letter) => producer.send({ data: Buffer.from(letter) })));
  for (const letter of "abcdefg") expect((await consumer.receive()).getData().toString()).toBe(letter);
});

test("a send times out with the official text, and the error has a code and a cause", async ({ proxy, topic, own }) => {
  const producer = await own(new Client({ serviceUrl: proxy.url })).createProducer({ topic, sendTimeoutMs: 100 });
  proxy.stall("to-client");
  await expect(producer.send({ data })).rejects.toMatchObject({
    name: "Error",
    message: "Failed to send message: TimeOut",
    code: "SEND_TIMEOUT",
    cause: { message: expect.stringContaining(topic) },
  });
  proxy.resume();
});

test("a client may start before its broker, and can be closed while it waits", async ({ proxy, topic, own }) => {
  proxy.refuse();
  const [patient, leaving] = [own(new Client({ serviceUrl: proxy.url })), new Client({ serviceUrl: proxy.url })];
  const opening = patient.createProducer({ topic });
  const abandoned = expect(leaving.createProducer({ topic })).rejects.toThrow(
    "Failed to create producer: AlreadyClosed",
  );
  const hasty = own(new Client({ serviceUrl: proxy.url, operationTimeoutSeconds: 1 }));
  await expect(hasty.getPartitionsForTopic(topic)).rejects.toMatchObject({
    message: "Failed to GetPartitionsForTopic: TimeOut",
    cause: { message: expect.stringContaining(new URL(proxy.url).host) },
  });
  await leaving.close();
  await abandoned;
  await proxy.accept();
  expect((await opening).isConnected()).toBe(true);
});

test("a connection that is lost while a producer opens ends in the official TimeOut", async ({ proxy, topic, own }) => {
  const client = own(new Client({ serviceUrl: proxy.url, operationTimeoutSeconds: 2 }));
  await eventually(() => client.getPartitionsForTopic(topic));
  proxy.refuse();
  proxy.cut();
  await expect(client.createProducer({ topic })).rejects.toThrow(/^Failed to create producer: TimeOut$/);
});

test("closing a producer delivers its open batch, whose lone message has no batch index", async ({
  broker,
  topic,
  own,
}) => {
  const producer = await own(new Client({ serviceUrl: broker.url })).createProducer({
    topic,
    batchingMaxPublishDelayMs: 600_000,
  });
  const sending = producer.send({ data });
  await producer.close();
  expect(String(await sending)).toMatch(/^\(\d+,0,-1,-1\)$/);
});

test("chunking works beside batching, and any property name survives", async ({ broker, topic, own }) => {
  const client = own(new Pulsar.Client({ serviceUrl: broker.url }));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic, chunkingEnabled: true });
  const properties = JSON.parse('{ "__proto__": "a", "length": "b" }');
  await producer.send({ data: Buffer.alloc(6 * 1024 * 1024), properties });
  const message = await consumer.receive();
  expect(message.getData()).toHaveLength(6 * 1024 * 1024);
  expect(Object.entries(message.getProperties())).toEqual(Object.entries(properties));
});

test("a busy listener holds back the broker, and others run on their own threads", async ({
  broker,
  admin,
  topic,
  own,
}) => {
  const client = own(new Client({ serviceUrl: broker.url, messageListenerThreads: 2 }));
  let release = () => {};
  const gate = new Promise<void>((resolve) => (release = resolve));
  const calls = { stuck: 0, free: 0 };
  await client.subscribe({ topic, subscription: "stuck", receiverQueueSize: 2, listener: () => ++calls.stuck && gate });
  await client.subscribe({ topic, subscription: "free", listener: () => calls.free++ });
  const producer = await client.createProducer({ topic, batchingEnabled: false });
  await Promise.all(Array.from({ length: 20 }, () => producer.send({ data })));
  await eventually(() => calls.free === 20 && calls.stuck > 0);
  expect(calls.stuck).toBe(1);
  expect((await admin.topics.stats(topic)).subscriptions.stuck?.msgOutCounter).toBeLessThan(5);
  release();
  await eventually(() => calls.stuck === 20);
});

test("a listener may close its consumer, and is then not called again", async ({ broker, topic, own }) => {
  const client = own(new Client({ serviceUrl: broker.url }));
  const closes: null[] = [];
  await client.subscribe({
    topic,
    subscription: "s",
    async listener(message, consumer) {
      await consumer.acknowledge(message);
      closes.push(await consumer.close());
    },
  });
  const producer = await client.createProducer({ topic, batchingEnabled: false });
  await Promise.all(["a", "b"].map((letter) => producer.send({ data: Buffer.from(letter) })));
  await eventually(() => closes.length > 0);
  const next = await (await client.subscribe({ topic, subscription: "s" })).receive();
  expect([next.getData().toString(), closes]).toEqual(["b", [null]]);
});

test("the limits on lookups and queues, and a reader's names, reach the broker", async ({
  broker,
  admin,
  topic,
  uniqueName,
  own,
}) => {
  const client = own(new Client({ serviceUrl: broker.url, concurrentLookupRequest: 1 }));
  const first = client.createReader({
    topic,
    startMessageId: MessageId.latest(),
    readerName: "r",
    subscriptionRolePrefix: "role",
  });
  await expect(client.createProducer({ topic })).rejects.toThrow(
    "Failed to create producer: TooManyLookupRequestException",
  );
  await first;
  const [name, subscription] =
    Object.entries((await admin.topics.stats(topic)).subscriptions).find(([key]) => key.startsWith("role-")) ?? [];
  expect([name, subscription?.consumers[0]?.consumerName]).toEqual([expect.stringMatching(/^role-reader-/), "r"]);

  const wide = uniqueName();
  await admin.topics.create(wide, { partitions: 2 });
  await client.subscribe({ topic: wide, subscription: "s", receiverQueueSizeAcrossPartitions: 10 });
  await eventually(async () => {
    const { subscriptions } = await admin.topics.stats(`${wide}-partition-0`);
    expect(subscriptions.s?.consumers[0]?.availablePermits).toBe(5);
  });
});

test("readCompacted gives the latest message of each key", async ({ broker, admin, topic, own }) => {
  const client = own(new Client({ serviceUrl: broker.url }));
  await client.subscribe({ topic, subscription: "keep" });
  const producer = await client.createProducer({ topic, batchingEnabled: false });
  for (const text of ["a1", "b1", "a2"]) await producer.send({ data: Buffer.from(text), partitionKey: text[0] });
  await producer.send({ data: Buffer.alloc(0), partitionKey: "b" });
  await admin.topics.compact(topic);
  const reader = await client.createReader({ topic, startMessageId: MessageId.earliest(), readCompacted: true });
  expect((await reader.readNext()).getData().toString()).toBe("a2");
  expect(reader.hasNext()).toBe(false);
});

test("without its public key a producer fails, and with SEND each send does until the key is there", async ({
  broker,
  topic,
  own,
}) => {
  const client = own(new Client({ serviceUrl: broker.url }));
  const consumer = await client.subscribe({ topic, subscription: "s", cryptoFailureAction: "CONSUME" });
  const cryptoKeyReader = new Pulsar.CryptoKeyReader();
  const config = { topic, encryptionKeys: ["k"], cryptoKeyReader, batchingEnabled: false };
  await expect(client.createProducer(config)).rejects.toThrow(/^Failed to create producer: CryptoError$/);

  const producer = await client.createProducer({ ...config, cryptoFailureAction: "SEND" });
  await expect(producer.send({ data })).rejects.toThrow(/^Failed to send message: CryptoError$/);
  expect([producer.getTopic(), producer.isConnected()]).toEqual([`persistent://public/default/${topic}`, false]);
  await producer.flush();

  const { publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = Buffer.from(publicKey.export({ type: "spki", format: "pem" }));
  cryptoKeyReader.getPublicKey = () => ({ key, metadata: {} });
  const sends = ["a", "b"].map((partitionKey) => producer.send({ data, partitionKey }));
  await Promise.all([producer.close(), ...sends]);
  for (const partitionKey of ["a", "b"]) {
    const message = await consumer.receive();
    expect([message.getPartitionKey(), message.getEncryptionContext()?.keys.length]).toEqual([partitionKey, 1]);
  }
});
