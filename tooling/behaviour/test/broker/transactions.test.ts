import { eventually } from "#harness";
import { test } from "./fixtures.ts";
import { fullName, statsOf, textsOf } from "./wire.ts";

// Like a real client, this adds the partition only for a transaction that sends. Its end then writes a marker to the topic,
// and Pulsar can deadlock if a shared subscription passes over a marker while that subscription's acks are aborted.
async function begin(wire, topic, { sends = false, timeoutMs = 60_000 } = {}) {
  await wire.request({
    type: "lookup",
    topic: "persistent://pulsar/system/transaction_coordinator_assign-partition-0",
  });
  await wire.request({ type: "coordinatorConnect", coordinator: 0 });
  const { txnLow, txnHigh } = await wire.request({ type: "newTxn", coordinator: 0, timeoutMs });
  const id = { txnLow, txnHigh };
  const subscriptions = [{ topic: fullName(topic), subscription: "s" }];
  if (sends) await wire.request({ type: "addPartitionsToTxn", ...id, partitions: [fullName(topic)] });
  await wire.request({ type: "addSubscriptionsToTxn", ...id, subscriptions });
  return { id, end: (action) => wire.request({ type: "endTxn", ...id, action }) };
}

test("nothing passes an open transaction, and an aborted one is never read", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  const producer = await wire.producer(topic, { transactional: true });
  const before = await producer.send("before");
  const [kept, dropped] = [await begin(wire, topic, { sends: true }), await begin(wire, topic, { sends: true })];
  await producer.send("kept", kept.id);
  const behind = await producer.send("behind");
  await producer.send("dropped", dropped.id);
  expect(await consumer.last()).toMatchObject(before);
  expect(textsOf(await consumer.take(1))).toEqual(["before"]);
  expect(consumer.arrived()).toEqual([]);

  await dropped.end("Abort");
  expect(await kept.end("Commit")).not.toHaveProperty("error");
  expect(textsOf(await consumer.take(2))).toEqual(["kept", "behind"]);
  expect(await consumer.last()).toMatchObject(behind);
  expect(await producer.send("after")).toMatchObject({ entryId: 6 });
  expect(textsOf(await consumer.take(1))).toEqual(["after"]);
});

test("an ack conflicts while open, returns on abort and holds on commit", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { kind: "Shared" });
  const id = await (await wire.producer(topic)).send("a");
  await consumer.take(1);
  const [first, second] = [await begin(wire, topic), await begin(wire, topic)];
  expect(await consumer.ack([id], first.id)).not.toHaveProperty("error");
  expect((await consumer.ack([id], second.id)).error).toBe("TransactionConflict");
  expect((await statsOf(broker, topic)).msgBacklog).toBe(1);
  await first.end("Abort");
  expect(await consumer.take(1)).toMatchObject([{ text: "a", redeliveryCount: 1 }]);
  await consumer.ack([id], second.id);
  await second.end("Commit");
  await eventually(async () => expect((await statsOf(broker, topic)).msgBacklog).toBe(0));
});

test("two transactions share a batch, member by member", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { kind: "Shared" });
  const id = await (await wire.producer(topic)).send(["a", "b", "c"]);
  await consumer.take(1);
  const [first, second] = [await begin(wire, topic), await begin(wire, topic)];
  const ack = (ackSet, txn) => consumer.ack([{ ...id, ackSet, batchSize: 3 }], txn.id);
  expect([await ack([6], first), await ack([5], second), await ack([6], second)].map(({ error }) => error)).toEqual([
    undefined,
    undefined,
    "TransactionConflict",
  ]);
  await first.end("Commit");
  await second.end("Abort");
  expect(await consumer.take(1)).toMatchObject([{ ackSet: [6] }]);
});

test("one transaction at a time acks cumulatively", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  const ids = await (await wire.producer(topic)).sendAll(["a", "b", "c"]);
  const [first, second] = [await begin(wire, topic), await begin(wire, topic)];
  await consumer.ack([ids[1]], { kind: "Cumulative", ...first.id });
  expect((await consumer.ack([ids[2]], { kind: "Cumulative", ...second.id })).error).toBe("TransactionConflict");
  await first.end("Commit");
  await eventually(async () => expect((await statsOf(broker, topic)).msgBacklog).toBe(1));
});

test("a transaction that times out is aborted", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  const producer = await wire.producer(topic, { transactional: true });
  const txn = await begin(wire, topic, { sends: true, timeoutMs: 3000 });
  await producer.send("lost", txn.id);
  await producer.send("behind");
  expect(textsOf(await consumer.take(1))).toEqual(["behind"]);
  await eventually(async () => expect((await txn.end("Commit")).error).toBe("TransactionNotFound"));
});
