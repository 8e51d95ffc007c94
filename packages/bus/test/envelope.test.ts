import { readFileSync } from "node:fs";
import { isPulsekitError } from "@pulsekit/contracts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isExpired } from "../src/envelope/envelope.ts";
import { EnvelopeWriter } from "../src/envelope/envelope-writer.ts";
import { findExcess } from "../src/envelope/limits.ts";
import { parseEnvelope } from "../src/envelope/parse-envelope.ts";
import { routingKeyMatcher } from "../src/envelope/routing-key.ts";
import { checkNamespace } from "../src/index.ts";

const captured = JSON.parse(readFileSync(new URL("fixtures/msb-envelopes.json", import.meta.url), "utf8"));
const sample = captured[1].envelope;
const runs = { seed: Number(process.env.FUZZ_SEED ?? 13), numRuns: 1000 * Number(process.env.FUZZ_FACTOR ?? 1) };
const parse = (data: string | Uint8Array, limit = 1 << 25) => parseEnvelope(Buffer.from(data), "a:b", limit);
const nested = (depth: number) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
const writer = new EnvelopeWriter({ name: "s", version: "1", instanceId: "i" }, 100_000);
const write = (parts: object) =>
  writer.write({
    correlationId: "c",
    tags: [],
    topics: { to: "a:b" },
    createdAt: Date.now(),
    ttl: null,
    ack: null,
    payload: {},
    ...parts,
  });

function parsesOrRefuses(data: string | Uint8Array) {
  try {
    const envelope = parse(data);
    expect(typeof isExpired(envelope, 0)).toBe("boolean");
    expect(parse(writer.readdress(envelope, "c:d")).correlationId).toBe(envelope.correlationId);
  } catch (error) {
    if (!isPulsekitError(error, "MALFORMED_ENVELOPE")) throw error;
  }
}

describe("reading", () => {
  test.for(captured)("takes the $kind of msb $msbVersion", ({ envelope }) => {
    expect(parse(JSON.stringify(envelope))).toEqual({ tags: [], ...envelope });
  });

  test("fills in what Java leaves out, and keeps unknown keys", () => {
    const meta = { createdAt: "2020-01-01T00:00:00.123456789Z", ttl: 1000 };
    const envelope = parse(
      JSON.stringify({ id: "1", correlationId: "2", topics: { to: "a:b", response: null }, meta, extra: 1 }),
    );
    expect(envelope).toStrictEqual({
      id: "1",
      correlationId: "2",
      tags: [],
      topics: { to: "a:b" },
      meta,
      ack: null,
      payload: null,
      extra: 1,
    });
    expect(isExpired(envelope, Date.UTC(2020, 0, 1, 0, 0, 1, 123))).toBe(false);
    expect(isExpired(envelope, Date.UTC(2020, 0, 1, 0, 0, 1, 124))).toBe(true);
    expect(isExpired({ ...envelope, meta: { ...meta, ttl: 0 } }, Date.now())).toBe(false);
  });

  test.for([
    [{ id: 1 }, "id must"],
    [{ tags: [1] }, "tags must"],
    [{ meta: null }, "meta must"],
    [{ topics: { to: "a:b", response: "persistent://other/tenant/topic" } }, "topics.response"],
    [{ topics: { to: "a:b", response: "c:d-partition-0" } }, "topics.response"],
    [{ topics: { to: "a:b", forward: "c:d", routingKey: "é".repeat(128) } }, "topics.routingKey"],
    [{ ack: { responderId: "r", responsesRemaining: null } }, "responsesRemaining"],
    [{ payload: nested(256) }, "nests deeper"],
  ])("names the fault of case %#", ([change, reason]) => {
    expect(() => parse(JSON.stringify({ ...sample, ...change }))).toThrow(reason);
  });

  test("refuses size, depth and bad UTF-8 before it builds anything", () => {
    expect(() => parse(" ".repeat(2000), 1999)).toThrow(expect.objectContaining({ code: "ENVELOPE_TOO_LARGE" }));
    expect(() => parse("[".repeat(10_000_000))).toThrow("nests deeper");
    expect(() => parse(Buffer.from([0x22, 0xff, 0x22]))).toThrow("not UTF-8");
    expect(parse(JSON.stringify({ ...sample, payload: [nested(254), `\\"${"[".repeat(999)}`] })).payload).toHaveLength(
      2,
    );
  });

  test("the count of values is that of the parsed text", () => {
    const count = (value) =>
      1 + (typeof value === "object" ? Object.values(value ?? {}) : []).reduce((sum, each) => sum + count(each), 0);
    const agrees = fc.property(fc.jsonValue(), (value) => {
      const text = JSON.stringify(value).padEnd(300);
      const values = count(JSON.parse(text));
      expect([findExcess(text, 256, values), findExcess(text, 256, values - 1)]).toEqual([undefined, "values"]);
    });
    fc.assert(agrees, runs);
  });

  test("takes as many values as the writer sends, and more with a larger limit", () => {
    const parts = { correlationId: "c", tags: [], topics: { to: "a:b" }, createdAt: 0, ttl: null, ack: null };
    // The envelope itself has 16 values, the payload's array among them.
    const fill = (extra: number, limit: number) =>
      new EnvelopeWriter({ name: "s", version: "1" }, limit).write({
        ...parts,
        payload: Array(2 ** 20 - 16 + extra).fill(0),
      });
    const refusal = expect.objectContaining({
      code: "ENVELOPE_TOO_LARGE",
      message: expect.stringContaining("1048576 JSON values"),
    });
    expect(parse(fill(0, 1 << 22), 1 << 22).payload.length).toBe(2 ** 20 - 16);
    expect(() => fill(1, 1 << 25)).toThrow(refusal);
    const larger = fill(1, (1 << 25) + 32);
    expect(() => parse(larger)).toThrow(refusal);
    expect(parse(larger, (1 << 25) + 32).payload.length).toBe(2 ** 20 - 15);
  });

  test("gives a typed error for any bytes, any damage and any field of any type", () => {
    fc.assert(fc.property(fc.uint8Array(), parsesOrRefuses), runs);
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(damage, (changes) => {
        const bytes = Buffer.from(JSON.stringify(sample));
        for (const [index, byte] of changes) bytes[index % bytes.length] = byte;
        parsesOrRefuses(bytes);
      }),
      runs,
    );
    const paths = Object.entries(sample).flatMap(([key, value]) => [
      [key],
      ...Object.keys(typeof value === "object" ? (value ?? {}) : {}).map((inner) => [key, inner]),
    ]);
    fc.assert(
      fc.property(fc.constantFrom(...paths), fc.jsonValue(), ([key, inner], value) => {
        parsesOrRefuses(JSON.stringify({ ...sample, [key]: inner ? { ...sample[key], [inner]: value } : value }));
      }),
      runs,
    );
  });
});

