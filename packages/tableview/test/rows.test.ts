import { FakeStore, FakeTopic } from "@pulsekit/fake-topic";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { filled, open, text } from "./views.ts";

const json = { ...text, decode: ({ data }) => JSON.parse(data.toString()) };
const keysOf = (found) => found.map(([key]) => key).sort();

describe.for(["memory", "a store"])("with rows in %s", (place) => {
  const start = (topic, options = {}) =>
    open(topic, { ...(place === "memory" ? {} : { store: new FakeStore(), version: "1" }), ...options });

  describe("map", () => {
    test("makes the row from the whole message, and is not called for a delete", async () => {
      const map = vi.fn(({ key, value, publishTime, sequenceId, id }) => [
        key,
        value,
        publishTime,
        sequenceId,
        id.entryId,
      ]);
      const { rows } = await start(filled(["a", "1"], ["b", "2"], ["a", null], [undefined, "3"]), { map });
      expect(rows()).toEqual({ b: ["b", "2", 1001, 0n, 1n] });
      expect(map).toHaveBeenCalledTimes(2);
    });

    test.for([null, undefined])("that gives %s takes the key out, and falsy rows stay", async (nothing) => {
      const topic = filled(["a", "1"], ["a", "hide"], ["b", "0"]);
      const { rows, heard } = await start(topic, { map: ({ value }) => (value === "hide" ? nothing : Number(value)) });
      expect({ rows: rows(), heard }).toEqual({ rows: { b: 0 }, heard: ["a=1", "a=null", "b=0"] });
    });

    test("without a schema is given bytes of its own, and may give text", async () => {
      const map = ({ value }) => `${value} in ${value.buffer.byteLength}`;
      expect((await start(filled(["a", "123"]), { schema: undefined, map })).rows()).toEqual({ a: "123 in 3" });
    });

    test("that throws or gives a promise is reported, and the key keeps its row", async () => {
      const map = ({ value }) => (value === "late" ? Promise.reject(new Error("no")) : JSON.parse(value));
      const { rows, reported, errors } = await start(filled(["a", "1"], ["a", "{"], ["b", "late"], ["c", "2"]), {
        map,
      });
      expect({ rows: rows(), reported }).toEqual({ rows: { a: 1, c: 2 }, reported: ["a MAP_FAILED", "b MAP_FAILED"] });
      expect(errors[0].cause).toBeInstanceOf(SyntaxError);
    });
  });

  describe("an index", () => {
    const indexes = { city: (row) => row.city, tag: (row) => row.tags };
    const row = (city, ...tags) => JSON.stringify({ city, tags });

    test("follows rows that move, go and have several values", async () => {
      const topic = filled(["a", row("Oslo", "x", "x", "y")], ["b", row("Oslo", "y")], ["c", row(null, "Oslo")]);
      const { view } = await start(topic, { schema: json, indexes });
      const found = () =>
        [
          ["city", "Oslo"],
          ["city", "Rome"],
          ["tag", "x"],
          ["tag", "y"],
        ].map((args) => keysOf(view.find(...args)).join(""));
      expect(found()).toEqual(["ab", "", "a", "ab"]);
      topic.partition().write(["a", row("Rome", "y")], ["b", null]);
      await view.refresh();
      expect(found()).toEqual(["", "a", "", "a"]);
      expect(view.find("city", "Rome")).toEqual([["a", { city: "Rome", tags: ["y"] }]]);
    });

    test("tells values apart by type and content, but not a number from the same bigint", async () => {
      const values = [
        "1",
        1,
        12,
        1.5,
        "",
        "O",
        'O"k',
        "\ud800",
        "\ufffd",
        true,
        "true",
        new Date(1),
        Buffer.from("1"),
        1e21,
      ];
      const topic = filled(...values.map((_, i) => [`${i}`, "row"]));
      const { view } = await start(topic, { indexes: { any: (_, key) => values[key] } });
      expect(values.map((value) => keysOf(view.find("any", value)))).toEqual(values.map((_, i) => [`${i}`]));
      const alike = [1n, 10n ** 21n, new Date(1), Uint8Array.of(49)];
      expect(alike.map((value) => keysOf(view.find("any", value)))).toEqual([["1"], ["13"], ["11"], ["12"]]);
    });

    test("is right whenever a listener runs, also after a rebuild", async () => {
      const topic = filled();
      const { view } = await start(topic, { schema: json, indexes });
      const seen = [];
      view.listen((key) => seen.push(`${key}:${keysOf(view.find("city", "Oslo"))}`));
      topic.partition().write(["a", row("Oslo")], ["b", row("Oslo")], ["a", row("Rome")]);
      await view.refresh();
      topic.partition().replace();
      topic.partition().write(["c", row("Oslo")]);
      await view.refresh();
      expect(seen).toEqual(["a:a", "b:a,b", "a:b", "a:c", "b:c", "c:c"]);
    });

    test("lets go of a row that a listener has changed in place", async () => {
      const topic = filled(["a", row("Oslo")], ["a", null]);
      const messageListeners = [(_, value) => value && Object.assign(value, { city: "Rome" })];
      expect((await start(topic, { schema: json, indexes, messageListeners })).view.find("city", "Oslo")).toEqual([]);
    });

    test("whose function fails is reported, and only that index lacks the row", async () => {
      const topic = filled(["a", row("Oslo", "x")], ["a", row(null, "y")], ["b", row("Oslo", "y", {})]);
      const { view, reported } = await start(topic, {
        schema: json,
        indexes: { ...indexes, city: (one) => one.city.trim() },
      });
      expect(reported).toEqual(["a INDEX_FAILED", "b INDEX_FAILED"]);
      expect([view.size, keysOf(view.find("city", "Oslo")), keysOf(view.find("tag", "y"))]).toEqual([2, ["b"], ["a"]]);
    });

    test("that does not exist is an error, and so is a value that none can hold", async () => {
      const { view } = await start(filled(), { indexes });
      expect(() => view.find("cty", "Oslo")).toThrow('Did you mean "city"');
      expect(() => view.find("city", undefined)).toThrow("must be a string");
    });
  });

  test("listeners and changes get the previous row, also across a rebuild", async () => {
    const topic = filled(["a", "1"]);
    const { view } = await start(topic);
    const [heard, changes] = [[], view.changes()];
    view.forEachAndListen((key, value, { previous }) => heard.push({ key, value, previous }));
    topic.partition().write(["a", "2"], ["b", "1"], ["c", null]);
    await view.refresh();
    topic.partition().replace();
    topic.partition().write(["a", "3"]);
    await view.refresh();
    await view.close();
    const expected = [
      { key: "a", value: "2", previous: "1" },
      { key: "b", value: "1", previous: undefined },
      { key: "c", value: null, previous: undefined },
      { key: "b", value: null, previous: "1" },
      { key: "a", value: "3", previous: "2" },
    ];
    expect(heard).toEqual([{ key: "a", value: "1", previous: undefined }, ...expected]);
    for await (const change of changes) expect(change).toEqual(expected.shift());
    expect(expected).toEqual([]);
  });

  describe("waitFor", () => {
    test("resolves when that member of a batch is applied, and asks the broker nothing", async () => {
      const topic = filled();
      const releases = [];
      const schema = { ...text, decode: () => new Promise((resolve) => releases.push(resolve)) };
      const { view } = await start(topic, { schema });
      vi.useFakeTimers({ toFake: ["setTimeout"] });
      onTestFinished(() => void vi.useRealTimers());
      const asked = vi.spyOn(topic, "getPartitions");
      const last = topic.partition().write(["a", "1"], ["b", "1"]);
      const waits = [{ ...last, batchIndex: 0 }, last].map((id) => view.waitFor(id).then(() => view.size));
      for (const [i, wait] of waits.entries()) {
        while (releases.length <= i) await new Promise(setImmediate);
        releases[i]("1");
        expect(await wait).toBe(i + 1);
      }
      await view.waitFor(last);
      expect(asked).not.toHaveBeenCalled();
    });

    test("finds a new partition, by the id's topic or its number", async () => {
      const topic = new FakeTopic(1);
      const { view, rows } = await start(topic);
      topic.growTo(2);
      await view.waitFor(topic.partition(1).write(["a", "1"]));
      topic.growTo(3);
      await view.waitFor({ ...topic.partition(2).write(["b", "1"]), topic: undefined });
      expect(rows()).toEqual({ a: "1", b: "1" });
    });

    test("waits for the transaction that holds the message back", async () => {
      const topic = filled();
      const { view } = await start(topic);
      const commit = topic.partition().beginTransaction();
      const asked = vi.spyOn(topic, "getPartitions");
      const waiting = view.waitFor(topic.partition().write(["a", "1"])).then(() => view.get("a"));
      await vi.waitFor(() => expect(asked.mock.calls.length).toBeGreaterThan(1), 30_000);
      commit();
      expect(await waiting).toBe("1");
    });

    test("with the receipt of a duplicate catches up with the end", async () => {
      const topic = filled();
      const { view } = await start(topic);
      topic.partition().write(["a", "1"]);
      await view.waitFor({ ledgerId: -1n, entryId: -1n });
      expect(view.get("a")).toBe("1");
    });

    test("refuses an id that the topic does not have, and loses no later message by it", async () => {
      const topic = filled();
      const { view } = await start(topic);
      const id = topic.partition().write(["a", "1"]);
      for (const wrong of [
        { ...id, entryId: 5n },
        { ...id, topic: "other" },
        { ...id, topic: undefined, partition: 3 },
        "1:2",
      ])
        await expect(view.waitFor(wrong)).rejects.toMatchObject({ code: "INVALID_MESSAGE_ID" });
      await view.waitFor(topic.partition().write(["b", "1"]));
      expect(view.size).toBe(2);
    });

    test("ends by its signal, or with the view", async () => {
      const topic = filled();
      const { view } = await start(topic);
      topic.partition().beginTransaction();
      const id = topic.partition().write(["a", "1"]);
      await expect(view.waitFor(id, { signal: AbortSignal.timeout(1) })).rejects.toThrow("timeout");
      const settled = await Promise.allSettled([view.waitFor(id), view.close(), view.waitFor(id)]);
      expect(settled).toMatchObject([{ reason: { code: "CLOSED" } }, {}, { reason: { code: "CLOSED" } }]);
    });
  });

  test("stats give the keys, the lag, the last message and whether all partitions are followed", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: 5000 });
    onTestFinished(() => void vi.useRealTimers());
    const topic = new FakeTopic(2);
    const { view, reported } = await start(topic);
    expect(view.stats()).toEqual({ connected: true, keys: 0, lagMs: 0, lastPublishTime: undefined });
    await view.waitFor(topic.partition(1).write(["a", "1"]));
    expect(view.stats()).toEqual({ connected: true, keys: 1, lagMs: 4000, lastPublishTime: 1000 });
    vi.setSystemTime(6000);
    expect(view.stats().lagMs).toBe(0);
    topic.partition(1).deleted = true;
    topic.partition(1).wake();
    await vi.waitFor(() => expect(reported).toHaveLength(1), 30_000);
    expect(view.stats()).toMatchObject({ connected: false, lastPublishTime: 1000 });
    topic.partition(1).deleted = false;
    await view.refresh();
    expect(view.stats().connected).toBe(true);
    await view.close();
    expect(view.stats()).toMatchObject({ connected: false, keys: 1 });
  });
});

test("a key that map leaves out does not bring back what was compacted away", async () => {
  const topic = filled(["hidden", "hide"], ["a", "1"], ["a", "2"]);
  topic.partition().compact();
  const { heard } = await open(topic, { map: ({ value }) => (value === "hide" ? null : value) });
  expect(heard).toEqual(["hidden=null", "a=2"]);
});

test.each([
  [{ map: 1 }, "map"],
  [{ indexes: [String] }, "an object of functions"],
  [{ indexes: { city: "city" } }, "an object of functions"],
  [{ store: "./state" }, "lmdbStore"],
  [{ store: new FakeStore(), map: String }, "needs a version"],
  [{ store: new FakeStore(), indexes: { a: String } }, "needs a version"],
  [{ version: 1 }, "version"],
  [{ decryption: {} }, "privateKey"],
])("bad options %# are refused", async (options, hint) => {
  await expect(open(filled(), options)).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringContaining(hint),
  });
});
