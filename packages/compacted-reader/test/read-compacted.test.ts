import { once } from "node:events";
import { type Message, PulsekitError, type Schema } from "@pulsekit/contracts";
import { FakeTopic } from "@pulsekit/fake-topic";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  type CompactedReadOptions,
  type CompactedReadProgress,
  readCompacted,
  readCompactedBatches,
  readCompactedKeys,
} from "../src/index.ts";

/** Each message as "key=value", or "key!CODE" if it has an error. */
async function read<T = Buffer>(topic: FakeTopic, options: Partial<CompactedReadOptions<T>> = {}) {
  const rows: string[] = [];
  for await (const message of readCompacted(topic, { topic: topic.name, ...options })) {
    rows.push(message.error ? `${message.key}!${message.error.code}` : `${message.key}=${String(message.value)}`);
  }
  expect(topic.readers.size).toBe(0);
  return rows;
}

function topicOf(...rows: string[]) {
  const topic = new FakeTopic();
  for (const [key, value] of rows.map((row) => row.split("="))) topic.partition().write([key, value || null]);
  return topic;
}

/** Runs `action` once, before the nth entry that is fetched. */
function interrupt(topic: FakeTopic, nth: number, action: () => void) {
  let fetches = 0;
  topic.beforeFetch = () => {
    if (++fetches === nth) action();
  };
}

const decodingWith = <T>(decode: Schema<T>["decode"]): Schema<T> => ({ info: undefined, encode: String, decode });

test("gives the latest of each live key, over the compacted ledger and the tail", async () => {
  const topic = new FakeTopic();
  const log = topic.partition();
  expect(await read(topic)).toEqual([]);
  log.write(["a", "1"], ["b", "1"], [undefined, "keyless"], ["", "empty key"], ["c", "1"], ["a", "2"]);
  log.write(["c", null]);
  expect(await read(topic)).toEqual(["b=1", "=empty key", "a=2"]);
  log.compact();
  expect(await read(topic)).toEqual(["b=1", "=empty key", "a=2"]);
  log.trim();
  log.write(["b", ""], ["d", "1"]);
  expect(await read(topic)).toEqual(["=empty key", "a=2", "d=1"]);
});

test("indexes more keys than it first has room for, and gives them in bounded batches", async () => {
  const topic = new FakeTopic();
  const keys = Array.from({ length: 2500 }, (_, i) => `k${i}`);
  for (const value of ["old", "new"]) topic.partition().write(...keys.map((key) => [key, value] as const));
  const progress: CompactedReadProgress[] = [];
  const batches: Message[][] = [];
  for await (const batch of readCompactedBatches(topic, { topic: topic.name, onProgress: (p) => progress.push(p) })) {
    batches.push(batch);
  }
  expect(batches.map((batch) => batch.length)).toEqual([1000, 1000, 500]);
  expect(batches.flat().map(({ key, value }) => `${key}=${String(value)}`)).toEqual(keys.map((key) => `${key}=new`));
  expect(progress[1]).toEqual({ phase: "index", scanned: 2000, keys: 1000, delivered: 0 });
  // The second pass starts at the first winner.
  expect(progress.at(-1)).toEqual({ phase: "fetch", scanned: 7500, keys: 2500, delivered: 2500 });
});

describe("on several partitions", () => {
  function scattered() {
    const topic = new FakeTopic(3);
    const writes = [
      [2, 10, "later", "old"],
      [0, 20, "later", "new"],
      [0, 30, "tie", "low"],
      [1, 30, "tie", "high"],
      [1, 40, "deleted", "x"],
      [0, 50, "deleted", null],
      [1, 99, "clock", "overwritten"],
      [1, 60, "clock", "slow"],
      [2, 70, "clock", "won"],
    ] as const;
    for (const [partition, time, key, value] of writes) {
      topic.now = time;
      topic.partition(partition).write([key, value]);
    }
    return topic;
  }

  test("a key appears once: the last of each partition, then the later time, then the higher partition", async () => {
    expect(await read(scattered())).toEqual(["later=new", "tie=high", "clock=won"]);
  });

  test("choosing partitions filters the winners and revives no loser", async () => {
    expect(await read(scattered(), { partitions: [2, 7] })).toEqual(["clock=won"]);
    expect(await read(scattered(), { partitions: [] })).toEqual([]);
  });

  test("a deleted partition is empty", async () => {
    const topic = scattered();
    topic.partition(1).deleted = true;
    expect(await read(topic)).toEqual(["later=new", "tie=low", "clock=won"]);
  });

  test("one partition's failure closes the readers of all", async () => {
    const topic = scattered();
    interrupt(topic, 4, () => {
      throw new Error("refused");
    });
    await expect(read(topic)).rejects.toThrow("refused");
    expect(topic.readers.size).toBe(0);
  });
});

