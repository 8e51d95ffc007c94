import { once } from "node:events";
import { PulsekitError, type Schema } from "@pulsekit/contracts";
import { FakeTopic, type Write } from "@pulsekit/fake-topic";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createTableView } from "../src/index.ts";
import { beforeFetchNumber, filled, open, text } from "./views.ts";

test("is a read-only map of the latest values", async () => {
  const { view } = await open(filled(["a", "1"], ["b", "1"], [undefined, "x"], ["", "2"], ["a", "3"], ["b", null]));
  expect([view.size, view.get("a"), view.has("b"), view.has("")]).toEqual([2, "3", false, true]);
  expect([...view.keys(), ...view.values()]).toEqual(["a", "", "3", "2"]);
  const visit = vi.fn();
  view.forEach(visit);
  expect(visit).toHaveBeenNthCalledWith(1, "3", "a", view);
  expect(view).not.toHaveProperty("set");
});

test("each message goes to exactly one kind of listener, split at the end that was taken at the start", async () => {
  const topic = filled(["a", "1"], ["a", "2"]);
  beforeFetchNumber(topic, 1, () => topic.partition().write(["b", "1"]));
  const existing: string[] = [];
  const { view, heard } = await open(topic, { existingMessageListeners: [(k, v) => existing.push(`${k}=${v}`)] });
  await view.refresh();
  expect({ existing, heard }).toEqual({ existing: ["a=1", "a=2"], heard: ["b=1"] });
});

test("creation resolves though each read brings two more writes", async () => {
  const topic = filled(["a", "1"], ["b", "1"]);
  topic.beforeFetch = () => ["1", "2"].map((value) => topic.partition().write(["busy", value]));
  expect((await open(topic)).rows()).toMatchObject({ a: "1", b: "1" });
});

test("the event loop turns while a large backlog is applied", async () => {
  const topic = new FakeTopic();
  topic.partition().write(...Array.from({ length: 200 }, (_, i): Write => [`k${i}`, "v"]));
  let [turned, heardAfterTurn] = [false, 0];
  setImmediate(() => (turned = true));
  const slow = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5);
    if (turned) heardAfterTurn++;
  };
  await open(topic, { messageListeners: [slow] });
  expect(heardAfterTurn).toBeGreaterThan(100);
});

test("forEachAndListen neither misses nor repeats, even from inside a listener", async () => {
  const topic = filled(["a", "1"]);
  const { view } = await open(topic);
  const seen: string[] = [];
  const stop = view.listen(() => {
    stop();
    view.forEachAndListen((key, value) => seen.push(`${key}=${value}`));
  });
  topic.partition().write(["b", "1"], ["a", null]);
  await view.refresh();
  expect(seen).toEqual(["a=1", "b=1", "a=null"]);
});

test("no value shares memory with its payload, whatever the schema returns", async () => {
  const topic = filled(["a", "12345"]);
  const raw = await createTableView(topic, { topic: topic.name });
  const slicing = { ...text, encode: String, decode: ({ data }: { data: Buffer }) => ({ part: data.subarray(1) }) };
  const sliced = await createTableView(topic, { topic: topic.name, schema: slicing });
  expect([raw.get("a")?.buffer.byteLength, sliced.get("a")?.part.buffer.byteLength]).toEqual([5, 5]);
  await Promise.all([raw.close(), sliced.close()]);
});

test("bytes of any size come back whole, from the map and to listeners", async () => {
  const values = ["é\0😀", "é".repeat(2000)];
  const topic = filled(...values.map((value, i): Write => [`k${i}`, value]));
  const heard: unknown[] = [];
  const view = await createTableView(topic, { topic: topic.name, messageListeners: [(_, value) => heard.push(value)] });
  const bytes = values.map((value) => Buffer.from(value));
  expect([[...view.values()], [...new Map(view).values()], heard]).toEqual([bytes, bytes, bytes]);
  expect(view.get("missing")).toBeUndefined();
  await view.close();
});

