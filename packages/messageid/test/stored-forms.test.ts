// Applications keep ids in their databases, so these forms may never change.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  createMessageId,
  decodeMessageId,
  earliestMessageId,
  encodeMessageId,
  formatMessageId,
  latestMessageId,
  messageIdFromJson,
  parseMessageId,
} from "../src/index.ts";
import { INVALID, ids, positions } from "./support/ids.ts";

const fixture = (name: string) => JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8"));
const decodeHex = (hex: string) => decodeMessageId(Buffer.from(hex, "hex"));

describe("Java's ids", () => {
  test.each(fixture("vectors").messageIds)("$name", ({ hex, text, fields }) => {
    const id = decodeHex(hex);
    expect(id.toJSON()).toEqual(fields);
    expect(encodeMessageId(id).toString("hex")).toBe(hex);
    expect(String(id)).toBe(text);
    expect(parseMessageId(text).toJSON()).toEqual({ ...fields, batchSize: 0 });
  });

  test("earliest and latest are Java's", () => {
    expect(String(earliestMessageId)).toBe("-1:-1:-1");
    expect(String(latestMessageId)).toBe("9223372036854775807:9223372036854775807:-1");
  });
});

// The first release wrote this file. Never edit it: a later form gets a file of its own.
describe.each(fixture("version-1"))("version 1: $name", ({ hex, java, cpp, json, fromText }) => {
  test("opens whole from its bytes, its JSON and both texts", () => {
    expect(decodeHex(hex).toJSON()).toEqual(json);
    expect(messageIdFromJson(json).toJSON()).toEqual(json);
    expect(parseMessageId(java).toJSON()).toEqual(fromText);
    expect(parseMessageId(cpp).toJSON()).toEqual(fromText);
  });

  test("is written as it was", () => {
    const id = messageIdFromJson(json);
    expect(JSON.stringify(id)).toBe(JSON.stringify(json));
    expect(encodeMessageId(id).toString("hex")).toBe(hex);
    expect(formatMessageId(id)).toBe(java);
    expect(formatMessageId(id, "cpp")).toBe(cpp);
  });
});

test.each([
  ["C++, which leaves out defaults", "08041007", "4:7:-1"],
  ["Go, which writes -1 in ten bytes", "0804100718ffffffffffffffffff0120ffffffffffffffffff013000", "4:7:-1"],
  ["Java, with a batch size of -1", "0804100730ffffffffffffffffff01", "4:7:-1"],
  ["a later version, with fields of each wire type", "08044001490102030405060708520141" + "5d010203041007", "4:7:-1"],
])("reads the bytes of %s", (_, hex, text) => {
  expect(decodeHex(hex)).toEqual(parseMessageId(text));
});

test("reads a packed ack set", () => {
  expect(decodeHex("080410072a020601").ackSet).toEqual([6n, 1n]);
});

test.each([
  ["4:7", "4:7:-1"],
  ["4:7:2:-1", "4:7:2"],
  [" (4, 7, 2, 1)\n", "4:7:2:1"],
  ["(4,7,1)", "4:7:-1:1"],
  ["(4,5,2,-1);(4,7,2,-1)", "4:5:2;4:7:2"],
])("reads the text %j", (text, java) => {
  expect(String(parseMessageId(text))).toBe(java);
});

describe("round trips", () => {
  test("bytes and JSON keep every field", () => {
    const property = fc.property(ids, (fields) => {
      const id = createMessageId(fields);
      expect(decodeMessageId(new Uint8Array(encodeMessageId(fields)))).toStrictEqual(id);
      expect(messageIdFromJson(JSON.parse(JSON.stringify(id)))).toStrictEqual(id);
    });
    fc.assert(property);
  });

  test("both spellings keep the position and the first chunk", () => {
    const firstChunks = fc.option(positions, { nil: undefined });
    const property = fc.property(positions, firstChunks, fc.constantFrom("java", "cpp"), (last, first, spelling) => {
      const id = { ...last, firstChunkMessageId: first };
      expect(parseMessageId(formatMessageId(id, spelling))).toStrictEqual(createMessageId(id));
    });
    fc.assert(property);
  });
});

describe("bad input", () => {
  test.each(["", "4", "4:x", "4:7:1:2:3", "4:7;", "4:7;4:8;4:9", "(4,7", "4.5:7", "4:7:-2", "9223372036854775808:0"])(
    "the text %j is refused",
    (text) => expect(() => parseMessageId(text)).toThrow(INVALID),
  );

  test.each([
    "",
    "0804",
    "08041087",
    "080410073affffffff07",
    "080410070b",
    `08${"ff".repeat(10)}01`,
    "0804100720033003",
  ])("the bytes %j are refused", (hex) => expect(() => decodeHex(hex)).toThrow(INVALID));

  test("a JSON number that has lost digits is refused", () => {
    expect(() => messageIdFromJson({ ledgerId: 2 ** 53, entryId: 0 })).toThrow(INVALID);
  });

  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const damaged = (bytes: Buffer, changes: [number, number][]) =>
    changes.reduce((copy, [index, value]) => copy.with(index % copy.length, value), Uint8Array.from(bytes));
  const withJunk = (json: object) =>
    fc.tuple(fc.constantFrom("ackSet", "chunkMessageIds", "topic", ...Object.keys(json)), fc.anything());

  test.each([
    ["bytes", decodeMessageId, fc.tuple(ids, edits).map(([id, changes]) => damaged(encodeMessageId(id), changes))],
    [
      "text",
      parseMessageId,
      fc.string({ unit: fc.constantFrom(..."0129-:;(), ".split(""), "99999999999999999"), size: "medium" }),
    ],
    [
      "JSON",
      messageIdFromJson,
      ids
        .map((id) => createMessageId(id).toJSON())
        .chain((json) => withJunk(json).map(([name, junk]) => ({ ...json, [name]: junk }))),
    ],
    ["fields", createMessageId, ids.chain((id) => withJunk(id).map(([name, junk]) => ({ ...id, [name]: junk })))],
  ])(
    "damaged %s give a sound id or the typed error",
    (_, read: (input: never) => unknown, inputs: fc.Arbitrary<unknown>) => {
      const property = fc.property(fc.oneof(inputs, inputs, fc.anything()), (input) => {
        let id;
        try {
          id = read(input as never);
        } catch (error) {
          expect(error).toEqual(INVALID);
          return;
        }
        expect(String(decodeMessageId(encodeMessageId(id)))).toBe(String(id));
      });
      fc.assert(property);
    },
  );
});
