import { eventually } from "#harness";
import { test } from "./fixtures.ts";
import { textsOf } from "./wire.ts";

const sticky = (start, end) => ({ kind: "KeyShared", keyShared: { mode: "Sticky", ranges: [{ start, end }] } });

test("sticky ranges take keys by their Murmur3 slot, and may not overlap", async ({ wire, topic, expect }) => {
  const low = await wire.consumer(topic, sticky(0, 53_779));
  expect((await wire.consumer(topic, sticky(53_779, 65_535))).reply.error).toBe("ConsumerAssignError");
  const producer = await wire.producer(topic);
  await producer.send("unowned at first", { key: "hello" });
  await producer.send("by key", { key: "test" });
  await producer.send("by ordering key", { key: "hello", orderingKey: Buffer.from("test") });
  await producer.send("by decoded key", { key: btoa("test"), keyIsBase64: true });
  expect(textsOf(await low.take(3))).toEqual(["by key", "by ordering key", "by decoded key"]);
  const high = await wire.consumer(topic, sticky(53_780, 65_535));
  expect(textsOf(await high.take(1))).toEqual(["unowned at first"]);
});

test("a key moves to a new consumer only when its earlier messages are acked", async ({ wire, topic, expect }) => {
  const keys = Array.from({ length: 40 }, (_, index) => `k${index}`);
  const producer = await wire.producer(topic);
  const first = await wire.consumer(topic, { kind: "KeyShared", consumerName: "first" });
  for (const key of keys) producer.write("old", { key });
  const old = await first.take(keys.length);
  const second = await wire.consumer(topic, { kind: "KeyShared", consumerName: "second" });
  for (const key of keys) producer.write("new", { key });
  for (const key of keys) producer.write("unseen key", { key: `other-${key}` });

  await eventually(() => [...first.arrived(), ...second.arrived()].filter(({ text }) => text !== "new").length === 40);
  expect(new Set(textsOf(second.arrived()))).toEqual(new Set(["unseen key"]));
  await first.ack(old.map(({ position }) => position));
  await eventually(() => expect(first.arrived().length + second.arrived().length).toBe(80));
  expect(textsOf(second.arrived())).toContain("new");
});

test("a consumer without permits holds up its own keys alone, in order", async ({ wire, topic, expect }) => {
  const stalled = await wire.consumer(topic, { ...sticky(0, 60_000), permits: 0 });
  const running = await wire.consumer(topic, sticky(60_001, 65_535));
  const producer = await wire.producer(topic);
  await producer.sendAll(["1", "2", "3"], { key: "test" });
  await producer.send("passes", { key: "hello" });
  expect(textsOf(await running.take(1))).toEqual(["passes"]);
  stalled.flow(2);
  await stalled.take(2);
  stalled.redeliver();
  await stalled.last();
  stalled.flow(3);
  expect(textsOf(await stalled.take(3))).toEqual(["1", "2", "3"]);
});
