// Tables, compacted reads and SQL give the whole answer, or say that they do not.
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { readCompacted, readCompactedBatches } from "@pulsekit/compacted-reader";
import { openSql } from "@pulsekit/sql";
import { startProxy } from "@pulsekit/testbed";
import { describe, expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import {
  duringOutage,
  readerSubscriptions,
  restart,
  skipReaders,
  store,
  useUpLedgers,
} from "../client/reader-support.ts";
import { code, heard, QUICK, range, test } from "../client/support.ts";
import { COUNTS, catalogOf, pausing, send, sendEach, text, watch } from "./rows.ts";

describe.for(Object.keys(COUNTS))("%s", (read) => {
  test("is whole when its backlog is cleared in mid-read", async ({ client, admin, topic }) => {
    await store(client, topic, range(40));
    const source = pausing(client, 5, () => skipReaders(admin, topic, "all"));
    expect(await COUNTS[read](source, topic)).toBe(40);
  });

  test("never mixes two logs", async ({ client, admin, proxied, proxy, topic }) => {
    await store(client, topic, range(20));
    const source = pausing(proxied, 5, () =>
      duringOutage(proxy, async () => {
        await admin.topics.delete(topic, { force: true });
        await store(client, topic, range(30, 100));
      }),
    );
    const counting = COUNTS[read](source, topic);
    if (read === "a table view") expect(await counting).toBe(30);
    else await expect(counting).rejects.toMatchObject({ code: "LOG_REPLACED", retriable: true });
  });
});

test("a compacted read fails if the topic is made anew between its passes", async ({ client, admin, topic }) => {
  await store(client, topic, range(5));
  let readers = 0;
  const source = catalogOf(client, async (options) => {
    if (++readers === 2) {
      await admin.topics.delete(topic, { force: true });
      await store(client, topic, range(8));
    }
    return client.createReader(options);
  });
  await expect(readCompacted(source, { topic }).next()).rejects.toEqual(code("LOG_REPLACED"));
});

describe("a view whose log is replaced", () => {
  const [OLD, NEW] = [
    ["same=1", "changed=1", "deleted=1"],
    ["same=1", "changed=2", "added=2"],
  ];

  async function expectRebuilt({ view, rows, heard, reported }, writer, topic) {
    await eventually(() => expect(heard.slice(OLD.length)).toEqual(["deleted=", "changed=2", "added=2"]));
    expect(rows()).toEqual({ same: "1", changed: "2", added: "2" });
    expect(reported).toEqual(["LOG_REPLACED"]);
    const updates = range(10).map((index) => `k${index}=3`);
    await sendEach(writer, topic, ...updates);
    await view.refresh();
    expect(heard.slice(OLD.length + 3)).toEqual(updates);
  }

  test("by a failover to lower ids is rebuilt", async ({ client, admin, proxy, own, topic }) => {
    const standby = await own(startBroker());
    const onStandby = await own(connect(standby.url));
    await admin.topics.create(`${topic}-earlier`);
    await sendEach(client, topic, ...OLD);
    await sendEach(onStandby, topic, ...NEW);
    const failover = { secondaries: [standby.url], checkIntervalMs: 20, switchAfterMs: 50 };
    const watched = await watch(await own(connect({ url: proxy.url, failover, ...QUICK })), own, { topic });
    proxy.refuse();
    proxy.cut();
    await expectRebuilt(watched, onStandby, topic);
  });

  test("by a topic of the same name is rebuilt", async ({ client, admin, proxied, proxy, own, topic }) => {
    await sendEach(client, topic, ...OLD);
    const watched = await watch(proxied, own, { topic });
    await duringOutage(proxy, async () => {
      await admin.topics.delete(topic, { force: true });
      await sendEach(client, topic, ...NEW);
    });
    await expectRebuilt(watched, client, topic);
  });

  test("by an empty topic loses its rows", async ({ client, admin, own, topic }) => {
    await sendEach(client, topic, ...OLD);
    const { heard, reported } = await watch(client, own, { topic });
    await admin.topics.delete(topic, { force: true });
    await eventually(() => expect(heard.slice(OLD.length)).toEqual(["same=", "changed=", "deleted="]));
    expect(reported).toEqual(["LOG_REPLACED"]);
  });

  test.for([
    { ids: "lower", ledgers: 0 },
    { ids: "the same", ledgers: 2 },
    { ids: "higher", ledgers: 4 },
  ])(
    "by a restarted broker whose ids are $ids is rebuilt before refresh resolves",
    async ({ ledgers }, { own, topic }) => {
      const old = await own(startBroker());
      const proxy = await own(startProxy(old.url));
      const writer = await own(connect({ url: old.url, ...QUICK }));
      await useUpLedgers(writer, 2);
      await sendEach(writer, topic, ...OLD);
      const watched = await watch(await own(connect({ url: proxy.url, ...QUICK })), own, { topic });
      await duringOutage(proxy, async () => {
        await own(restart(old));
        await useUpLedgers(writer, ledgers);
        await sendEach(writer, topic, ...NEW);
      });
      await watched.view.refresh();
      expect(watched.view.get("changed")).toBe("2");
      await expectRebuilt(watched, writer, topic);
    },
  );
});

test("a view that cannot tell a new topic from retention keeps its rows, and says so once", async ({
  client,
  admin,
  proxied,
  proxy,
  own,
  topic,
}) => {
  await sendEach(client, topic, "old=1");
  const { view, rows, reported } = await watch(proxied, own, { topic });
  const disconnects = heard(proxied, "disconnected");
  const reconnect = async (work = async () => {}) => {
    const before = disconnects.length;
    await duringOutage(proxy, async () => {
      await eventually(() => disconnects.length > before);
      await work();
    });
    await view.refresh();
  };
  // For all that the view knows, the first reconnect has closed the ledger.
  await reconnect();
  expect(reported).toEqual([]);
  await reconnect(async () => {
    await admin.topics.delete(topic, { force: true });
    await admin.topics.create(topic);
  });
  await reconnect(() => sendEach(client, topic, "new=1"));
  expect({ rows: rows(), reported }).toEqual({ rows: { old: "1", new: "1" }, reported: ["TOPIC_TRIMMED"] });
});

describe("behind an open transaction", () => {
  /** Stores a=1, then t=1 in a transaction that stays open, then a=0. */
  async function holdBack(writer, topic) {
    const producer = await writer.createProducer({ topic });
    await send(producer, "a=1");
    const transaction = await writer.beginTransaction();
    await producer.send({ key: "t", value: "1" }, { transaction });
    await send(producer, "a=0");
    return transaction;
  }

  // Pulsar 3.0.0 gives a compacted reader the messages of an open transaction, so there is nothing to wait for.
  test.skipIf(onOldestPulsar).for(["commit", "abort"])(
    "refresh waits for another writer's %s",
    async (end, { client, broker, own, topic }) => {
      const { view, rows, reported } = await watch(client, own, { topic });
      const transaction = await holdBack(await own(connect(broker.url)), topic);
      const refreshing = view.refresh();
      expect(await Promise.race([refreshing, sleep(1500, "waiting")])).toBe("waiting");
      await transaction[end]();
      await refreshing;
      expect(rows()).toEqual(end === "commit" ? { a: "0", t: "1" } : { a: "0" });
      expect(reported).toEqual([]);
    },
  );

  // Pulsar 3.0.0 counts the messages of an open transaction in its last id, so no read can tell that it stops at one.
  describe.skipIf(onOldestPulsar)("that stays open", () => {
    test("refresh does not wait for its own client's, and says so", async ({ client, own, topic }) => {
      const { view, rows, reported } = await watch(client, own, { topic });
      const transaction = await holdBack(client, topic);
      await view.refresh();
      expect({ rows: rows(), reported }).toEqual({ rows: { a: "1" }, reported: ["OPEN_TRANSACTION"] });
      await transaction.commit();
      await view.refresh();
      expect({ rows: rows(), reported }).toEqual({ rows: { a: "0", t: "1" }, reported: ["OPEN_TRANSACTION"] });
    });

    test("an abandoned refresh leaves no subscription", async ({ client, admin, broker, own, topic }) => {
      const { view, rows } = await watch(client, own, { topic });
      const transaction = await holdBack(await own(connect(broker.url)), topic);
      await expect(view.refresh({ signal: AbortSignal.timeout(1500) })).rejects.toThrow("timeout");
      await eventually(async () => (await readerSubscriptions(admin, topic)).length === 1);
      const [leaving, staying] = [view.refresh({ signal: AbortSignal.timeout(1000) }), view.refresh()];
      await expect(leaving).rejects.toThrow("timeout");
      await transaction.commit();
      await staying;
      expect(rows()).toEqual({ a: "0", t: "1" });
    });

    test("a refresh that waits holds up none that need not", async ({ proxied, proxy, broker, own, topic }) => {
      const { view, rows, reported } = await watch(proxied, own, { topic });
      const producer = await proxied.createProducer({ topic });
      const other = await holdBack(await own(connect(broker.url)), topic);
      const subscribes = proxy.record("to-broker", "SUBSCRIBE");
      const waiting = view.refresh();
      // Two subscriptions find the transaction, and with two more the wait has begun.
      await eventually(() => subscribes.length >= 4);
      await proxied.transaction(async (transaction) => {
        await producer.send({ key: "own", value: "1" }, { transaction });
        // Held up, this would end only with the other transaction's timeout, and that one's commit would then fail.
        await view.refresh();
      });
      expect(await Promise.race([waiting, sleep(100, "waiting")])).toBe("waiting");
      await other.commit();
      await waiting;
      expect({ rows: rows(), reported }).toMatchObject({ rows: { a: "0", t: "1" }, reported: ["OPEN_TRANSACTION"] });
    });

    test("two transactions that refresh each other's table both go on, warned", async ({ broker, own, topic }) => {
      const sides = await Promise.all(
        range(2).map(async (side) => {
          const client = await own(connect(broker.url));
          const watched = await watch(client, own, { topic: `${topic}-${1 - side}` });
          return { ...watched, transaction: await holdBack(client, `${topic}-${side}`) };
        }),
      );
      await Promise.all(sides.map(({ view }) => view.refresh()));
      for (const { rows, reported } of sides)
        expect({ rows: rows(), last: reported.at(-1) }).toEqual({ rows: { a: "1" }, last: "OPEN_TRANSACTION" });
      await Promise.all(sides.map(({ transaction }) => transaction.commit()));
    });

    test("a new view, a compacted read and SQL stop there, with a warning", async ({ client, broker, own, topic }) => {
      const transaction = await holdBack(await own(connect(broker.url)), topic);
      const sql = await own(openSql(client));
      const readings = async () => {
        const { rows, reported } = await watch(client, own, { topic });
        const [values, warnings] = [[], []];
        const onWarning = (warning) => warnings.push(warning.code);
        for await (const { value } of readCompacted(client, { topic, schema: text, onWarning })) values.push(value);
        const query = async (where) => {
          const result = await sql.query(`select count(*)::int as n from "${topic}" ${where}`);
          return [(await result.toArray())[0].n, ...result.warnings.map((warning) => warning.code)];
        };
        return {
          view: [rows().a, ...reported],
          compacted: [...values, ...warnings],
          sql: await query(""),
          compactedSql: await query("where __compacted_query__ = true"),
        };
      };
      const warned = "OPEN_TRANSACTION";
      expect(await readings()).toEqual({
        view: ["1", warned],
        compacted: ["1", warned],
        sql: [1, warned],
        compactedSql: [1, warned],
      });
      await transaction.commit();
      expect(await readings()).toEqual({ view: ["0"], compacted: ["1", "0"], sql: [3], compactedSql: [2] });
    });
  });
});

test("a refresh of 8 partitions that the view has read makes no subscription", async ({
  client,
  admin,
  proxied,
  proxy,
  own,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 8 });
  for (const index of range(8)) await sendEach(client, `${topic}-partition-${index}`, `k${index}=1`);
  const { view } = await watch(proxied, own, { topic });
  const subscribes = proxy.record("to-broker", "SUBSCRIBE");
  await view.refresh();
  expect({ keys: view.size, subscribes: subscribes.length }).toEqual({ keys: 8, subscribes: 0 });
});

