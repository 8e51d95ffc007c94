import protobuf from "protobufjs";
import { describe, expect, test } from "vitest";
import { autoSchema, describeSchema, protobufNativeSchema, protobufSchema, schemaFromInfo } from "../src/index.ts";
import { cross, decodeBytes, failure, infoOf, roundTrip, thrownBy } from "./registry.ts";

const source = `
  syntax = "proto3";
  package shop;
  import "google/protobuf/timestamp.proto";
  enum State { NEW = 0; PAID = 1; }
  message Order {
    message Line { sint32 count = 1; Order origin = 2; }
    uint64 order_id = 1;
    sfixed64 balance = 2;
    State state = 3;
    repeated Line lines = 4;
    map<int64, string> names_by_id = 5;
    optional string note = 6;
    oneof payment { string card = 7; bytes token = 8; }
    google.protobuf.Timestamp at = 9;
  }`;
const message = { source, message: "shop.Order" };
const value = {
  order_id: 2n ** 64n - 1n,
  balance: -(2n ** 63n),
  state: "PAID",
  lines: [{ count: -1, origin: null }],
  names_by_id: { "9007199254740993": "a" },
  note: "",
  token: Buffer.of(1, 2),
  at: { seconds: 5n, nanos: 6 },
};

describe.each([protobufSchema, protobufNativeSchema])("%o", (create) => {
  const schema = create(message);

  test("values are plain and exact", async () => {
    expect(await roundTrip(schema, value)).toStrictEqual(value);
  });

  test("fields that were left out have their defaults, unless they have presence", () => {
    expect(decodeBytes(schema, "")).toStrictEqual({
      order_id: 0n,
      balance: 0n,
      state: "NEW",
      lines: [],
      names_by_id: {},
      at: null,
    });
  });

  test("bytes do not pin the buffer that they came in", async () => {
    const { token } = await roundTrip(schema, { token: Buffer.of(1) });
    expect((token as Buffer).buffer.byteLength).toBe(3);
  });

  test.each([
    [{ orderId: 1n }, "value.orderId: shop.Order has no such field"],
    [{ order_id: -1n }, "an unsigned 64-bit"],
    [{ state: "LOST" }, "one of NEW, PAID"],
    [{ lines: [{ count: "1" }] }, "value.lines[0].count"],
    [{ names_by_id: { one: "a" } }, "int64 keys"],
    [{ card: "a", token: Buffer.of(1) }, "card and token are both in the oneof payment"],
  ])("refuses %o", (wrong, text) => {
    expect(thrownBy(() => schema.encode(wrong))).toMatchObject(failure("INVALID_VALUE", text));
  });

  test("a cut payload does not decode", () => {
    expect(thrownBy(() => decodeBytes(schema, Buffer.of(0x32, 5, 1)))).toMatchObject({ code: "DECODE_FAILED" });
  });

  test.each([{ source, message: "Missing" }, { source: 'import "mine.proto";', message: "A" }, source])(
    "a wrong definition is refused",
    (wrong) => {
      expect(thrownBy(() => create(wrong as never))).toMatchObject({ code: "INVALID_SCHEMA" });
    },
  );
});

test("a loaded type keeps its own field names, and registers those of the file", async () => {
  const type = protobuf.parse('syntax = "proto2"; message A { required int64 user_id = 1; }').root.lookupType("A");
  const schema = protobufNativeSchema<object>(type);
  const instance = type.decode(type.encode({ userId: 5 }).finish());
  expect(await roundTrip(schema, instance)).toStrictEqual({ userId: 5n });
  expect(await cross(schema, { userId: 5n }, autoSchema())).toStrictEqual({ user_id: 5n });
  expect(thrownBy(() => schema.encode({}))).toMatchObject(failure("INVALID_VALUE", "value.userId"));
});

test("the native kind is read whole from the registry", async () => {
  const schema = protobufNativeSchema(message);
  expect(await cross(schema, value, autoSchema())).toStrictEqual(value);
  expect(describeSchema(infoOf(schema))).toMatchObject({
    fields: [
      { name: "order_id", type: { kind: "uint64" } },
      { name: "balance", type: { kind: "int64" } },
      { name: "state", type: { kind: "string" } },
      { name: "lines", type: { items: { fields: [{ type: { kind: "int32" } }, { type: { kind: "any" } }] } } },
      { name: "names_by_id", type: { kind: "map", values: { kind: "string" } } },
      { name: "note" },
      { name: "card" },
      { name: "token", type: { kind: "bytes" } },
      { name: "at", type: { kind: "record" } },
    ],
  });
});

test("the older kind is read from the registry as far as it has field numbers", async () => {
  const schema = protobufSchema(message);
  expect(await cross(schema, value, autoSchema())).toMatchObject({
    order_id: value.order_id,
    state: 1,
    at: Buffer.of(8, 5, 16, 6),
  });
  const bare = { ...infoOf(schema), properties: {} };
  expect(describeSchema(bare)).toEqual({ kind: "bytes" });
  expect(decodeBytes(schemaFromInfo(bare), "ab")).toEqual(Buffer.from("ab"));
});

test("declared defaults are exact, however they are spelt and read", async () => {
  const declared = {
    message: "A",
    source: String.raw`syntax = "proto2"; message A {
      optional int64 big = 1 [deprecated = true, default /* ] */ = -0x7fffffffffffffff]; // [default = 1]
      optional fixed32 mask = 2 [default = 4294967295];
      optional float share = 3 [default = 0.1];
      optional bytes token = 4 [default = "abcd" '\377'];
      optional string text = 5 [default = "\303\251\u00e9 [default = 1]"];
      optional double far = 6 [default = 1e30];
      optional int32 default = 7;
    }`,
  };
  const expected = {
    big: 1n - 2n ** 63n,
    mask: 2 ** 32 - 1,
    share: Math.fround(0.1),
    token: Buffer.from("abcd\xff", "latin1"),
    text: "éé [default = 1]",
    far: 1e30,
    default: 0,
  };
  for (const schema of [protobufNativeSchema(declared), protobufSchema(declared)]) {
    expect(await roundTrip(schema, {})).toStrictEqual(expected);
    expect(await cross(schema, {}, autoSchema())).toStrictEqual(expected);
    expect(await cross(schemaFromInfo(infoOf(schema)), { mask: 0 }, schema)).toStrictEqual({ ...expected, mask: 0 });
  }
});

test("a field that is named like a member of every object stays unset", () => {
  const source =
    'syntax = "proto3"; message A { optional int32 constructor = 1; A toString = 2; repeated A valueOf = 3; }';
  expect(protobufNativeSchema({ source, message: "A" }).encode({})).toHaveLength(0);
});
