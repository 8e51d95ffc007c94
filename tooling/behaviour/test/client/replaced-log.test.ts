import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { startProxy } from "@pulsekit/testbed";
import { expect } from "vitest";
import { eventually } from "#harness";
import { duringOutage, restart, skipReaders, store, useUpLedgers } from "./reader-support.ts";
import { code, heard, numbers, QUICK, range, take, test } from "./support.ts";

test("an unload or a cut is no new log", async ({ client, admin, proxied, proxy, topic }) => {
  const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 100 } });
  const reader = await proxied.createReader({ topic, from: "earliest" });
  const replaced = heard(reader, "logReplaced");
  const reconnects = heard(reader, "reconnected");
  for (const [index, value] of ["0", "1".padStart(350, "0"), "2", "3".padStart(350, "0")].entries()) {
    await producer.send({ value });
    expect(numbers(await take(reader, 1))).toEqual([index]);
    const before = reconnects.length;
    await (index < 2 ? admin.topics.unload(topic) : proxy.cut());
    await eventually(() => reconnects.length > before);
  }
  expect(await reader.hasMessageAvailable()).toBe(false);
  expect(replaced).toEqual([]);
});

test.for([
  [1, 1],
  ["all", 1],
  [1, 3],
  ["all", 3],
])(
  "a skip of %s, %i times just as a reader looks for its last entry, is no new log",
  async ([entries, times], { client, admin, proxied, proxy, topic }) => {
    await store(client, topic, range(5));
    const reader = await proxied.createReader({ topic, from: "earliest" });
    const alarms = { logReplaced: heard(reader, "logReplaced"), trimmed: heard(reader, "trimmed") };
    await take(reader, 5);
    await duringOutage(proxy, async () => {
      await store(client, topic, range(3, 5));
      // The first permits after the reconnect are those of the subscriptions which look for the entry.
      let skips = 0;
      proxy.intercept("to-broker", ({ type }) =>
        type === "FLOW" && skips++ < times ? skipReaders(admin, topic, entries) : undefined,
      );
    });
    expect(numbers(await take(reader, 3))).toEqual(range(3, 5));
    expect(alarms).toEqual({ logReplaced: [], trimmed: [] });
  },
);

test("a last message that compaction has removed is no new log", async ({ client, admin, proxied, proxy, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  const reader = await proxied.createReader({ topic, from: "earliest", readCompacted: true });
  const replaced = heard(reader, "logReplaced");
  await Promise.all([producer.send({ key: "a", value: "1" }), producer.send({ key: "a", value: null })]);
  await take(reader, 2);
  await duringOutage(proxy, () => admin.topics.compact(topic));
  await producer.send({ key: "b", value: "7" });
  expect(numbers(await take(reader, 1))).toEqual([7]);
  expect(replaced).toEqual([]);
});

test("a reader says that its topic was made anew, and reads the new one", async ({
  client,
  admin,
  proxied,
  proxy,
  topic,
}) => {
  await store(client, topic, range(5));
  const reader = await proxied.createReader({ topic, from: "earliest" });
  const replaced = heard(reader, "logReplaced");
  await take(reader, 5);
  await duringOutage(proxy, async () => {
    await admin.topics.delete(topic, { force: true });
    await store(client, topic, range(3, 100));
  });
  expect(numbers(await take(reader, 3))).toEqual(range(3, 100));
  expect(replaced).toEqual([{ topic: reader.topic, cause: code("LOG_REPLACED") }]);
});

test.for([
  { ids: "lower ledger", ledgers: 0, count: 8 },
  { ids: "same ledger, fewer entries", ledgers: 2, count: 3 },
  { ids: "same ledger, as many entries", ledgers: 2, count: 5 },
  { ids: "same ledger, more entries", ledgers: 2, count: 8 },
  { ids: "higher ledger", ledgers: 4, count: 8 },
])("a reader reads all of a restarted broker's log: $ids", async ({ ledgers, count }, { own, topic }) => {
  const old = await own(startBroker());
  const proxy = await own(startProxy(old.url));
  const fill = async (broker, otherLedgers, values) => {
    await using client = await connect(broker.url);
    await useUpLedgers(client, otherLedgers);
    await store(client, topic, values);
  };
  await fill(old, 2, range(5));
  const reader = await (await own(connect({ url: proxy.url, ...QUICK }))).createReader({ topic, from: "earliest" });
  const replaced = heard(reader, "logReplaced");
  await take(reader, 5);
  await duringOutage(proxy, async () => fill(await own(restart(old)), ledgers, range(count, 100)));
  expect(numbers(await take(reader, count))).toEqual(range(count, 100));
  expect(replaced).toHaveLength(1);
});

test("a reader at latest that has read nothing notices a shorter log", async ({ own, topic }) => {
  const old = await own(startBroker());
  const proxy = await own(startProxy(old.url));
  const direct = await own(connect({ url: old.url, ...QUICK }));
  await store(direct, topic, range(5));
  const reader = await (await own(connect({ url: proxy.url, ...QUICK }))).createReader({ topic });
  const replaced = heard(reader, "logReplaced");
  await duringOutage(proxy, async () => {
    await own(restart(old));
    await store(direct, topic, [100]);
  });
  expect(numbers(await take(reader, 1))).toEqual([100]);
  expect(replaced).toHaveLength(1);
});