test("300 compacted reads on one signal leave nothing on it", async ({ client, topic }) => {
  await sendEach(client, topic, "a=1");
  const { signal } = new AbortController();
  const warnings = [];
  const onWarning = (warning) => warning.name === "MaxListenersExceededWarning" && warnings.push(warning);
  process.on("warning", onWarning);
  let rows = 0;
  const read = async () => {
    for await (const batch of readCompactedBatches(client, { topic, signal })) rows += batch.length;
  };
  await Promise.all(
    range(30).map(async () => {
      for (const _ of range(10)) await read();
    }),
  );
  process.off("warning", onWarning);
  // AbortSignal.any leaves its entries in a set under a symbol, and not among the listeners.
  const dependants = Object.getOwnPropertySymbols(signal).find(
    ({ description }) => description === "kDependantSignals",
  );
  expect({
    rows,
    warnings,
    listeners: getEventListeners(signal, "abort"),
    dependants: signal[dependants]?.size ?? 0,
  }).toEqual({
    rows: 300,
    warnings: [],
    listeners: [],
    dependants: 0,
  });
});

test("a message has one shape, wherever it comes from, and a spread keeps it", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, schema: text });
  await producer.send({ key: "k", value: "v", orderingKey: "o" });
  const sources = {
    consumer: async (schema) =>
      (await client.subscribe({ topic, schema, subscription: `s${!!schema}`, from: "earliest" })).receive(),
    reader: async (schema) => (await client.createReader({ topic, schema, from: "earliest" })).receive(),
    compacted: async (schema) => {
      for await (const message of readCompacted(client, { topic, schema })) return message;
    },
  };
  const expected = await sources.consumer(text);
  for (const [name, receive] of Object.entries(sources)) {
    for (const schema of name === "consumer" ? [undefined] : [undefined, text]) {
      const message = await receive(schema);
      const copy = { ...message };
      const value = schema ? "v" : Buffer.from("v");
      expect(Object.keys(copy), name).toEqual(Object.keys(expected));
      expect(copy, name).toMatchObject({ key: "k", value, data: Buffer.from("v"), orderingKey: Buffer.from("o") });
      expect(message.sequenceId, name).toBe(0n);
      expect(JSON.parse(JSON.stringify(copy)).producerName, name).toBe(expected.producerName);
      expect(Object.keys(JSON.parse(JSON.stringify(message))).join(), name).toBe(
        "id,topic,key,value,properties,publishTime,redeliveryCount",
      );
    }
  }
});

test("a message that does not decode can be spread, printed and made JSON", async ({ client, topic }) => {
  await sendEach(client, topic, "k={");
  const schema = { info: undefined, encode: String, decode: ({ data }) => JSON.parse(String(data)) };
  const messages = [await (await client.createReader({ topic, schema, from: "earliest" })).receive()];
  for await (const message of readCompacted(client, { topic, schema })) messages.push(message);
  expect(Object.keys(messages[1])).toEqual(Object.keys(messages[0]));
  for (const message of messages) {
    expect(() => message.value).toThrow(code("DECODE_FAILED"));
    expect({ ...message }).toMatchObject({ data: Buffer.from("{"), error: code("DECODE_FAILED") });
    expect(JSON.parse(JSON.stringify(message))).not.toHaveProperty("value");
    expect(inspect(message)).toContain("DECODE_FAILED");
  }
});
