import { murmur3Hash } from "@pulsekit/proto";
import { eventually } from "#harness";
import { test } from "./fixtures.ts";
import { dial, fullName, rest, statsOf, textsOf } from "./wire.ts";

test("a batch is sent whole, and costs its size in permits", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { kind: "Shared", permits: 1 });
  await (await wire.producer(topic)).sendAll([["a", "b", "c"], "d"]);
  await consumer.take(1);
  await eventually(async () =>
    expect(await statsOf(broker, topic)).toMatchObject({
      msgBacklog: 2,
      unackedMessages: 3,
      consumers: [{ availablePermits: -2 }],
    }),
  );
  consumer.flow(3);
  expect(textsOf(await consumer.take(1))).toEqual(["d"]);
});

test("what was acked out of order stays acked for the next consumer", async ({ wire, topic, expect }) => {
  const first = await wire.consumer(topic);
  const ids = await (await wire.producer(topic)).sendAll(["0", "1", "2", "3", "4", "5"]);
  await first.ack([ids[4], ids[2]]);
  await first.ack([ids[0]], { kind: "Cumulative" });
  await first.close();
  expect(textsOf(await (await wire.consumer(topic)).take(3))).toEqual(["1", "3", "5"]);
});

test("ack sets add up, and come back on the next delivery", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { kind: "Shared" });
  const id = await (await wire.producer(topic)).send(Array.from({ length: 66 }, () => "x"));
  await consumer.take(1);
  await consumer.ack([{ ...id, ackSet: [-2, 3], batchSize: 66 }]);
  await consumer.ack([{ ...id, ackSet: [-1, 2], batchSize: 66 }]);
  expect(await statsOf(broker, topic)).toMatchObject({ msgBacklog: 1, unackedMessages: 64 });
  consumer.redeliver();
  expect(await consumer.take(1)).toMatchObject([{ ackSet: [-2, 2], redeliveryCount: 1 }]);
  await consumer.ack([{ ...id, ackSet: [1], batchSize: 66 }]);
  await eventually(async () => expect((await statsOf(broker, topic)).msgBacklog).toBe(0));
});

test("a cumulative ack in mid-batch keeps the rest of the batch", async ({ wire, topic, expect }) => {
  const first = await wire.consumer(topic);
  const [, id] = await (await wire.producer(topic)).sendAll(["plain", ["a", "b", "c"]]);
  await first.ack([{ ...id, ackSet: [4] }], { kind: "Cumulative" });
  await first.close();
  expect(await (await wire.consumer(topic)).take(1)).toMatchObject([{ position: id, ackSet: [4] }]);
});

test("a cumulative ack on shared is confirmed and ignored", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { kind: "Shared" });
  const id = await (await wire.producer(topic)).send("a");
  expect(await consumer.ack([id], { kind: "Cumulative" })).not.toHaveProperty("error");
  expect((await statsOf(broker, topic)).msgBacklog).toBe(1);
});

test("exclusive redelivery rewinds under the new epoch, with no count", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { epoch: 0 });
  await (await wire.producer(topic)).sendAll(["a", "b"]);
  expect(await consumer.take(2)).toMatchObject([{ epoch: 0 }, { epoch: 0 }]);
  consumer.redeliver({ epoch: 1 });
  expect(await consumer.take(2)).toMatchObject([
    { text: "a", epoch: 1, redeliveryCount: undefined },
    { text: "b", epoch: 1 },
  ]);
});

test("shared counts redelivery requests, and forgets with its last consumer", async ({ wire, topic, expect }) => {
  const first = await wire.consumer(topic, { kind: "Shared", epoch: 0 });
  const [, id] = await (await wire.producer(topic)).sendAll(["a", "b"]);
  await first.take(2);
  first.redeliver({ positions: [id] });
  expect(await first.take(1)).toMatchObject([{ text: "b", redeliveryCount: 1, epoch: undefined }]);
  const second = await wire.consumer(topic, { kind: "Shared" });
  await first.close();
  expect(await second.take(2)).toMatchObject([{ redeliveryCount: undefined }, { redeliveryCount: 1 }]);
  await second.close();
  const third = await wire.consumer(topic, { kind: "Shared" });
  expect(await third.take(2)).toMatchObject([{ redeliveryCount: undefined }, { redeliveryCount: undefined }]);
});

test("a subscription takes one exclusive consumer, one type and one durability", async ({ wire, topic, expect }) => {
  await wire.consumer(topic);
  expect((await wire.consumer(topic)).reply.error).toBe("ConsumerBusy");
  expect((await wire.consumer(topic, { kind: "Shared" })).reply.error).toBe("ConsumerBusy");
  expect((await wire.consumer(topic, { durable: false })).reply.error).toBe("NotAllowedError");
  const compacted = { subscription: "other", kind: "Shared", readCompacted: true };
  expect((await wire.consumer(topic, compacted)).reply.error).toBe("NotAllowedError");
});

