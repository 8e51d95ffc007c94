// A stored table under retention by time, which only Apache Pulsar has.
import { lmdbStore } from "@pulsekit/store-lmdb";
import { expect } from "vitest";
import { duringOutage } from "../../test/client/reader-support.ts";
import { test } from "../../test/client/support.ts";
import { sendEach, watch } from "../../test/tables/rows.ts";
import { ownFolder, restarts } from "../../test/tables/stores.ts";
import { trim } from "./trim.ts";

test("a stored view is rebuilt once retention has removed a delete that it had not read", async ({
  client,
  admin,
  broker,
  own,
  topic,
}) => {
  const start = restarts(own, client, topic);
  await sendEach(client, topic, "a=1", "b=1");
  await start();
  // The last message that it has applied outlives this in the compacted view, and so proves nothing.
  await sendEach(client, topic, "a=");
  await admin.topics.compact(topic);
  await trim(client, admin, broker.adminUrl, topic);
  expect(await start()).toEqual({ rows: { b: "1" }, decoded: ["b"], reported: ["STORE_REBUILT: trimmed"] });
  expect(await start()).toEqual({ rows: { b: "1" }, decoded: [], reported: [] });
});

test("a stored view of a topic that retention has emptied says so", async ({ client, admin, broker, own, topic }) => {
  const start = restarts(own, client, topic);
  await sendEach(client, topic, "a=1");
  await start();
  await sendEach(client, topic, "b=1");
  await trim(client, admin, broker.adminUrl, topic);
  expect(await start()).toEqual({ rows: {}, decoded: [], reported: ["STORE_REBUILT: trimmed"] });
});

test("a stored view that was built after a trim goes on from its position", async ({
  client,
  admin,
  broker,
  own,
  topic,
}) => {
  const start = restarts(own, client, topic);
  await sendEach(client, topic, "a=1", "b=1", "a=2");
  await admin.topics.compact(topic);
  await trim(client, admin, broker.adminUrl, topic);
  await sendEach(client, topic, "c=1");
  expect(await start()).toEqual({ rows: { a: "2", b: "1", c: "1" }, decoded: ["b", "a", "c"], reported: [] });
  await sendEach(client, topic, "b=");
  expect(await start()).toEqual({ rows: { a: "2", c: "1" }, decoded: [], reported: [] });
});

test("waitFor accepts a delete that compaction and retention have removed", async ({
  client,
  admin,
  broker,
  own,
  topic,
}) => {
  await sendEach(client, topic, "a=1", "b=1");
  const producer = await client.createProducer({ topic });
  const id = await producer.send({ key: "b", value: null });
  await admin.topics.compact(topic);
  await trim(client, admin, broker.adminUrl, topic);
  const { view, rows } = await watch(client, own, { topic });
  await view.waitFor(id);
  expect(rows()).toEqual({ a: "1" });
  const beyond = { ledgerId: id.ledgerId + 1_000_000n, entryId: 0n };
  await expect(view.waitFor(beyond)).rejects.toMatchObject({ code: "INVALID_MESSAGE_ID" });
});

test("an open stored view says that a delete was removed during an outage", async ({
  client,
  proxied,
  proxy,
  admin,
  broker,
  own,
  topic,
}) => {
  const store = lmdbStore(ownFolder(own));
  await sendEach(client, topic, "a=1", "b=1");
  const { view, reported } = await watch(proxied, own, { topic, store });
  await duringOutage(proxy, async () => {
    await sendEach(client, topic, "a=");
    await admin.topics.compact(topic);
    await trim(client, admin, broker.adminUrl, topic);
  });
  await view.refresh();
  expect(reported).toEqual(["TOPIC_TRIMMED"]);
  await view.close();
  const next = await watch(client, own, { topic, store });
  expect([next.rows(), next.reported]).toEqual([{ b: "1" }, ["STORE_REBUILT"]]);
});
