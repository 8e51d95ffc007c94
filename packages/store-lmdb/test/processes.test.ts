import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { lmdbStore } from "../src/index.ts";
import { newFolder, openStore, put, start, textOf } from "./support.ts";

const LOCKED = { code: "STORE_LOCKED", message: expect.stringContaining("already open") };
const HOLD = `await lmdbStore(folder).open(); console.log("open"); setInterval(() => {}, 1000);`;
const TRY = `console.log(await lmdbStore(folder).open().then(() => "open", (error) => error.code));`;

test.for(["short", "long".repeat(60)])("another process is refused until the holder is killed (%#)", async (name) => {
  const folder = join(newFolder(), name);
  const holder = start(folder, HOLD);
  await holder.printed();
  await expect(openStore(folder)).rejects.toMatchObject(LOCKED);
  holder.child.kill("SIGSTOP");
  await expect(openStore(folder)).rejects.toMatchObject(LOCKED);
  holder.child.kill("SIGKILL");
  await holder.ended;
  await (await openStore(folder)).close();
  expect(readdirSync(folder).filter((file) => file.startsWith("lock-"))).toEqual([]);
});

test("a second open in this process is refused, by any path, and leaves the first its lock", async () => {
  const [folder, link] = [newFolder(), join(newFolder(), "link")];
  symlinkSync(folder, link);
  const store = await openStore(folder);
  store.write([put("a", "1")]);
  for (const path of [folder, link]) await expect(openStore(path)).rejects.toMatchObject(LOCKED);
  expect(await start(folder, TRY).ended).toMatchObject({ exit: 0, lines: ["STORE_LOCKED"] });
  await store.close();
  expect(textOf((await openStore(link)).range("rows"))).toEqual(["a=1"]);
});

test("of processes that compete for a folder, one has it at a time", async () => {
  const folder = newFolder();
  const count = `for (let done = 0; done < 15; ) {
    const store = await lmdbStore(folder).open().catch((error) => { if (error.code !== "STORE_LOCKED") throw error; });
    if (!store) continue;
    const seen = Number(store.get("rows", Buffer.from("n")) ?? 0);
    await new Promise((resolve) => setTimeout(resolve, 1));
    store.write([put("n", String(seen + 1))]);
    await store.close();
    done++;
  }`;
  const ends = await Promise.all([1, 2, 3].map(() => start(folder, count).ended));
  for (const end of ends) expect(end).toMatchObject({ exit: 0, stderr: "" });
  expect(textOf((await openStore(folder)).range("rows"))).toEqual(["n=45"]);
});

/** Batch n moves a window of 20 rows on by one, and notes n in another section. */
const WRITE_BATCHES = `const store = await lmdbStore(folder).open();
  for (let n = Number(store.get("position", Buffer.of()) ?? 0) + 1; ; n++) {
    const rows = Array.from({ length: 20 }, (_, row) => put(String(n + row), String(n).padEnd(500)));
    store.write([{ ...put(String(n - 1), ""), value: undefined }, ...rows, put("", String(n), "position")]);
    if (n % 7 === 0) await store.flush().then(() => console.log(n));
  }`;

test("a kill at any moment keeps whole batches, and all that were flushed", async () => {
  const folder = newFolder();
  for (let round = 0; round < 8; round++) {
    const writer = start(folder, WRITE_BATCHES);
    await writer.printed();
    await sleep(round * 3);
    writer.child.kill("SIGKILL");
    const { lines } = await writer.ended;
    await using store = await lmdbStore(folder).open();
    const n = Number(store.get("position", Buffer.of()));
    expect(n).toBeGreaterThanOrEqual(Number(lines.at(-1)));
    const expected = Array.from({ length: 20 }, (_, row) => `${n + row}=${String(n).padEnd(500)}`);
    expect(new Set(textOf(store.range("rows")))).toEqual(new Set(expected));
  }
});

test.for([
  ["ends by itself saves its last batch", "", ["a=1", "b=2"]],
  ["calls process.exit keeps what it flushed", "process.exit(0);", ["a=1"]],
])("a program that does not close its store and %s", async ([, end, rows]) => {
  const folder = newFolder();
  const program = `const store = await lmdbStore(folder).open();
    store.write([put("a", "1")]); await store.flush(); store.write([put("b", "2")]); ${end}`;
  expect(await start(folder, program).ended).toMatchObject({ exit: 0, stderr: "" });
  expect(textOf((await openStore(folder)).range("rows"))).toEqual(rows);
});

// LMDB sees a write that fails at one size, and a write that is cut short at the other.
test.for([256, 301])(
  "a file that cannot grow past %i KiB fails every call, and keeps what was saved",
  async (maxKiB) => {
    const folder = newFolder();
    const program = `const store = await lmdbStore(folder).open();
    let saved = 0;
    try {
      for (;; saved += 10) {
        store.write(Array.from({ length: 10 }, (_, n) => put(String(saved + n), "v".repeat(1000))));
        await store.flush();
      }
    } catch (error) {
      console.log(saved + "\\n" + error.message);
    }
    for (const call of [() => store.get("rows", Buffer.of()), () => store.write([]), () => store.close()])
      await (async () => call())().catch((error) => console.log(error.code));`;
    const { exit, lines } = await start(folder, program, { maxKiB }).ended;
    expect(exit).toBe(0);
    expect(lines.slice(1)).toEqual([expect.stringContaining("disk is full"), "STORE_FULL", "STORE_FULL", "STORE_FULL"]);
    expect(Number(lines[0])).toBeGreaterThan(0);
    expect([...(await openStore(folder)).range("rows")]).toHaveLength(Number(lines[0]));
  },
);

test("a save that fails on its timer is thrown by close", async () => {
  const program = `const store = await lmdbStore(folder).open();
    store.write([put("a", "v".repeat(1e6))]);
    process.once("beforeExit", () => store.close().catch((error) => console.log(error.code)));`;
  expect(await start(newFolder(), program, { maxKiB: 100 }).ended).toMatchObject({ exit: 0, lines: ["STORE_FULL"] });
});

test.for([0, 4, 13])("with room for %i KiB a new store is refused, and opens once there is more", async (maxKiB) => {
  const folder = newFolder();
  expect(await start(folder, TRY, { maxKiB }).ended).toMatchObject({ exit: 0, lines: ["STORE_FULL"] });
  expect((await openStore(folder)).count("rows")).toBe(0);
});