describe("while the topic changes", () => {
  // Three entries are indexed, so fetch 2 is in the first pass and fetch 5 in the second.
  describe.each([2, 5])("at fetch %i", (nth) => {
    test.each([false, true])("a key that is rewritten and compacted is still given (trimmed: %s)", async (trimmed) => {
      const topic = topicOf("a=1", "b=1", "c=1");
      interrupt(topic, nth, () => {
        topic.partition().write(["b", "2"]);
        topic.partition().compact();
        if (trimmed) topic.partition().trim();
      });
      expect(await read(topic)).toEqual(["a=1", "c=1", "b=2"]);
    });

    test("deleting the last key and compacting ends the read", async () => {
      const topic = topicOf("a=1", "b=1", "c=1");
      interrupt(topic, nth, () => {
        topic.partition().write(["c", null]);
        topic.partition().compact();
      });
      expect(await read(topic)).toEqual(["a=1", "b=1"]);
    });
  });

  test.each([
    ["trimmed", (topic: FakeTopic) => topic.partition().trim()],
    ["deleted", (topic: FakeTopic) => Object.assign(topic.partition(), { deleted: true })],
  ])("keys of a partition that is %s under the read are reported", async (_, remove) => {
    const topic = topicOf("a=1", "b=1", "c=1");
    interrupt(topic, 5, () => remove(topic));
    expect(await read(topic)).toEqual(["a=1", "b!KEY_LOST", "c!KEY_LOST"]);
  });

  test("writes faster than the read do not keep it going", async () => {
    const topic = topicOf("a=1");
    topic.beforeFetch = () => {
      for (const value of ["1", "2"]) topic.partition().write(["busy", value]);
    };
    expect(await read(topic)).toEqual(["a=1", expect.stringMatching(/^busy=/)]);
  });

  test("a key that keeps escaping is an error, not an absence", async () => {
    const topic = topicOf("a=1");
    topic.beforeFetch = () => {
      topic.partition().write([`k${topic.now}`, "1"]);
      topic.partition().write(["a", "2"]);
      topic.partition().compact();
      topic.partition().trim();
    };
    await expect(read(topic)).rejects.toMatchObject({ code: "TOPIC_UNSTABLE" });
  });

  test("whatever happens, each key has a state that it had during the read, or is reported", async () => {
    const key = fc.constantFrom("a", "b", "c", "d");
    const step = fc.oneof(
      { weight: 4, arbitrary: fc.array(fc.record({ key, remove: fc.boolean() }), { minLength: 1, maxLength: 3 }) },
      { weight: 1, arbitrary: key.map((chunked) => ({ chunked })) },
      { weight: 2, arbitrary: fc.constantFrom("compact", "compact and trim") },
    );
    const during = fc.array(fc.array(step, { maxLength: 2 }), { maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 12 }), during, async (before, pending) => {
        const topic = new FakeTopic();
        const log = topic.partition();
        const states = new Map(["a", "b", "c", "d"].map((name) => [name, [undefined as string | undefined]]));
        let [count, trimmed] = [0, false];
        const note = (name: string, remove: boolean) => {
          states.get(name)?.push(remove ? undefined : `${name}=${++count}`);
          return remove ? null : `${count}`;
        };
        const apply = (action: (typeof before)[number]) => {
          if (Array.isArray(action)) log.write(...action.map((w) => [w.key, note(w.key, w.remove)] as const));
          else if (typeof action === "object") log.writeChunked(action.chunked, note(action.chunked, false) ?? "");
          else log.compact();
          if (action !== "compact and trim") return;
          log.trim();
          trimmed = true;
        };
        before.forEach(apply);
        for (const history of states.values()) history.splice(0, history.length - 1);
        let fetches = 0;
        topic.beforeFetch = () => pending[fetches++]?.forEach(apply);

        const rows = await read(topic);
        for (const [name, history] of states) {
          const [row, ...repeats] = rows.filter((found) => found.startsWith(name));
          expect(repeats).toEqual([]);
          expect(trimmed ? [...history, `${name}!KEY_LOST`, `${name}!INCOMPLETE_CHUNKS`] : history).toContain(row);
        }
      }),
      { seed: 12, numRuns: 1500 },
    );
  });
});

describe("keys alone", () => {
  async function keysOf(topic: FakeTopic) {
    const keys: string[] = [];
    let scanned = 0;
    for await (const batch of readCompactedKeys(topic, {
      topic: topic.name,
      onProgress: (p) => (scanned = p.scanned),
    })) {
      keys.push(
        ...batch.map(
          ({ key, id, publishTime }) => `${key} ${id.partition}:${id.entryId}:${id.batchIndex} ${publishTime}`,
        ),
      );
    }
    return { keys, scanned };
  }

  test("need no second pass where nothing was compacted", async () => {
    const topic = new FakeTopic(2);
    topic.partition(0).write(["a", "1"], ["b", "1"], ["c", "1"]);
    topic.partition(0).write(["c", null]);
    topic.partition(1).write(["a", "2"]);
    // Five messages, and another look at the last entry of each partition.
    expect(await keysOf(topic)).toEqual({ keys: ["a 1:0:-1 1002", "b 0:0:1 1000"], scanned: 7 });
  });

  test.each([
    ["a=1", "a=", "b=1"],
    ["a=1", "b=1", "a="],
  ])("leave out a key whose tombstone is compacted away ahead of the scan", async (...rows) => {
    const topic = topicOf(...rows);
    interrupt(topic, 2, () => topic.partition().compact());
    expect((await keysOf(topic)).keys).toEqual([expect.stringMatching(/^b /)]);
  });
});

