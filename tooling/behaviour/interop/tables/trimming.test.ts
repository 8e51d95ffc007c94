import { expect } from "vitest";
import { test } from "#harness";
import { pausing, readRows, send, sendEach, watch } from "../../test/tables/rows.ts";
import { trim } from "./trim.ts";

test("a chunked value that compaction cut and retention dropped is reported by its key", async ({
  client,
  admin,
  broker,
  topic,
  own,
}) => {
  const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 1000 } });
  await send(producer, "small=1", `big=${"b".repeat(3500)}`);
  await producer.close();
  await admin.topics.compact(topic);
  await trim(client, admin, broker.adminUrl, topic);
  expect(await readRows(client, topic)).toEqual({ small: "1", big: "INCOMPLETE_CHUNKS" });
  const { view, rows, reported } = await watch(client, own, { topic });
  await sendEach(client, topic, "new=1");
  await view.refresh();
  expect([rows(), reported]).toEqual([{ small: "1", new: "1" }, ["big: INCOMPLETE_CHUNKS"]]);
});

test("keys that are trimmed between the passes are reported", async ({ client, admin, broker, topic }) => {
  await sendEach(client, topic, "a=1", "b=1");
  const source = pausing(client, 0, async () => {});
  let readers = 0;
  source.createReader = async (options) => {
    if (++readers === 2) await trim(client, admin, broker.adminUrl, topic);
    return client.createReader(options);
  };
  expect(await readRows(source, topic)).toEqual({ a: "KEY_LOST", b: "KEY_LOST" });
});

test("a compacted topic that is trimmed during the first pass loses no key", async ({
  client,
  admin,
  broker,
  topic,
}) => {
  const rows = Array.from({ length: 12 }, (_, i) => [`k${i}`, "1"]);
  await sendEach(client, topic, ...rows.map((row) => row.join("=")));
  const source = pausing(client, 3, async () => {
    await admin.topics.compact(topic);
    await trim(client, admin, broker.adminUrl, topic);
  });
  expect(await readRows(source, topic)).toEqual(Object.fromEntries(rows));
});
