import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "lmdb";
import { expect, test } from "vitest";
import { newFolder, openStore, put, start, textOf } from "./support.ts";

const PAGE = 4096;
const KEYS = 300;
const keyOf = (n) => `key-${String(n).padStart(3, "0")}`;
const rowOf = (n) => `row-${n}-`.padEnd(n % 100 === 0 ? 6000 : 100, "x");
const DAMAGED = { code: "STORE_DAMAGED", message: expect.stringMatching(/[Dd]elete/) };

/** A closed store of several levels, with values in leaves and on pages of their own. */
async function soundStore() {
  const folder = newFolder();
  const store = await openStore(folder);
  store.write(Array.from({ length: KEYS }, (_, n) => put(keyOf(n), rowOf(n))));
  await store.close();
  return { folder, file: join(folder, "data.mdb"), data: readFileSync(join(folder, "data.mdb")) };
}

/** For each damaged copy of the data file, what each way of reading gave. A crash would end the child, and not the tests. */
async function outcomes(sound, copies) {
  const parent = newFolder();
  for (const [index, copy] of copies.entries()) {
    mkdirSync(join(parent, `${index}`));
    cpSync(join(sound.folder, "store.json"), join(parent, `${index}`, "store.json"));
    writeFileSync(join(parent, `${index}`, "data.mdb"), copy);
  }
  const program = `const keyOf = ${keyOf}, rowOf = ${rowOf}, key = (n) => Buffer.from(keyOf(n));
    const all = Array.from({ length: ${KEYS} }, (_, n) => n);
    const reads = [
      (store) => all.map((n) => [key(n), store.get("rows", key(n))]),
      (store) => all.flatMap((n) => (n % 10 ? [] : [...store.range("rows", { from: key(n), before: key(n + 10) })])),
      (store) => [...store.range("rows")],
    ];
    const expected = all.map((n) => [keyOf(n), rowOf(n)]).join();
    for (let index = 0; index < ${copies.length}; index++) {
      const results = [];
      for (const read of reads) {
        const store = await lmdbStore(folder + "/" + index).open().catch((error) => void results.push("refused: " + error.code));
        if (!store) continue;
        try {
          results.push(read(store).join() === expected ? "right" : "WRONG");
        } catch (error) {
          results.push(error.code);
        }
        await store.close();
      }
      console.log([...new Set(results)].join(", "));
    }`;
  const { exit, lines, stderr } = await start(parent, program).ended;
  expect(exit, stderr).toBe(0);
  expect(lines).toHaveLength(copies.length);
  return lines;
}

function flipped(data, at) {
  const copy = Buffer.from(data);
  copy[at] ^= 0x40;
  return copy;
}

test("a short, empty or foreign file is refused before it is mapped", async () => {
  const sound = await soundStore();
  const { data } = sound;
  const lengths = [0, 1, 100, data.length - 1];
  for (let length = PAGE / 2; length < data.length; length += PAGE / 2) lengths.push(length);
  const foreign = [Buffer.alloc(data.length), Buffer.alloc(data.length, "some other file\n")];
  const found = await outcomes(sound, [...lengths.map((length) => data.subarray(0, length)), ...foreign]);
  expect(new Set(found)).toEqual(new Set(["refused: STORE_DAMAGED"]));
});

test("a zeroed page fails every read that needs it", async () => {
  const sound = await soundStore();
  const pages = Array.from({ length: sound.data.length / PAGE }, (_, page) => [page * PAGE, (page + 1) * PAGE]);
  const found = await outcomes(
    sound,
    pages.map((bounds) => Buffer.from(sound.data).fill(0, ...bounds)),
  );
  expect(new Set(found)).toEqual(new Set(["refused: STORE_DAMAGED", "STORE_DAMAGED", "right"]));
  for (const [index, bounds] of pages.entries())
    if (sound.data.subarray(...bounds).includes("row-")) expect(found[index]).toMatch(/DAMAGED$/);
});

test("a changed byte in a key or a value is never taken for a missing or another row", async () => {
  const sound = await soundStore();
  const { data } = sound;
  // Beside the rows' own, this finds the copies of keys by which branches choose a leaf.
  const keys = [...data.toString("latin1").matchAll(/key-\d{3}/g)].map(({ index }) => index);
  const inBranches = keys.filter((at) => data[at - (at % PAGE) + 18] === 1);
  expect(inBranches.length).toBeGreaterThan(5);
  const chosen = [...inBranches, ...[0, 1, 100, 150, 299].map((n) => data.lastIndexOf(keyOf(n)))];
  const lowered = inBranches.map((at) => Buffer.from(data).fill("/", at + 6, at + 7));
  const values = [data.indexOf("row-7-"), data.indexOf("row-100-") + 5000];
  const copies = [...chosen.map((at) => at + 6), ...values].map((at) => flipped(data, at));
  const found = await outcomes(sound, [...copies, ...lowered]);
  expect(found.filter((outcome) => outcome.includes("WRONG") || !outcome.includes("STORE_DAMAGED"))).toEqual([]);
});

test("a row that is gone from sound pages fails a full read, by the count", async () => {
  const { folder, file } = await soundStore();
  const bare = open({ path: file, keyEncoding: "binary", encoding: "binary", overlappingSync: false });
  expect(bare.removeSync(Buffer.from(`\0${keyOf(150)}`))).toBe(true);
  await bare.close();
  const store = await openStore(folder);
  expect(() => [...store.range("rows")]).toThrow("299 of its 300 keys");
});

test("after damage every call fails, until the store is cleared", async () => {
  const { folder, file, data } = await soundStore();
  writeFileSync(file, flipped(data, data.indexOf("row-7-")));
  const store = await openStore(folder);
  for (const call of [() => store.get("rows", Buffer.from(keyOf(7))), () => store.count("rows"), () => store.write([])])
    expect(call).toThrow(expect.objectContaining(DAMAGED));
  store.clear();
  store.write([put("a", "1")]);
  await store.close();
  expect(textOf((await openStore(folder)).range("rows"))).toEqual(["a=1"]);
});

test("a data file from before the last save is refused", async () => {
  const { folder, file, data } = await soundStore();
  const store = await openStore(folder);
  store.write([put("a", "1")]);
  await store.close();
  writeFileSync(file, Buffer.concat([data, Buffer.alloc(data.length)]));
  await expect(openStore(folder)).rejects.toThrow("lacks the latest changes");
});

test.for([
  ["the data file is missing", (folder) => rmSync(join(folder, "data.mdb"))],
  ["the manifest is missing", (folder) => rmSync(join(folder, "store.json"))],
  ["the manifest is empty", (folder) => writeFileSync(join(folder, "store.json"), "")],
  ["the manifest is another program's", (folder) => writeFileSync(join(folder, "store.json"), '{"version":1}')],
])("a folder is refused if %s, and opens empty once deleted", async ([, damage]) => {
  const { folder } = await soundStore();
  damage(folder);
  await expect(openStore(folder)).rejects.toMatchObject(DAMAGED);
  rmSync(folder, { recursive: true });
  expect((await openStore(folder)).count("rows")).toBe(0);
});
