import { PulsekitError } from "@pulsekit/contracts";
import { FakeStore, FakeTopic } from "@pulsekit/fake-topic";
import { describe, expect, test, vi } from "vitest";
import { beforeFetchNumber, filled, open, text } from "./views.ts";

/** A store that a view of the topic has filled and closed. */
async function storeOf(topic, options = {}) {
  const store = new FakeStore();
  await (await open(topic, { store, ...options })).view.close();
  return store;
}

const counting = () => ({ ...text, decode: vi.fn(text.decode) });
const many = (count, value = "1") => Array.from({ length: count }, (_, i) => [`k${i}`, value]);

describe("a restart", () => {
  test("decodes only the new messages, and reads no row", async () => {
    const topic = filled();
    topic.partition().write(...many(100));
    const store = await storeOf(topic);
    topic.partition().write(["k0", null], ["new", "2"]);
    const schema = counting();
    store.reads = 0;
    const { view, reported } = await open(topic, { store, schema, messageListeners: [] });
    expect(store.reads).toBeLessThan(10);
    expect(schema.decode).toHaveBeenCalledOnce();
    expect([view.size, view.has("k0"), view.get("k1"), view.get("new"), reported]).toEqual([100, false, "1", "2", []]);
  });

  test("tells each stored row once, then the messages up to the end, and then the other listeners the rest", async () => {
    const topic = filled(["a", "1"], ["a", "2"], ["b", "1"], ["c", "1"], ["c", null]);
    const store = await storeOf(topic);
    topic.partition().write(["a", "3"], ["b", null]);
    const existing = [];
    const listener = (key, value, { previous }) => {
      if (existing.push(`${key}=${value} after ${previous}`) === 1) topic.partition().write(["late", "1"]);
    };
    const { view, heard } = await open(topic, { store, existingMessageListeners: [listener] });
    await view.refresh();
    expect(existing).toEqual(["a=2 after undefined", "b=1 after undefined", "a=3 after 2", "b=null after 1"]);
    expect(heard).toEqual(["late=1"]);
    await view.close();
    expect((await open(topic, { store })).heard).toEqual(["a=3", "late=1"]);
  });

  test("applies a delete that compaction has removed", async () => {
    const topic = filled(["a", "1"], ["b", "1"]);
    const store = await storeOf(topic);
    topic.partition().roll();
    topic.partition().write(["a", null]);
    topic.partition().compact();
    const { rows, reported } = await open(topic, { store });
    expect([rows(), reported]).toEqual([{ b: "1" }, []]);
  });

  test("goes on inside a batch, and after a chunked message", async () => {
    const topic = filled();
    topic.partition().writeChunked("big", "whole");
    topic.partition().write(["a", "1"], ["b", "1"], ["c", "1"]);
    const slow = { ...text, decode: async (message) => text.decode(message) };
    const whole = await storeOf(topic, { schema: slow });
    topic.partition().compact();
    const decoded = new Set();
    for (let batches = 0; batches <= whole.batches.written; batches++) {
      const schema = counting();
      const { heard, reported } = await open(topic, { store: whole.copy(batches), schema });
      expect([heard.sort(), reported]).toEqual([["a=1", "b=1", "big=whole", "c=1"], []]);
      decoded.add(schema.decode.mock.calls.length);
    }
    expect([...decoded]).toEqual([4, 3, 2, 1, 0]);
  });

  test("reads a new partition from its start, in order of publish time", async () => {
    const topic = new FakeTopic(1);
    topic.partition(0).write(["a", "1"]);
    const store = await storeOf(topic);
    topic.partition(0).write(["b", "old"]);
    topic.growTo(2);
    topic.partition(1).write(["b", "new"], ["a", null]);
    const { rows, reported } = await open(topic, { store });
    expect([rows(), reported]).toEqual([{ b: "new" }, []]);
  });

  test("stops at an open transaction, and the next one has its messages", async () => {
    const topic = filled(["a", "1"]);
    const store = await storeOf(topic);
    const commit = topic.partition().beginTransaction();
    topic.partition().write(["a", "2"]);
    const during = await open(topic, { store });
    expect([during.rows(), during.reported]).toEqual([{ a: "1" }, ["undefined OPEN_TRANSACTION"]]);
    await during.view.close();
    commit();
    expect((await open(topic, { store })).heard).toEqual(["a=1", "a=2"]);
  });

  test("needs no rebuild on a compacted topic whose plain log is gone, if nothing was stored since", async () => {
    const topic = filled(["a", "1"], ["b", "1"], ["b", null]);
    topic.partition().compact();
    topic.partition().trim();
    const { rows, reported } = await open(topic, { store: await storeOf(topic) });
    expect([rows(), reported]).toEqual([{ a: "1" }, []]);
  });

  test("under another URL of the same cluster needs no rebuild", async () => {
    const topic = filled(["a", "1"]);
    const store = await storeOf(topic);
    topic.url = "pulsar://proxy";
    expect((await open(topic, { store })).reported).toEqual([]);
  });

  test("says again which keys lack their last message, until they are sent again", async () => {
    const topic = filled(["a", "1"], ["a", "{"], ["b", "{"]);
    const options = { map: ({ value }) => JSON.parse(value), version: "1" };
    const store = await storeOf(topic, options);
    topic.partition().write(["b", "2"]);
    await (await open(topic, { store, ...options })).view.close();
    const { rows, reported } = await open(topic, { store, ...options });
    expect([rows(), reported]).toEqual([{ a: 1, b: 2 }, ["a MAP_FAILED"]]);
  });

  test("says again which rows an index lacks, until they are sent again", async () => {
    const topic = filled(["a", "{"], ["b", "{"]);
    const options = { indexes: { number: (row) => JSON.parse(row) }, version: "1" };
    const store = await storeOf(topic, options);
    topic.partition().write(["b", "2"]);
    await (await open(topic, { store, ...options })).view.close();
    const { rows, reported } = await open(topic, { store, ...options });
    expect([rows(), reported]).toEqual([{ a: "{", b: "2" }, ["a INDEX_FAILED"]]);
  });

  test("names a hundred such keys, and counts the others", async () => {
    const topic = filled(...many(103, new Error("bad checksum")));
    const { errors } = await open(topic, { store: await storeOf(topic) });
    expect([errors.length, errors.at(-1).message]).toEqual([101, expect.stringContaining("3 more keys")]);
  });

  test("that fails leaves the rows, and closes the store", async () => {
    const topic = filled(["a", "1"]);
    const store = await storeOf(topic);
    const contents = store.toJSON();
    vi.spyOn(topic, "createReader").mockRejectedValueOnce(new Error("no answer"));
    await expect(open(topic, { store })).rejects.toThrow("no answer");
    vi.spyOn(topic, "getPartitions").mockRejectedValueOnce(new PulsekitError("TOPIC_NOT_FOUND", "no such topic"));
    await expect(open(topic, { store, topic: "misspelt", createTopic: false })).rejects.toThrow("no such topic");
    vi.spyOn(topic, "createReader").mockRejectedValueOnce(new PulsekitError("NOT_AUTHORIZED", "may not consume"));
    await expect(open(topic, { store, version: "2" })).rejects.toThrow("may not consume");
    expect([store.isOpen, store.toJSON()]).toEqual([false, contents]);
  });
});

