import { getEventListeners } from "node:events";
import { fakeClock } from "@pulsekit/fake-clock";
import { FakeTopic } from "@pulsekit/fake-topic";
import { describe, expect, onTestFinished, test } from "vitest";
import { Scanner, TimeSlice } from "../src/index.ts";

const REPLACED = { code: "LOG_REPLACED" };

function setUp({ partitions = 0, minimal = false, ...options } = {}) {
  const topic = Object.assign(new FakeTopic(partitions), { minimal });
  const scanner = new Scanner(topic, options);
  onTestFinished(async () => {
    await scanner.close();
    expect(topic.readers.size).toBe(0);
  });
  const log = topic.partition();
  const write = (...keys) => keys.forEach((key) => log.write([key, "1"]));
  return { topic, scanner, log, write, open: (more) => scanner.open({ topic: log.name, ...more }) };
}

async function keysThrough(scan, end) {
  const keys = [];
  for await (const group of scan.through(end ?? (await scan.findEnd()).entry))
    keys.push(...group.map(({ key }) => key));
  return keys;
}

describe.for([false, true])("with readers whose optional members are left out: %s", (minimal) => {
  test("a scan stops at its end, and keeps what comes after it", async () => {
    const { log, write, open } = setUp({ minimal });
    log.write(["a", "1"], ["b", "1"]);
    const scan = await open();
    const { entry } = await scan.findEnd();
    write("c");
    expect(await keysThrough(scan, entry)).toEqual(["a", "b"]);
    expect(await keysThrough(scan)).toEqual(["c"]);
    expect(scan.trimmed).toBe(false);
  });

  test.for([{ producerName: "other" }, { replicatedFrom: "west" }])(
    "a position with %j is of another log",
    async (stamp) => {
      const { log, write, open } = setUp({ minimal });
      write("a", "b");
      const [first] = log.messages(false);
      expect(await keysThrough(await open({ after: first }))).toEqual(["b"]);
      await expect(open({ after: { ...first, ...stamp } })).rejects.toMatchObject(REPLACED);
    },
  );

  test("the end of a compacted scan counts a tombstone that compaction has removed", async () => {
    const { log, write, open } = setUp({ minimal });
    write("a", "b");
    log.write(["b", null]);
    log.compact();
    const scan = await open({ compacted: true });
    expect((await scan.findEnd({ withTombstones: true })).entry.entryId).toBe(2n);
    expect((await scan.lastEntry()).entryId).toBe(0n);
    expect(await keysThrough(scan)).toEqual(["a"]);
  });

  test("a scan whose end is trimmed away says so", async () => {
    const { log, write, open } = setUp({ minimal });
    write("a", "b");
    const scan = await open();
    const { entry } = await scan.findEnd();
    await scan.next(entry);
    log.trim();
    expect(await keysThrough(scan, entry)).toEqual([]);
    expect(scan.trimmed).toBe(true);
  });

  describe("a stored position", () => {
    async function stopAtB() {
      const parts = setUp({ minimal });
      parts.log.write(["a", "1"], ["b", "1"], ["c", "1"]);
      const { id, publishTime } = parts.log.messages(false)[1];
      return { ...parts, after: { id, publishTime } };
    }

    test("is gone on from, even in the middle of a batch", async () => {
      const { write, open, after } = await stopAtB();
      write("d");
      expect(await keysThrough(await open({ after }))).toEqual(["c", "d"]);
    });

    test("that compaction has removed is found in the plain log", async () => {
      const { log, write, open, after } = await stopAtB();
      write("a", "b", "c");
      log.compact();
      expect(await keysThrough(await open({ after, compacted: true }))).toEqual(["a", "b", "c"]);
    });

    test("that retention has removed fails the scan, unless that is allowed", async () => {
      const { log, open, after } = await stopAtB();
      log.replace(1n);
      log.write(["d", "1"]);
      const told = [];
      const scan = await open({ after, allowTrimmed: true, onUnverified: ({ code }) => told.push(code) });
      expect([await keysThrough(scan), scan.trimmed, told]).toEqual([["d"], true, ["TOPIC_TRIMMED"]]);
      await expect(open({ after })).rejects.toMatchObject(REPLACED);
    });

    test.for([-1n, 0n])("is not taken for trimmed in a log whose ledger differs by %s", async (shift) => {
      const { log, open, after } = await stopAtB();
      log.replace(shift);
      log.write(["a", "1"]);
      await expect(open({ after, allowTrimmed: true })).rejects.toMatchObject(REPLACED);
    });

    test.for([-1n, 0n, 1n])("does not belong to a new log whose ledger differs by %s", async (shift) => {
      const { log, open, after } = await stopAtB();
      log.replace(shift);
      log.write(["a", "1"], ["b", "1"], ["c", "1"]);
      await expect(open({ after, compacted: true })).rejects.toMatchObject(REPLACED);
    });
  });
});