describe("errors", () => {
  test("a listener that throws or rejects is reported, and the others still hear", async () => {
    const last = vi.fn();
    const messageListeners = [() => JSON.parse("{"), () => Promise.reject(new Error("later")), last];
    const { reported, rows } = await open(filled(["a", "1"], ["b", "1"]), { messageListeners });
    await vi.waitFor(() => expect(reported).toHaveLength(4), 30_000);
    expect(new Set(reported)).toEqual(new Set(["a LISTENER_FAILED", "b LISTENER_FAILED"]));
    expect([rows(), last.mock.calls.length]).toEqual([{ a: "1", b: "1" }, 2]);
  });

  test("an unreadable value is reported with its key, which keeps its last good value", async () => {
    const topic = filled(["a", '"1"'], ["a", "{"], ["b", new Error("bad checksum")], ["c", '"1"'], ["c", ""]);
    const schema: Schema<string> = { ...text, decode: ({ data }) => String(JSON.parse(data.toString())) };
    const { reported, rows } = await open(topic, { schema });
    expect([reported, rows()]).toEqual([["a DECODE_FAILED", "b CORRUPT_MESSAGE"], { a: "1" }]);
  });

  test("a decode that fails for a passing reason is tried again", async () => {
    const decode = vi.fn(() => Promise.resolve("decoded"));
    decode.mockRejectedValueOnce(new PulsekitError("TIMEOUT", "no answer", { retriable: true }));
    const { reported, rows } = await open(filled(["a", "1"]), { schema: { ...text, decode } });
    expect([reported, rows()]).toEqual([[], { a: "decoded" }]);
  });

  test.each([undefined, () => JSON.parse("{")])("without a working handler they are warnings", async (onError) => {
    const warning = once(process, "warning");
    await open(filled(["a", new Error("bad checksum")]), { onError });
    expect(await warning).toMatchObject([{ code: "CORRUPT_MESSAGE", message: expect.stringContaining('key "a"') }]);
  });

  test.each([
    { topic: "non-persistent://a/b/c" },
    { messageListeners: () => {} },
    { existingMessageListeners: [1] },
    { schema: "json" },
    { schema: { "~standard": {}, decode: String } },
    { refreshIntervalMs: 0 },
    { listeners: [] },
  ])("%j is refused", async (options) => {
    await expect(open(filled(), options as never)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  });

  test("a client that was not awaited is refused", async () => {
    await expect(createTableView(Promise.resolve() as never, { topic: "t" })).rejects.toThrow("await connect()");
  });
});

describe("with a decoder that never answers", () => {
  const stuck: Schema<string> = { ...text, decode: () => new Promise(() => {}) };

  test("the signal ends the creation and closes its readers", async () => {
    const topic = filled(["a", "1"]);
    await expect(open(topic, { schema: stuck, signal: AbortSignal.timeout(5) })).rejects.toThrow("timeout");
    expect(topic.readers.size).toBe(0);
  });

  test("a refresh ends by its signal or with the view", async () => {
    const topic = filled();
    const { view } = await open(topic, { schema: stuck });
    topic.partition().write(["a", "1"]);
    await expect(view.refresh({ signal: AbortSignal.timeout(5) })).rejects.toThrow("timeout");
    const settled = Promise.allSettled([view.refresh(), view.close(), view.refresh()]);
    expect(await settled).toMatchObject([{ reason: { code: "CLOSED" } }, {}, { reason: { code: "CLOSED" } }]);
  });
});

describe("changes", () => {
  async function collect(changes: AsyncIterable<{ key: string; value: unknown }>, into: string[] = []) {
    for await (const { key, value } of changes) into.push(`${key}=${String(value)}`);
    return into;
  }

  test("come in order from the call on, and end with the view", async () => {
    const topic = filled(["old", "1"]);
    const { view } = await open(topic);
    const [waiting, queued] = [collect(view), view.changes()];
    topic.partition().write(["a", "1"], ["a", null], ["b", "2"]);
    await view.refresh();
    await view.close();
    expect([await waiting, await collect(queued)]).toEqual(Array(2).fill(["a=1", "a=null", "b=2"]));
    expect(await collect(view)).toEqual([]);
  });

  test("a loop that falls too far behind gets what was queued, and then an error", async () => {
    const topic = filled();
    const { view } = await open(topic);
    const [changes, seen] = [view.changes({ maxQueued: 2 }), []];
    topic.partition().write(["a", "1"], ["b", "1"], ["c", "1"]);
    await view.refresh();
    await expect(collect(changes, seen)).rejects.toMatchObject({ code: "CHANGES_OVERFLOW" });
    expect([seen, view.size]).toEqual([["a=1", "b=1"], 3]);
  });

  test("the signal ends a loop that waits", async () => {
    const { view } = await open(filled());
    await expect(collect(view.changes({ signal: AbortSignal.timeout(1) }))).rejects.toThrow("timeout");
  });
});

describe("partitions", () => {
  test("a key that has moved has its latest value, and a delete on one partition removes it from all", async () => {
    const topic = new FakeTopic(3);
    for (const [index, write] of [
      [2, ["a", "old"]],
      [1, ["b", "old"]],
      [0, ["a", "new"]],
      [0, ["b", null]],
    ] as const) {
      topic.partition(index).write(write);
    }
    expect((await open(topic)).rows()).toEqual({ a: "new" });
  });

  test("a failed check is reported, and a later one finds the new partitions", async () => {
    const topic = new FakeTopic(1);
    const { reported, heard } = await open(topic, { refreshIntervalMs: 1 });
    vi.spyOn(topic, "getPartitions").mockRejectedValueOnce(new Error("no answer"));
    await vi.waitFor(() => expect(reported).toEqual(["undefined READ_FAILED"]), 30_000);
    topic.growTo(2);
    topic.partition(1).write(["a", "1"]);
    await vi.waitFor(() => expect(heard).toEqual(["a=1"]), 30_000);
  });

  test("one that is deleted is reported, and read on from where it was when it returns", async () => {
    const topic = new FakeTopic(2);
    const log = topic.partition(1);
    log.write(["a", "1"]);
    const { view, heard, reported } = await open(topic);
    log.deleted = true;
    log.wake();
    await vi.waitFor(() => expect(reported).toEqual(["undefined TOPIC_NOT_FOUND"]), 30_000);
    await view.refresh();
    log.deleted = false;
    log.write(["b", "1"]);
    await view.refresh();
    expect(heard).toEqual(["a=1", "b=1"]);
  });
});

describe("compaction", () => {
  test("a key that is rewritten and compacted during the load is there at creation", async () => {
    const topic = filled(["a", "1"], ["b", "1"], ["c", "1"]);
    beforeFetchNumber(topic, 2, () => {
      topic.partition().write(["b", "2"]);
      topic.partition().compact();
    });
    expect((await open(topic)).rows()).toEqual({ a: "1", b: "2", c: "1" });
  });

  test("what was compacted away before the start is never heard", async () => {
    const topic = filled(["b", "1"], ["a", "1"], ["a", null]);
    topic.partition().compact();
    const { view, heard } = await open(topic);
    topic.partition().write(["c", "1"]);
    await view.refresh();
    expect(heard).toEqual(["b=1", "c=1"]);
  });

  test("a cut chunked value is recovered in its place while it is retained, and then reported", async () => {
    const topic = filled(["a", "1"]);
    topic.partition().writeChunked("big", "whole");
    topic.partition().write(["b", "1"]);
    topic.partition().writeChunked("last", "whole");
    topic.partition().compact();
    expect((await open(topic)).heard).toEqual(["a=1", "big=whole", "b=1", "last=whole"]);
    const trimmed = filled();
    trimmed.partition().writeChunked("big", "whole");
    trimmed.partition().compact();
    trimmed.partition().trim();
    expect((await open(trimmed)).reported).toEqual(["big INCOMPLETE_CHUNKS"]);
  });

  test("an open view hears every message once, however compaction overtakes it", async () => {
    const write = fc.tuple(fc.constantFrom("a", "b", "c"), fc.constantFrom("1", "2", null));
    const step = fc.oneof(
      fc.array(write, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("compact", "refresh", "chunk"),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 20, size: "max" }), async (steps) => {
        const topic = filled();
        const log = topic.partition();
        const { view, heard, reported } = await open(topic);
        const sent: string[] = [];
        for (const action of [...steps, "refresh" as const]) {
          if (action === "compact") log.compact();
          else if (action === "refresh") {
            await view.refresh();
            expect([heard, reported]).toEqual([sent, []]);
          } else if (action === "chunk") {
            log.writeChunked("a", "big");
            sent.push("a=big");
          } else {
            log.write(...action);
            sent.push(...action.map(([key, value]) => `${key}=${value}`));
          }
        }
      }),
      { seed: 12, numRuns: 500 },
    );
  });
});