describe("a rebuild at the start", () => {
  const schemaOf = (definition) => ({
    ...text,
    info: { name: "", type: "Json", definition: Buffer.from(definition), properties: {} },
  });
  const base = { schema: schemaOf("1"), version: "1", indexes: { value: (row) => row } };
  const anew = (log, ledgerShift) => {
    log.replace(ledgerShift);
    log.write(["kept", "1"]);
    log.write(["kept", "1"]);
  };
  const cases = [
    [
      "trimmed",
      "a trimmed delete",
      ({ log }) => {
        log.write(["gone", null]);
        log.compact();
        log.trim();
      },
    ],
    [
      "trimmed",
      "a trimmed delete and a later message",
      ({ log }) => {
        log.write(["gone", null]);
        log.compact();
        log.trim();
        log.write(["kept", "1"]);
      },
    ],
    ["trimmed", "a new log with higher ids", ({ log }) => anew(log, 5n)],
    ["log-replaced", "a new log with the same ids", ({ log }) => anew(log, 0n)],
    ["log-replaced", "a new log with lower ids", ({ log }) => anew(log, -5n)],
    [
      "cluster",
      "another cluster",
      ({ log, topic }) => {
        anew(log, 0n);
        topic.url = "pulsar://other";
      },
    ],
    [
      "topic-gone",
      "a missing topic",
      ({ log, topic }) => {
        anew(log, 5n);
        vi.spyOn(topic, "getPartitions").mockRejectedValueOnce(new PulsekitError("TOPIC_NOT_FOUND", "no such topic"));
      },
    ],
    [
      "topic",
      "another topic",
      ({ log, options }) => {
        anew(log, 0n);
        options.topic = "other";
      },
    ],
    ...[
      ["schema", "another schema", { schema: schemaOf("2") }],
      ["version", "another version", { version: "2" }],
      ["version", "one more index", { indexes: { ...base.indexes, key: (_, key) => key } }],
      ["version", "a new map", { map: ({ value }) => value }],
    ].map(([reason, title, change]) => [
      reason,
      title,
      ({ log, options }) => {
        log.write(["gone", null]);
        log.compact();
        log.trim();
        Object.assign(options, change);
      },
    ]),
  ];

  test.for(cases)("says %s for %s, once, and no listener hears an old row", async ([reason, , change]) => {
    const topic = filled(["gone", "1"], ["kept", "1"]);
    const store = await storeOf(topic, base);
    const options = { ...base, store };
    change({ topic, log: topic.partition(), options });
    const { view, heard, reported, errors } = await open(topic, options);
    expect([reported, [...new Set(heard)]]).toEqual([[`${reason} STORE_REBUILT`], ["kept=1"]]);
    expect(errors[0].message).toContain("the fake store is being rebuilt, and its 2 rows are dropped");
    expect([[...view], view.find("value", "1")]).toEqual(Array(2).fill([["kept", "1"]]));
    await view.close();
    expect((await open(topic, options)).reported).toEqual([]);
  });

  test("follows a deleted partition, and keeps the rows of the others", async () => {
    const topic = new FakeTopic(2);
    topic.partition(0).write(["a", "1"]);
    topic.partition(1).write(["b", "1"]);
    const store = await storeOf(topic);
    topic.partition(1).deleted = true;
    const { rows, reported } = await open(topic, { store, createTopic: false });
    expect([rows(), reported]).toEqual([{ a: "1" }, ["topic-gone STORE_REBUILT"]]);
  });

  test("follows a topic that has other partitions", async () => {
    const { rows, reported } = await open(new FakeTopic(2), { store: await storeOf(filled(["a", "1"])) });
    expect([rows(), reported]).toEqual([{}, ["log-replaced STORE_REBUILT"]]);
  });

  test("follows a run that lacked the key to a message", async () => {
    const topic = filled(["a", "1"], ["b", "1"]);
    const locked = () => {
      throw new PulsekitError("DECRYPTION_FAILED", "no key");
    };
    const { rows, reported } = await open(topic, {
      store: await storeOf(topic, { schema: { ...text, decode: locked } }),
    });
    expect([rows(), reported]).toEqual([{ a: "1", b: "1" }, ["unreadable STORE_REBUILT"]]);
  });
});