test("an end stops at an open transaction and says so, or waits for it", async () => {
  const { log, write, open } = setUp();
  write("a");
  const commit = log.beginTransaction();
  write("b");
  const scan = await open();
  expect(await scan.findEnd()).toMatchObject({ entry: { entryId: 0n }, openTransaction: true });
  const waiting = scan.findEnd({ waitForTransactions: true });
  setImmediate(commit);
  expect(await waiting).toMatchObject({ entry: { entryId: 1n }, openTransaction: false });
});

test("a new log fails every scan, even those with messages at hand", async () => {
  const { topic, scanner, log, open } = setUp({ partitions: 2 });
  log.write(["a", "1"], ["b", "1"]);
  const scan = await open();
  await scan.next();
  await scanner.open({ topic: topic.partition(1).name });
  topic.partition(1).replace();
  expect(() => scan.tryNext()).toThrow(expect.objectContaining(REPLACED));
});

test("a log that is replaced between two scans fails the second", async () => {
  const { topic, log, write, open } = setUp();
  write("a");
  const first = await open();
  await keysThrough(first);
  await first.close();
  expect(topic.readers.size).toBe(1);
  log.replace(1n);
  await expect(open()).rejects.toMatchObject(REPLACED);
});

test("a deleted partition is empty on request, but not a partition that has come back", async () => {
  const { log, write, open } = setUp({ deletedIsEmpty: true });
  write("a", "b");
  const scan = await open();
  const { entry } = await scan.findEnd();
  await scan.next(entry);
  log.deleted = true;
  expect({ keys: await keysThrough(scan, entry), trimmed: scan.trimmed }).toEqual({ keys: [], trimmed: true });
  await scan.close();
  expect(await keysThrough(await open())).toEqual([]);
  log.deleted = false;
  await expect(open()).rejects.toMatchObject(REPLACED);
});

describe("forEach", () => {
  async function run(read) {
    const { topic, scanner } = setUp({ partitions: 6 });
    const names = await topic.getPartitions();
    for (const index of names.keys()) topic.partition(index).write([`k${index}`, "1"]);
    const result = { visited: [], mostReaders: 0 };
    const scans = names.map((name) => ({ topic: name }));
    await scanner.forEach(scans, 2, async (scan, index) => {
      result.visited.push(...(await keysThrough(scan)));
      result.mostReaders = Math.max(result.mostReaders, topic.readers.size);
      return read(index);
    });
    return result;
  }

  test("holds one reader for each worker, and one to watch the log", async () => {
    expect(await run(() => true)).toEqual({ visited: ["k0", "k1", "k2", "k3", "k4", "k5"], mostReaders: 3 });
  });

  test("stops when a read has enough", async () => {
    expect((await run(() => false)).visited).not.toContain("k2");
  });

  test("throws the first failure", async () => {
    await expect(run((index) => Promise.reject(new Error(`failed on ${index}`)))).rejects.toThrow("failed on 0");
  });
});

test("a closed scanner leaves nothing on its signal", async () => {
  const { signal } = new AbortController();
  const { scanner, open } = setUp({ signal });
  await open();
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await scanner.close();
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("a time slice gives way once its time is used up", async () => {
  const clock = fakeClock();
  const slice = new TimeSlice(clock);
  expect(slice.tick(1000)).toBeUndefined();
  clock.advance(5);
  const pause = slice.tick(1000);
  expect(pause).toBeInstanceOf(Promise);
  clock.advance(0);
  await pause;
  expect(slice.tick(1000)).toBeUndefined();
});