describe("writing", () => {
  test("uses the form that every MSB version accepts", () => {
    expect(JSON.parse(write({ topics: { to: "a:b", response: undefined } }))).toStrictEqual({
      id: expect.stringMatching(/^[0-9a-f]{24}$/),
      correlationId: "c",
      tags: [],
      topics: { to: "a:b" },
      meta: {
        ttl: null,
        createdAt: expect.stringMatching(/Z$/),
        publishedAt: expect.stringMatching(/Z$/),
        durationMs: expect.any(Number),
        serviceDetails: { name: "s", version: "1", instanceId: "i" },
      },
      ack: null,
      payload: {},
    });
    expect(JSON.parse(write({})).id).not.toBe(JSON.parse(write({})).id);
  });

  test("keeps any text as text", () => {
    const text = fc.string({ unit: "binary" });
    fc.assert(
      fc.property(text, fc.array(text), text, fc.json(), (correlationId, tags, routingKey, json) => {
        const parts = { correlationId, tags, topics: { to: "a:b", routingKey }, payload: { body: JSON.parse(json) } };
        expect(parse(write(parts))).toMatchObject(parts);
      }),
      { ...runs, numRuns: 200 },
    );
  });

  test("refuses what no receiver would take", () => {
    const circular: Record<string, unknown> = {};
    circular.self = circular;
    for (const payload of [circular, { big: 1n }, { toJSON: () => undefined }, nested(256), nested(40_000)])
      expect(() => write({ payload })).toThrow(expect.objectContaining({ code: "INVALID_PAYLOAD" }));
    expect(parse(write({ payload: nested(255) })).payload).toHaveLength(1);
    expect(() => write({ payload: { body: "€".repeat(34_000) } })).toThrow(
      expect.objectContaining({ code: "ENVELOPE_TOO_LARGE" }),
    );
  });
});

test.for(["one", "Upper:case", "a::b", "a:b:", "a:b/c", "a:b-partition-0", `a:${"b".repeat(254)}`, "a:b\n"])(
  "refuses namespace %#",
  (name) => {
    expect(() => checkNamespace(name)).toThrow(expect.objectContaining({ code: "INVALID_NAMESPACE" }));
  },
);

test.for([
  ["a.*", "a.b", true],
  ["a.*", "a", false],
  ["a.*", "a.b.c", false],
  ["a.#", "a", true],
  ["#.c", "a.c.b.c", true],
  ["#.b.#.d", "a.b.c", false],
  ["#", "", true],
  ["*", "", false],
  ["", "", true],
  ["", "a", false],
])("the binding key %j against %j is %s", ([pattern, key, expected]) => {
  expect(routingKeyMatcher([pattern])(key)).toBe(expected);
});