test.for([true, undefined])(
  "a schema whose detaches is %s gets the payload itself, or else a copy",
  async (detaches) => {
    const topic = filled(["a", "1"]);
    const schema = {
      ...text,
      detaches,
      decode: ({ data }) => (data.buffer.byteLength > data.length ? "shared" : "own"),
    };
    const { view } = await open(topic, { schema });
    expect(view.get("a")).toBe(detaches ? "shared" : "own");
  },
);

describe("a log that is replaced", () => {
  test("is loaded beside the old rows, and listeners hear only the difference", async () => {
    const topic = filled(["same", "[1]"], ["changed", "[1]"], ["deleted", "[1]"]);
    const schema = { ...text, decode: ({ data }: { data: Buffer }) => JSON.parse(data.toString()) };
    const { view, heard, reported, rows } = await open(topic, { schema, existingMessageListeners: [() => {}] });
    const sizes = new Set<number>();
    topic.beforeFetch = () => heard.length === 0 && sizes.add(view.size);
    topic.partition().replace();
    topic.partition().write(["same", "[0]"], ["same", "[1]"], ["changed", "[2]"], ["x", "[2]"], ["y", "[2]"]);
    await view.refresh();
    expect(heard).toEqual(["deleted=null", "changed=2", "x=2", "y=2"]);
    expect(rows()).toEqual({ same: [1], changed: [2], x: [2], y: [2] });
    expect({ reported, sizesMeanwhile: [...sizes] }).toEqual({
      reported: ["undefined LOG_REPLACED"],
      sizesMeanwhile: [3],
    });
  });

  test("on one partition keeps the rows of the others", async () => {
    const topic = new FakeTopic(2);
    topic.partition(0).write(["a", "1"]);
    topic.partition(1).write(["b", "1"]);
    const { heard, rows } = await open(topic);
    topic.partition(1).replace(1n);
    await vi.waitFor(() => expect(heard).toEqual(["a=1", "b=1", "b=null"]), 30_000);
    expect(rows()).toEqual({ a: "1" });
  });

  test("during the load is what the creation resolves with", async () => {
    const topic = filled(["a", "1"], ["b", "1"]);
    beforeFetchNumber(topic, 2, () => {
      topic.partition().replace(1n);
      topic.partition().write(["c", "1"]);
    });
    const { heard, rows } = await open(topic);
    expect({ heard, rows: rows() }).toEqual({ heard: ["a=1", "a=null", "c=1"], rows: { c: "1" } });
  });

  test("fails each refresh until the new one can be read", async () => {
    const topic = filled(["a", "1"]);
    const { view, rows } = await open(topic);
    const refusing = vi.spyOn(topic, "createReader").mockRejectedValue(new Error("no answer"));
    topic.partition().replace();
    await expect(view.refresh()).rejects.toThrow("no answer");
    expect(rows()).toEqual({ a: "1" });
    refusing.mockRestore();
    await view.refresh();
    expect(rows()).toEqual({});
  });

  test("while its partition was deleted is noticed when that returns", async () => {
    const topic = new FakeTopic(2);
    const log = topic.partition(1);
    log.write(["a", "1"]);
    const { view, rows, reported } = await open(topic);
    log.deleted = true;
    log.wake();
    await vi.waitFor(() => expect(topic.readers.size).toBe(1), 30_000);
    log.replace();
    log.deleted = false;
    log.write(["b", "1"]);
    await view.refresh();
    expect({ rows: rows(), reported }).toEqual({
      rows: { b: "1" },
      reported: ["undefined TOPIC_NOT_FOUND", "undefined LOG_REPLACED"],
    });
  });
});

test("a view works on readers that have no optional member", async () => {
  const topic = Object.assign(filled(["a", "1"], ["b", "1"]), { minimal: true });
  const { view, rows } = await open(topic);
  topic.partition().write(["b", null]);
  topic.partition().compact();
  await view.refresh();
  expect(rows()).toEqual({ a: "1" });
});

test("a misspelt option names the near one: creation refuses it, and methods warn once", async () => {
  await expect(open(filled(), { refreshInterval: 1 } as never)).rejects.toThrow('Did you mean "refreshIntervalMs"');
  const { view } = await open(filled());
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  for (const _ of [1, 2]) {
    await view.refresh({ singal: 1 } as never);
    view.changes({ maxQueue: 1 } as never);
  }
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(/view.refresh .*"singal".*"signal"/),
    expect.stringMatching(/view.changes .*"maxQueue".*"maxQueued"/),
  ]);
});