test("failover hands the unacked messages to the next consumer", async ({ broker, wire, topic, own, expect }) => {
  const leaving = await own(dial(broker.url));
  const first = await leaving.consumer(topic, { kind: "Failover" });
  expect((await first.next("activeConsumerChange")).active).toBe(true);
  const second = await wire.consumer(topic, { kind: "Failover", priority: 1 });
  expect((await second.next("activeConsumerChange")).active).toBe(false);
  const [id] = await (await wire.producer(topic)).sendAll(["a", "b"]);
  await first.take(2);
  await first.ack([id]);
  leaving.close();
  expect((await second.next("activeConsumerChange")).active).toBe(true);
  expect(textsOf(await second.take(1))).toEqual(["b"]);
});

test("failover on a plain topic picks the name that hashes next after the topic's", async ({ wire, topic, expect }) => {
  const distance = (text) => (murmur3Hash(text) - murmur3Hash(fullName(topic))) & 0x7fffffff;
  const nearest = (name) => Math.min(...Array.from({ length: 100 }, (_, point) => distance(name + point)));
  const names = ["a", "b", "c", "d", "e", "f"].sort((a, b) => nearest(a) - nearest(b));
  const consumers = [];
  for (const index of [1, 2, 0, 3, 4, 5])
    consumers[index] = await wire.consumer(topic, { kind: "Failover", consumerName: names[index] });
  await (await wire.producer(topic)).send("x");
  expect(textsOf(await consumers[0].take(1))).toEqual(["x"]);
});

test("failover deals partitions out by consumer name", async ({ broker, wire, topic, expect }) => {
  await rest(broker, "PUT", `${topic}/partitions`, 2);
  const partition = `${topic}-partition-1`;
  await wire.consumer(partition, { kind: "Failover", consumerName: "a" });
  const second = await wire.consumer(partition, { kind: "Failover", consumerName: "b" });
  await (await wire.producer(partition)).send("x");
  expect(await second.take(1)).toMatchObject([{ text: "x", position: { partition: 1 } }]);
});

test("a lower priority gets only what the higher has no permits for", async ({ broker, wire, topic, expect }) => {
  const low = await wire.consumer(topic, { kind: "Shared", priority: 1 });
  const high = await wire.consumer(topic, { kind: "Shared", permits: 2 });
  await eventually(async () => (await statsOf(broker, topic)).consumers.every((each) => each.availablePermits > 0));
  const producer = await wire.producer(topic);
  for (const value of ["a", "b", "c"]) await producer.send(value);
  expect([textsOf(await high.take(2)), textsOf(await low.take(1))]).toEqual([["a", "b"], ["c"]]);
});

test("a delay holds on shared alone, and only beyond a second", async ({ wire, topic, expect }) => {
  const shared = await wire.consumer(topic, { kind: "Shared" });
  const exclusive = await wire.consumer(topic, { subscription: "other" });
  const producer = await wire.producer(topic);
  await producer.send("tomorrow", { deliverAt: Date.now() + 86_400_000 });
  await producer.send("at once", { deliverAt: Date.now() + 500 });
  const deliverAt = Date.now() + 2000;
  await producer.send("soon", { deliverAt });
  expect(textsOf(await exclusive.take(1))).toEqual(["tomorrow"]);
  expect(textsOf(await shared.take(2))).toEqual(["at once", "soon"]);
  expect(Date.now()).toBeGreaterThanOrEqual(deliverAt - 1000);
});

test("a non-persistent topic drops what has no permit", async ({ broker, wire, topic, expect }) => {
  const name = `non-persistent://public/default/${topic}`;
  const producer = await wire.producer(name);
  await producer.send("unheard");
  const consumer = await wire.consumer(name, { permits: 1 });
  const stats = `/admin/v2/non-persistent/public/default/${topic}/stats`;
  await eventually(
    async () => (await rest(broker, "GET", stats)).body.subscriptions.s.consumers[0].availablePermits === 1,
  );
  expect(await producer.send("a")).toMatchObject({ ledgerId: 0, entryId: 0 });
  expect(await consumer.take(1)).toMatchObject([{ text: "a", position: { ledgerId: 0, entryId: 0 } }]);
  expect((await consumer.request("lastPosition")).type).toBe("error");
});

test("unsubscribing needs the last consumer, or force", async ({ broker, wire, topic, expect }) => {
  const first = await wire.consumer(topic, { kind: "Shared" });
  const second = await wire.consumer(topic, { kind: "Shared" });
  expect((await first.request("unsubscribe")).error).toBe("MetadataError");
  expect((await first.request("unsubscribe", { force: true })).type).toBe("success");
  await second.next("closeConsumer");
  expect((await rest(broker, "GET", `${topic}/subscriptions`)).body).toEqual([]);
});

test("a terminated topic ends once its backlog is acked", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  const id = await (await wire.producer(topic)).send("a");
  expect((await rest(broker, "POST", `${topic}/terminate`)).body).toMatchObject({ entryId: id.entryId });
  await wire.next(({ type }) => type === "closeProducer");
  expect((await wire.producer(topic)).reply.error).toBe("TopicTerminatedError");
  expect(wire.frames.map(({ type }) => type)).not.toContain("endOfTopic");
  await consumer.ack([id]);
  await consumer.next("endOfTopic");
});

test("a flow of no permits costs the connection", async ({ wire, topic, expect }) => {
  (await wire.consumer(topic)).flow(0);
  await eventually(() => expect(wire.closed).toBe(true));
});
