import { expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import {
  bytes,
  code,
  expectNothingMore,
  numbers,
  range,
  readAll,
  sendAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

const subscription = "s";

test("sends across topics appear on commit, and never after a throw", async ({ client, admin, topic }) => {
  const other = `${topic}-other`;
  await admin.topics.create(other, { partitions: 2 });
  const producers = await Promise.all(
    [topic, other].map((name) => client.createProducer({ topic: name, chunking: { maxChunkBytes: 1000 } })),
  );
  const sendIn = (transaction, value) =>
    Promise.all(
      producers.flatMap((producer) =>
        range(2).map((key) => producer.send({ value, key: String(key) }, { transaction })),
      ),
    );
  const failing = client.transaction(async (transaction) => {
    await sendIn(transaction, bytes(2500));
    throw new Error("changed my mind");
  });
  await expect(failing).rejects.toThrow("changed my mind");

  const result = await client.transaction(async (transaction) => {
    await sendIn(transaction, "kept");
    // Pulsar 3.0.0 counts the messages of an open transaction as available, so the read would wait for its end.
    if (!onOldestPulsar) expect(await readAll(client, topic)).toEqual([]);
    return "done";
  });
  expect(result).toBe("done");
  for (const name of [topic, other])
    await eventually(async () => expect((await readAll(client, name)).map(text)).toEqual(["kept", "kept"]));
});

test.for([
  ["shared", true],
  ["shared", false],
  ["exclusive", true],
])(
  "acks on %s, with batching %s, hold on commit and come back on abort",
  async ([type, batching], { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type });
    const producer = await client.createProducer({ topic, batching });
    await sendAll(producer, range(3));
    const aborted = await client.beginTransaction();
    for (const message of await take(consumer, 3)) consumer.ack(message, { transaction: aborted });
    await aborted.abort();

    const again = new Map();
    while (again.size < 3) {
      const message = await takeOne(consumer);
      again.set(text(message), message);
    }
    for (const message of again.values())
      await client.transaction((transaction) => consumer.ack(message, { transaction }));
    await backlogIs(0);
  },
);

test("a cumulative ack in a transaction covers what came before", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic, batching: { maxMessages: 3 } }), range(6));
  const messages = await take(consumer, 6);
  await client.transaction((transaction) => consumer.ackAndWait(messages[3], { transaction, cumulative: true }));
  await consumer.close();
  expect(numbers(await take(await client.subscribe({ topic, subscription }), 2))).toEqual([4, 5]);
});

test("a failed send or a conflicting ack aborts the commit", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared" });
  const producer = await client.createProducer({ topic });
  const withOversized = client.transaction((transaction) => {
    for (const value of ["small", bytes(6_000_000)]) producer.send({ value }, { transaction }).catch(() => {});
  });
  await expect(withOversized).rejects.toMatchObject({ code: "TRANSACTION_ABORTED", cause: code("MESSAGE_TOO_LARGE") });

  const message = await expectNothingMore(producer, consumer);
  const [first, second] = [await client.beginTransaction(), await client.beginTransaction()];
  await consumer.ackAndWait(message, { transaction: first });
  consumer.ack(message, { transaction: second });
  await expect(second.commit()).rejects.toMatchObject({
    code: "TRANSACTION_ABORTED",
    cause: code("TRANSACTION_CONFLICT"),
  });
  await first.commit();
  await expect(producer.send({ value: "late" }, { transaction: first })).rejects.toEqual(code("TRANSACTION_ENDED"));
});

test("a transaction that times out is aborted, and cannot be committed", async ({ client, topic }) => {
  const reader = await client.createReader({ topic });
  const producer = await client.createProducer({ topic });
  // The first transaction on a topic is slow on Apache Pulsar, and must not use up the short timeout.
  await client.transaction((transaction) => producer.send({ value: "first" }, { transaction }));
  await takeOne(reader);
  const transaction = await client.beginTransaction({ timeoutMs: 3000 });
  await producer.send({ value: "never" }, { transaction });
  await expectNothingMore(producer, reader);
  await expect(transaction.commit()).rejects.toEqual(code("TRANSACTION_ENDED"));
});

test("a message comes again if its ack never got into the transaction", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared" });
  await sendAll(await client.createProducer({ topic }), ["order"]);
  const message = await takeOne(consumer);
  const transaction = await client.beginTransaction({ timeoutMs: 1 });
  let probes = 0;
  // A send that is refused shows that the broker has aborted the transaction.
  await eventually(async () => {
    const probe = await client.createProducer({ topic: `${topic}-${probes++}` });
    const sending = probe.send({ value: "" }, { transaction });
    expect(await sending.catch((error) => error)).toEqual(code("TRANSACTION_ENDED"));
  });
  consumer.ack(message, { transaction });
  await expect(transaction.commit()).rejects.toEqual(code("TRANSACTION_ABORTED"));
  expect(text(await takeOne(consumer))).toBe("order");
});

test("a commit whose answer is lost is never reported as aborted", async ({ proxied, proxy, client, topic }) => {
  const reader = await client.createReader({ topic });
  const producer = await proxied.createProducer({ topic });
  void proxy.next("to-client", "END_TXN_RESPONSE", ({ connection }) => connection.cut());
  const outcome = await proxied
    .transaction((transaction) => producer.send({ value: "once" }, { transaction }))
    .then(
      () => "committed",
      (error) => error.code,
    );
  expect(text(await takeOne(reader))).toBe("once");
  expect(["committed", "TRANSACTION_UNCONFIRMED"]).toContain(outcome);
});

test.for(["plainly", "in a transaction"])(
  "acking the rest of a batch %s leaves alone the members that another transaction holds",
  async (way, { client, topic, backlogIs }) => {
    const options = { topic, subscription, type: "shared" };
    const first = await client.subscribe(options);
    await sendAll(await client.createProducer({ topic }), range(5));
    const holding = await client.beginTransaction();
    for (const message of await take(first, 2)) await first.ackAndWait(message, { transaction: holding });
    await first.close();

    const second = await client.subscribe(options);
    const rest = await take(second, 3);
    expect(numbers(rest)).toEqual([2, 3, 4]);
    if (way !== "plainly")
      await client.transaction((transaction) => rest.forEach((message) => second.ack(message, { transaction })));
    await Promise.all(rest.map((message) => second.ackAndWait(message)));
    await holding.abort();

    const returned = await take(second, 2);
    expect(numbers(returned)).toEqual([0, 1]);
    for (const message of returned) second.ack(message);
    await backlogIs(0);
  },
);
