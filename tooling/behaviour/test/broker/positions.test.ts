import { compressionCodes, decodeBatch, loadCodec } from "@pulsekit/proto";
import { eventually } from "#harness";
import { test } from "./fixtures.ts";
import { batchOf, rest, textsOf } from "./wire.ts";

const READER = { durable: false, subscription: "reader" };
const COMPACTED = { ...READER, readCompacted: true };

async function compact(broker, wire, topic) {
  // The answer waits for the topic's transaction buffer. A compaction before that would take the topic for empty.
  const probe = await wire.consumer(topic, { ...READER, subscription: "probe", permits: 0 });
  await probe.last();
  await probe.close();
  await rest(broker, "PUT", `${topic}/compaction`);
  await eventually(async () => (await rest(broker, "GET", `${topic}/compaction`)).body.status === "SUCCESS");
}

test("a reader starts at its id, and leaves no subscription", async ({ broker, wire, topic, expect }) => {
  const ids = await (await wire.producer(topic)).sendAll(["a", "b", "c"]);
  const reader = await wire.consumer(topic, { ...READER, start: ids[1] });
  expect(textsOf(await reader.take(2))).toEqual(["b", "c"]);
  await reader.close();
  const beyond = await wire.consumer(topic, { ...READER, subscription: "far", start: { ...ids[2], entryId: 99 } });
  expect(textsOf(await beyond.take(1))).toEqual(["a"]);
  await eventually(async () => expect((await rest(broker, "GET", `${topic}/subscriptions`)).body).toEqual(["far"]));
});

test("the last id has the last batch index, and the acked position", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic);
  expect((await consumer.last()).entryId).toBe(-1);
  const producer = await wire.producer(topic);
  const plain = await producer.send("a");
  expect(await consumer.last()).toMatchObject({ ...plain, batchIndex: -1 });
  const batch = await producer.send(["b", "c", "d"]);
  await consumer.ack([plain]);
  expect(await consumer.request("lastPosition")).toMatchObject({
    position: { ...batch, batchIndex: 2 },
    ackedUpTo: plain,
  });
});

test("a seek closes the consumer first, and undoes acks", async ({ wire, topic, expect }) => {
  const consumer = await wire.consumer(topic, { permits: 0 });
  const ids = await (await wire.producer(topic)).sendAll(["a", ["b", "c", "d"], "e"]);
  await consumer.ack(ids);
  await consumer.request("seek", { position: { ...ids[1], ackSet: [6] } });
  expect(wire.frames).toMatchObject([{ type: "closeConsumer" }]);
  expect(await (await wire.consumer(topic)).take(2)).toMatchObject([{ position: ids[1], ackSet: [6] }, { text: "e" }]);
});

test("a reader's seek by time outlives its disconnect", async ({ wire, topic, expect }) => {
  const producer = await wire.producer(topic);
  const now = Date.now();
  for (const time of [10, 20, 30, 40, 50]) await producer.send(`${time}`, { publishTime: now + time });
  const start = { ledgerId: -1, entryId: -1 };
  await (await wire.consumer(topic, { ...READER, start })).request("seek", { publishTime: now + 30 });
  expect(textsOf(await (await wire.consumer(topic, { ...READER, start })).take(3))).toEqual(["30", "40", "50"]);
});

test("a seek on failover closes only the active consumer", async ({ wire, topic, expect }) => {
  const active = await wire.consumer(topic, { kind: "Failover", permits: 0 });
  const standby = await wire.consumer(topic, { kind: "Failover", priority: 1, permits: 0 });
  const ids = await (await wire.producer(topic)).sendAll(["a", "b", "c"]);
  await standby.request("seek", { position: ids[2] });
  expect(wire.frames.filter(({ type }) => type === "closeConsumer")).toMatchObject([{ consumerId: active.consumerId }]);
  expect((await standby.request("lastPosition")).ackedUpTo.entryId).toBe(ids[1].entryId);
});

test("compaction keeps each key's latest value, and a raw tail follows", async ({ broker, wire, topic, expect }) => {
  const producer = await wire.producer(topic);
  const ids = [];
  for (const [key, value] of [
    ["a", "1"],
    ["b", "2"],
    ["a", "3"],
    ["", "4"],
    [undefined, "5"],
    ["b", ""],
  ])
    ids.push(await producer.send(value, { key }));
  await compact(broker, wire, topic);
  const reader = await wire.consumer(topic, COMPACTED);
  expect(await reader.take(2)).toMatchObject([{ text: "3", position: ids[2] }, { text: "4" }]);
  expect(await reader.last()).toMatchObject(ids[3]);
  await producer.sendAll(["6", ""], { key: "a" });
  expect(textsOf(await reader.take(2))).toEqual(["6", ""]);
  expect(textsOf(await (await wire.consumer(topic)).take(2))).toEqual(["1", "2"]);

  await producer.send("", { key: "" });
  await compact(broker, wire, topic);
  expect((await reader.last()).entryId).toBe(-1);
  expect((await rest(broker, "GET", `${topic}/subscriptions`)).body).toContain("__compaction");
});

test.for(Object.keys(compressionCodes))("a %s batch keeps its slots", async (name, { broker, wire, topic, expect }) => {
  const codec = await loadCodec(name);
  const producer = await wire.producer(topic);
  const plain = batchOf([["a", "1"], ["b", "2"], ["a", "3"], "keyless", ["c", "4"], ["c", ""]]);
  const metadata = { batchSize: 6, compression: compressionCodes[name], uncompressedSize: plain.length };
  const id = await producer.send(await codec.compress(plain), metadata);
  await producer.send([
    ["d", "5"],
    ["d", ""],
  ]);
  await compact(broker, wire, topic);
  const reader = await wire.consumer(topic, COMPACTED);
  const [entry] = await reader.take(1);
  const members = decodeBatch(await codec.decompress(entry.payload, entry.metadata.uncompressedSize), 6);
  expect(members.map((each) => (each.compactedOut ? "-" : each.payload)).join("")).toBe("-23---");
  expect(await reader.last()).toMatchObject({ ...id, batchIndex: 2 });
});

test("compaction destroys a chunked value", async ({ broker, wire, topic, expect }) => {
  const producer = await wire.producer(topic);
  await producer.send("older", { key: "a" });
  for (const index of [0, 1, 2]) await producer.sendChunk(index, { key: "a" });
  await compact(broker, wire, topic);
  expect(textsOf(await (await wire.consumer(topic, COMPACTED)).take(1))).toEqual(["chunk2"]);
});