describe("an open view", () => {
  test("misses no delete that is compacted away during its first load", async () => {
    const topic = filled(["a", "1"], ["b", "1"], ["a", null], ["c", "1"]);
    const compact = () => topic.partition().compact();
    expect((await open(topic, { store: new FakeStore(), messageListeners: [compact] })).rows()).toEqual({
      b: "1",
      c: "1",
    });
  });

  test.for([[], [["c", "1"]]].map((later) => ({ later })))(
    "that may have missed a delete says so, and is rebuilt at the next start: $later",
    async ({ later }) => {
      const [topic, store] = [filled(["a", "1"], ["b", "1"]), new FakeStore()];
      const { view, reported } = await open(topic, { store });
      topic.partition().write(["a", null]);
      topic.partition().compact();
      topic.partition().trim();
      for (const write of later) topic.partition().write(write);
      await view.refresh();
      expect([view.has("a"), reported]).toEqual([true, ["undefined TOPIC_TRIMMED"]]);
      await view.close();
      const next = await open(topic, { store });
      expect([next.view.has("a"), next.reported]).toEqual([false, ["trimmed STORE_REBUILT"]]);
    },
  );

  test("serves the old rows while a new log is loaded, and no crash mixes the two", async () => {
    const [topic, store] = [filled(["same", "1"], ["gone", "1"]), new FakeStore()];
    const options = { version: "1", indexes: { value: (row) => row } };
    const { view, heard } = await open(topic, { store, ...options, existingMessageListeners: [() => {}] });
    const before = store.batches.written;
    const meanwhile = new Set();
    topic.beforeFetch = () => heard.length === 0 && meanwhile.add([...view.keys()].join());
    topic.partition().replace();
    for (const key of ["same", "x", "y"]) topic.partition().write([key, "1"]);
    await view.refresh();
    topic.beforeFetch = () => {};
    expect([heard, [...meanwhile]]).toEqual([["gone=null", "x=1", "y=1"], ["gone,same"]]);
    const rebuilds = new Set();
    for (let batches = before; batches <= store.batches.written; batches++) {
      const left = store.copy(batches);
      const next = await open(topic, { store: left, ...options });
      expect([next.heard, next.view.find("value", "1").length]).toEqual([["same=1", "x=1", "y=1"], 3]);
      expect(Object.keys(left.toJSON()).filter((section) => section.includes("rows"))).toHaveLength(1);
      rebuilds.add(next.reported.join());
    }
    expect([...rebuilds]).toEqual(["log-replaced STORE_REBUILT", ""]);
  });

  test("fails a loop over its rows that a rebuild has overtaken", async () => {
    const topic = filled(["a", "1"], ["b", "1"]);
    const { view } = await open(topic, { store: new FakeStore() });
    const keys = view.keys();
    expect(keys.next().value).toBe("a");
    topic.partition().replace();
    await view.refresh();
    expect(() => keys.next()).toThrow("Start the loop again");
  });

  test("whose log is replaced while it catches up tells the difference", async () => {
    const topic = filled(["a", "1"]);
    const store = await storeOf(topic);
    const heard = [];
    const listener = (key, value) => {
      if (heard.push(`${key}=${value}`) > 1) return;
      topic.partition().replace(1n);
      topic.partition().write(["b", "1"]);
    };
    const { rows } = await open(topic, { store, messageListeners: [listener] });
    expect([heard, rows()]).toEqual([["a=1", "a=null", "b=1"], { b: "1" }]);
  });

  test("has saved its rows when its first load or a refresh resolves", async () => {
    const [topic, store] = [filled(["a", "1"]), new FakeStore()];
    const { view } = await open(topic, { store });
    expect(store.batches.flushed).toBe(store.batches.written);
    topic.partition().write(["b", "1"]);
    await view.refresh();
    const schema = counting();
    expect((await open(topic, { store: store.copy(store.batches.flushed), schema })).view.size).toBe(2);
    expect(schema.decode).not.toHaveBeenCalled();
  });

  test("whose store fails says so and gives no row, and the next start misses nothing", async () => {
    const [topic, store] = [filled(["a", "1"]), new FakeStore()];
    const { view, reported } = await open(topic, { store });
    store.beforeWrite = vi.fn().mockImplementationOnce(() => {
      throw new PulsekitError("STORE_FULL", "The disk is full");
    });
    for (const key of ["b", "c"]) topic.partition().write([key, "1"]);
    await vi.waitFor(() => expect(reported).toEqual(["undefined STORE_FULL"]), 30_000);
    expect(() => view.get("a")).toThrow("disk is full");
    await expect(view.refresh()).rejects.toThrow("disk is full");
    expect(view.stats().connected).toBe(false);
    await view.close();
    expect((await open(topic, { store })).rows()).toEqual({ a: "1", b: "1", c: "1" });
  });

  test("closes its store, even from a listener or when its creation is aborted", async () => {
    const [topic, store] = [filled(["a", "1"], ["b", "1"]), new FakeStore()];
    const stop = new AbortController();
    beforeFetchNumber(topic, 3, () => stop.abort(new Error("enough")));
    await expect(open(topic, { store, signal: stop.signal })).rejects.toThrow("enough");
    const { view } = await open(topic, { store });
    const closed = new Promise((resolve) => view.listen(() => resolve(view.close())));
    topic.partition().write(["c", "1"], ["d", "1"]);
    await closed;
    expect(store.isOpen).toBe(false);
    expect(() => view.get("a")).toThrow("closed");
    const schema = counting();
    expect((await open(topic, { store, schema })).view.size).toBe(4);
    expect(schema.decode).toHaveBeenCalledOnce();
  });
});