test("a chunked value that compaction cut is recovered while it is retained, and then reported", async () => {
  const topic = topicOf("big=older");
  topic.partition().writeChunked("big", "whole");
  topic.partition().write(["a", "1"]);
  expect(await read(topic)).toEqual(["big=whole", "a=1"]);
  topic.partition().compact();
  expect(await read(topic)).toEqual(["a=1", "big=whole"]);
  topic.partition().trim();
  expect(await read(topic)).toEqual(["a=1", "big!INCOMPLETE_CHUNKS"]);
});

test("a corrupt entry is given with its error, even if its key is unknown", async () => {
  const topic = topicOf("a=1", "b=1");
  topic.partition().write(["a", new Error("bad checksum")]);
  topic.partition().write([undefined, new Error("bad metadata")]);
  expect(await read(topic)).toEqual(["undefined!CORRUPT_MESSAGE", "b=1", "a!CORRUPT_MESSAGE"]);
});

describe("with a schema", () => {
  test("only winners are decoded, in order, and a failure stays with its key", async () => {
    const seen: string[] = [];
    const schema = decodingWith(({ data }) => {
      seen.push(data.toString());
      return data.toString() === "2" ? Promise.resolve(20) : Number(JSON.parse(data.toString()));
    });
    expect(await read(topicOf("a=1", "a=2", "b=x", "c=3", "d="), { schema })).toEqual([
      "a=20",
      "b!DECODE_FAILED",
      "c=3",
    ]);
    expect(seen).toEqual(["2", "x", "3"]);
  });

  test("an unreachable registry fails the read", async () => {
    const error = new PulsekitError("TIMEOUT", "no answer", { retriable: true });
    await expect(read(topicOf("a=1"), { schema: decodingWith(() => Promise.reject(error)) })).rejects.toBe(error);
  });

  test("the signal ends a wait for the decoder", async () => {
    const topic = topicOf("a=1");
    const stop = new AbortController();
    const schema = decodingWith(() => new Promise(() => setImmediate(() => stop.abort(new Error("stop")))));
    await expect(read(topic, { schema, signal: stop.signal })).rejects.toThrow("stop");
    expect(topic.readers.size).toBe(0);
  });
});

test("leaving the loop closes the readers", async () => {
  const topic = topicOf("a=1", "b=1");
  const messages = readCompacted(topic, { topic: topic.name });
  await messages.next();
  // That of the first pass stays open, to notice a log that is replaced.
  expect(topic.readers.size).toBe(2);
  await messages.return();
  expect(topic.readers.size).toBe(0);
});

test.each([
  { topic: "non-persistent://a/b/c" },
  { schema: {} },
  { schema: { "~standard": {}, decode: String } },
  { partition: 0 },
  { partitions: 1 },
  { onProgress: true },
])("refuses %j", async (options) => {
  await expect(read(new FakeTopic(), options as never)).rejects.toMatchObject({ code: "INVALID_OPTION" });
});

test("refuses a client that was not awaited", async () => {
  await expect(readCompacted(Promise.resolve() as never, { topic: "t" }).next()).rejects.toThrow("await connect()");
});

test("names the option that a misspelt one is near", async () => {
  await expect(read(new FakeTopic(), { partition: 0 } as never)).rejects.toThrow('Did you mean "partitions"');
});

test.each([2, 4, 5])("a log that is replaced at fetch %i fails the read", async (nth) => {
  const topic = topicOf("a=1", "b=1", "c=1");
  interrupt(topic, nth, () => {
    topic.partition().replace();
    for (const key of ["a", "b", "c"]) topic.partition().write([key, "new"]);
  });
  await expect(read(topic)).rejects.toMatchObject({ code: "LOG_REPLACED" });
  expect(topic.readers.size).toBe(0);
});

test("a read that stops at an open transaction warns, by default through the process", async () => {
  const topic = topicOf("a=1");
  topic.partition().beginTransaction();
  topic.partition().write(["a", "2"]);
  const warning = once(process, "warning");
  expect(await read(topic)).toEqual(["a=1"]);
  expect(await warning).toMatchObject([{ code: "OPEN_TRANSACTION", message: expect.stringContaining(topic.name) }]);
});

test("works on readers that have no optional member", async () => {
  expect(await read(Object.assign(topicOf("a=1", "b=1", "a="), { minimal: true }))).toEqual(["b=1"]);
});
