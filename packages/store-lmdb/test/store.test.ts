import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lmdbStore } from "../src/index.ts";
import { newFolder, openStore, put, textOf } from "./support.ts";

const code = (expected) => expect.objectContaining({ code: expected });

// Keys that begin alike, with lengths on both sides of what the store keeps inline and of LMDB's own limit.
const keys = fc
  .tuple(
    fc.constantFrom(0, 0, 1, 1898, 1899, 1900, 1977, 5000),
    fc.constantFrom(0, 7, 255),
    fc.array(fc.constantFrom(0, 7, 255), { maxLength: 3 }),
  )
  .map(([length, fill, end]) => Buffer.concat([Buffer.alloc(length, fill), Buffer.from(end)]));
const sections = fc.constantFrom("a", "b", "");
const optional = (values) => fc.option(values, { nil: undefined, freq: 4 });
const values = fc.oneof(
  fc.uint8Array({ maxLength: 20 }),
  fc.constantFrom(5000, 70_000).map((length) => Buffer.alloc(length, length)),
);
const steps = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.array(fc.record({ section: sections, key: keys, value: optional(values) }), { size: "medium" }),
  },
  { weight: 3, arbitrary: fc.constantFrom("flush", "reopen", "reopen", "clear") },
);
const reads = fc.record({ section: sections, key: keys, from: optional(keys), before: optional(keys) });

test("it agrees with a sorted map, over keys of any length, clears and reopenings", async () => {
  const hex = (bytes) => bytes && Buffer.from(bytes).toString("hex");
  const property = fc.asyncProperty(fc.array(fc.tuple(steps, fc.array(reads))), async (script) => {
    const source = lmdbStore(newFolder());
    const model = { a: new Map(), b: new Map(), "": new Map() };
    let store = await source.open();
    try {
      for (const [step, checks] of script) {
        if (step === "flush") await store.flush();
        else if (step === "reopen") store = await store.close().then(() => source.open());
        else if (step === "clear") {
          store.clear();
          for (const map of Object.values(model)) map.clear();
        } else {
          store.write(step);
          for (const { section, key, value } of step) {
            if (value) model[section].set(hex(key), hex(value));
            else model[section].delete(hex(key));
          }
        }
        for (const { section, key, from, before } of [...checks, { section: "a", key: Buffer.of() }]) {
          const expected = [...model[section]]
            .filter(([each]) => (!from || each >= hex(from)) && (!before || each < hex(before)))
            .sort(([one], [other]) => (one < other ? -1 : 1));
          expect(Array.from(store.range(section, { from, before }), (entry) => entry.map(hex))).toEqual(expected);
          expect(hex(store.get(section, key))).toBe(model[section].get(hex(key)));
          expect(store.count(section)).toBe(model[section].size);
        }
      }
    } finally {
      await store.close();
    }
  });
  await fc.assert(property, { seed: 22, numRuns: 40 });
});

test("a key and a value of megabytes come back", async () => {
  const store = await openStore();
  const [key, value] = [Buffer.alloc(2 ** 21, "key"), Buffer.alloc(2 ** 24, "value")];
  store.write([{ section: "rows", key, value }]);
  const unsaved = store.get("rows", key);
  await store.flush();
  const [entry] = store.range("rows");
  expect(entry[0].equals(key)).toBe(true);
  for (const read of [unsaved, entry[1], store.get("rows", key)]) expect(read.equals(value)).toBe(true);
});

test("a paused read goes on past saves and writes, and ends at a clear", async () => {
  const store = await openStore();
  const names = Array.from({ length: 3000 }, (_, n) => String(n).padStart(4, "0"));
  store.write(names.map((name) => put(name, "")));
  const seen = [];
  for (const [key] of store.range("rows")) {
    seen.push(String(key));
    store.write([{ section: "rows", key, value: undefined }]);
    // The buffer is the caller's, so this must not move the read.
    key.fill(0xff);
    if (seen.length % 500 === 0) await store.flush();
  }
  expect(seen).toEqual(names);

  store.write([put("a", "1"), put("b", "2")]);
  const entries = store.range("rows");
  entries.next();
  store.clear();
  expect([...entries]).toEqual([]);
});

test("a bad batch changes nothing, and the store goes on", async () => {
  const store = await openStore();
  const tooMany = Array.from({ length: 16 }, (_, n) => put("k", "v", `section ${n}`));
  for (const bad of [[{ ...put("b", ""), key: "b" }], [{ ...put("b", ""), value: null }], [put("b", "", 1)], tooMany])
    expect(() => store.write([put("a", "1"), ...bad])).toThrow(code("INVALID_OPTION"));
  expect(() => store.get("rows", "a")).toThrow(code("INVALID_OPTION"));
  store.write([put("c", "3"), ...tooMany.slice(1)]);
  expect(textOf(store.range("rows"))).toEqual(["c=3"]);
});

test("a closed store refuses every call, and can be closed again", async () => {
  const store = await openStore();
  store.write([put("a", "1"), put("b", "2")]);
  const entries = store.range("rows");
  await Promise.all([store.close(), store.close()]);
  const calls = [() => store.get("rows", Buffer.of()), () => store.count("rows"), () => store.range("rows")];
  for (const call of [...calls, () => store.write([]), () => store.clear(), () => entries.next()])
    expect(call).toThrow(code("CLOSED"));
  await expect(store.flush()).rejects.toEqual(code("CLOSED"));
});

test("nothing is made before it is opened, and then only its owner can read it", async () => {
  const parent = newFolder();
  const source = lmdbStore(join(parent, "state", "v1.0"));
  await expect(source.open({ signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
  expect(readdirSync(parent)).toEqual([]);
  await (await source.open()).close();
  expect(readdirSync(source.name).sort()).toEqual(["data.mdb", "data.mdb-lock", "store.json"]);
  for (const name of [".", ...readdirSync(source.name)]) expect(statSync(join(source.name, name)).mode & 0o077).toBe(0);
});

test("a bad path is refused", async () => {
  for (const folder of [undefined, "", { path: "state" }])
    expect(() => lmdbStore(folder)).toThrow(code("INVALID_OPTION"));
  const file = join(newFolder(), "file");
  writeFileSync(file, "");
  await expect(lmdbStore(file).open()).rejects.toMatchObject({
    code: "STORE_FAILED",
    message: expect.stringContaining(file),
  });
});

function copyOfVersion1() {
  const folder = newFolder();
  cpSync(new URL("fixtures/version-1", import.meta.url), folder, { recursive: true });
  return folder;
}

test("a folder of format 1 opens whole, and takes new rows", async () => {
  const store = await openStore(copyOfVersion1());
  const long = "k".repeat(2000);
  store.write([put("new", "row")]);
  expect(textOf(store.range("rows"))).toEqual([
    "=no key",
    "empty=",
    "kettle=12",
    `${long}a=first`,
    `${long}b=second`,
    `large=${"v".repeat(5000)}`,
    "new=row",
  ]);
  expect(String(store.get("rows", Buffer.from(`${long}b`)))).toBe("second");
  expect(textOf(store.range("positions"))).toEqual(["0=3:14"]);
});

test("a newer format is refused, and left as it is", async () => {
  const folder = copyOfVersion1();
  const files = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "hex"));
  writeFileSync(join(folder, "store.json"), '{"format":"pulsekit-store-lmdb","version":2}');
  const before = files();
  await expect(openStore(folder)).rejects.toMatchObject({
    code: "STORE_TOO_NEW",
    message: expect.stringContaining("format 2"),
  });
  expect(files()).toEqual(before);
});
