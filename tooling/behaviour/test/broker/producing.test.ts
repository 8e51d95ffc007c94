import { encodeCommand, encodeSend } from "@pulsekit/proto";
import { eventually } from "#harness";
import { test } from "./fixtures.ts";
import { dial, rest, statsOf, textsOf } from "./wire.ts";

const DUPLICATE = { ledgerId: -1, entryId: -1 };

async function deduplicate(broker, topic) {
  await rest(broker, "PUT", topic);
  await rest(broker, "POST", `${topic}/deduplicationEnabled`, true);
  await eventually(async () => (await rest(broker, "GET", `${topic}/stats`)).body.deduplicationStatus === "Enabled");
}

test("a duplicate is confirmed and not stored, by producer name", async ({ broker, wire, topic, expect }) => {
  await deduplicate(broker, topic);
  const first = await wire.producer(topic, { producerName: "p" });
  await first.send(["a", "b"], { sequenceId: 4, highestSequenceId: 5 }, { highestSequenceId: 5 });
  expect((await wire.producer(topic, { producerName: "p" })).reply.error).toBe("ProducerBusy");
  await first.close();
  const second = await wire.producer(topic, { producerName: "p" });
  expect(second.reply.lastSequenceId).toBe(5);
  expect(await second.send(["b", "c"], { sequenceId: 5 }, { highestSequenceId: 6 })).toMatchObject(DUPLICATE);
  expect(await (await wire.producer(topic)).send("other")).toMatchObject({ entryId: 1 });
});

test("deduplication judges a chunked message by its last chunk", async ({ broker, wire, topic, expect }) => {
  await deduplicate(broker, topic);
  const producer = await wire.producer(topic);
  const entryIds = [];
  for (const index of [0, 1, 1, 2, 0, 1, 2]) entryIds.push((await producer.sendChunk(index)).entryId);
  expect(entryIds).toEqual([0, 1, 2, 3, 4, 5, -1]);
});

test("exclusive access keeps others out, and passes to one that waits", async ({ wire, topic, expect }) => {
  const holder = await wire.producer(topic, { accessMode: "ExclusiveAccess" });
  expect(holder.reply.topicEpoch).toBe(0);
  expect((await wire.producer(topic)).reply.error).toBe("ProducerBusy");
  expect((await wire.producer(topic, { accessMode: "ExclusiveAccess" })).reply.error).toBe("ProducerFenced");
  const { reply } = await wire.producer(topic, { accessMode: "WaitForExclusive" });
  expect(reply.ready).toBe(false);
  await holder.close();
  expect(await wire.next(({ requestId }) => requestId === reply.requestId)).toMatchObject({
    ready: true,
    topicEpoch: 1,
  });
});

test("a fenced producer loses its connection, and cannot return", async ({ broker, wire, topic, own, expect }) => {
  const ousted = await own(dial(broker.url));
  const old = await ousted.producer(topic, { accessMode: "ExclusiveAccess" });
  await (await wire.producer(topic, { accessMode: "ExclusiveWithFencing" })).close();
  old.write("late");
  await eventually(() => ousted.closed);
  const { reply } = await wire.producer(topic, { accessMode: "ExclusiveAccess", topicEpoch: old.reply.topicEpoch });
  expect(reply.error).toBe("ProducerFenced");
});

test("an ousted producer that waits gets its turn, under its old epoch", async ({ wire, topic, expect }) => {
  await (await wire.producer(topic, { accessMode: "ExclusiveAccess" })).close();
  const holder = await wire.producer(topic, { accessMode: "ExclusiveAccess" });
  const { reply } = await wire.producer(topic, { accessMode: "WaitForExclusive", topicEpoch: 0 });
  expect(reply.ready).toBe(false);
  await holder.close();
  const turn = await wire.next(({ requestId }) => requestId === reply.requestId);
  expect([holder.reply.topicEpoch, turn.ready, turn.topicEpoch]).toEqual([1, true, 0]);
});

test("an unload closes clients and drops late sends", async ({ broker, wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  const producer = await wire.producer(topic);
  await producer.send("b");
  await rest(broker, "PUT", `${topic}/unload`);
  expect((await consumer.next("closeConsumer")).requestId).toBe(-1);
  await wire.next(({ type }) => type === "closeProducer");
  producer.write("late");
  await (await wire.producer(topic)).send("c");
  expect(textsOf(await (await wire.consumer(topic)).take(2))).toEqual(["b", "c"]);
});

test("an initial subscription keeps what is sent", async ({ broker, wire, topic, expect }) => {
  await (await wire.producer(topic, { initialSubscription: "s" })).send("a");
  expect((await statsOf(broker, topic)).msgBacklog).toBe(1);
});

test("a wrong checksum fails that send alone", async ({ wire, topic, expect }) => {
  const producer = await wire.producer(topic);
  const send = { type: "send", producerId: producer.producerId, sequenceId: 3, highestSequenceId: 7 };
  const frame = Buffer.concat(encodeSend(send, { producerName: "p", sequenceId: 3, publishTime: 1 }, Buffer.from("a")));
  wire.socket.write(frame.fill("b", frame.length - 1));
  expect(await producer.receipt()).toMatchObject({ error: "ChecksumError" });
  expect(await producer.send("b")).toMatchObject({ entryId: 0 });
});

test.for([
  ["an oversized frame", encodeCommand({ type: "ping" }, 6_000_000)],
  ["a send with no producer", encodeCommand({ type: "send", producerId: 9, sequenceId: 0 })],
])("%s costs that connection alone", async ([, bytes], { broker, wire, topic, own, expect }) => {
  const producer = await wire.producer(topic);
  const bad = await own(dial(broker.url));
  bad.socket.write(Buffer.concat([bytes, Buffer.alloc(6_000_000)]));
  await eventually(() => bad.closed);
  expect(await producer.send("a")).toMatchObject({ entryId: 0 });
});
