import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { openRows } from "../src/index.ts";
import { read, saved, streamed } from "./read.ts";

const bytes = (text: string) => Buffer.from(text, "latin1");
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const ASSUMED = expect.stringMatching(/Windows-1252 is assumed.*--encoding/);
const LINES = { format: "lines" };
const TEXT = "id,Łódź,€5,注文,😀";

describe.each([
  ["a file", (content) => saved(content)],
  ["a stream that comes byte by byte", (content) => streamed(content, 1)],
])("%s", (_, sourceOf) => {
  test.each([
    ["UTF-8", Buffer.from(TEXT), TEXT],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`), TEXT],
    ["UTF-8 with a replacement character of its own", Buffer.from("a\ufffdb"), "a\ufffdb"],
    ["UTF-8 with U+FEFF after its start", Buffer.from("first\ufeffsecond"), "first\ufeffsecond"],
    ["UTF-16LE", utf16(`\ufeff${TEXT}`), TEXT],
    ["UTF-16BE", utf16(`\ufeff${TEXT}`).swap16(), TEXT],
    ["UTF-16LE with no mark", utf16(TEXT), TEXT],
    ["UTF-16BE with no mark", utf16(TEXT).swap16(), TEXT],
  ])("in %s is read with no note", async (_name, content, text) => {
    expect(await read(await sourceOf(content), LINES)).toMatchObject({ values: [text], notes: [] });
  });

  test.each([
    ["£5", "\xa35"],
    ["jäääär", "j\xe4\xe4\xe4\xe4r"],
    ["€5 – “Œuvre”™", "\x805 \x96 \x93\x8cuvre\x94\x99"],
    ["café", "caf\xe9"],
    ["„Gruß“", "\x84Gru\xdf\x93"],
  ])("with %s in Windows-1252 is read, and a note says that this is assumed", async (text, content) => {
    expect(await read(await sourceOf(bytes(content)), LINES)).toMatchObject({ values: [text], notes: [ASSUMED] });
  });

  test.each([
    ["windows-1250", "Łódź", "\xa3\xf3d\x9f"],
    ["windows-1251", "Привет", "\xcf\xf0\xe8\xe2\xe5\xf2"],
    ["shift_jis", "注文", "\x92\x8d\x95\xb6"],
  ])("in %s gets the note, and is right once the encoding is named", async (encoding, text, content) => {
    expect((await read(await sourceOf(bytes(content)), LINES)).notes).toEqual([ASSUMED]);
    const named = await read(await sourceOf(bytes(content)), { ...LINES, encoding });
    expect(named).toMatchObject({ values: [text], notes: [] });
  });

  test.each([
    ["a stray byte in UTF-8", Buffer.concat([Buffer.from("José\n\n"), bytes("Jos\xe9\n")]), undefined],
    ["a stray byte in Cyrillic UTF-8", Buffer.concat([Buffer.from("Привет\n\n"), bytes("\xff\n")]), undefined],
    ["UTF-8 that ends inside a character", Buffer.from("注文\n\n注文").subarray(0, -1), undefined],
    ["bytes that the named encoding lacks", bytes("abc\n\nJos\xe9\n"), "utf-8"],
  ])("with %s is refused at that line", async (_name, content, encoding) => {
    const refusal = { code: "BAD_ENCODING", line: 3, option: "encoding" };
    await expect(read(await sourceOf(content), { ...LINES, encoding })).rejects.toMatchObject(refusal);
  });
});

test.for(["utf8", "latin1"] as const)("a first accent in %s may come late in a file", async (encoding) => {
  // The accent is the last byte of a chunk of 64 KiB, or starts there.
  const content = Buffer.from(`${"a\n".repeat(5 * 32_768 - 2)}café\n`, encoding);
  const { values, notes } = await read(await saved(content), LINES);
  expect(values.at(-1)).toBe("café");
  expect(notes).toEqual(encoding === "utf8" ? [] : [ASSUMED]);
});

test("a live stream gives its ASCII lines at once, and a later accent decides its encoding", async () => {
  const stream = new PassThrough();
  stream.write("first\n");
  const input = await openRows(stream, { format: "lines" });
  const batches = input.batches()[Symbol.asyncIterator]();
  expect((await batches.next()).value).toMatchObject([{ value: "first" }]);
  stream.write(bytes("\xa35\n"));
  expect((await batches.next()).value).toMatchObject([{ value: "£5" }]);
  await input.close();
});

test("Windows-1252 that starts with a pair that is also UTF-8 is read by the accents near it", async () => {
  const { values } = await read(await saved(bytes("CAF\xc9\x92S\nJos\xe9\n")), LINES);
  expect(values).toEqual(["CAFÉ’S", "José"]);
});
