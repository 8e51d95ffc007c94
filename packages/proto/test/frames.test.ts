import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { FRAME_PADDING } from "../src/frame-decoder.ts";
import { DEFAULT_MAX_MESSAGE_SIZE, encodeCommand, FrameDecoder } from "../src/index.ts";
import { decodeFrames, sized, UNKNOWN_FIELDS } from "./support/messages.ts";
import { runs } from "./support/runs.ts";
import { fromHex, vectors } from "./support/vectors.ts";

const stream = fromHex(vectors.frames.map(({ hex }) => hex).join(""));
const whole = decodeFrames(stream);
const ping = encodeCommand({ type: "ping" });
const withCode = (code: string) => expect.objectContaining({ code });
const cutAt = (bytes: Buffer, cuts: number[]) => [0, ...cuts].map((start, index) => bytes.subarray(start, cuts[index]));

describe("splits", () => {
  test("every single split gives the same frames", () => {
    expect(whole).toHaveLength(vectors.frames.length);
    const expected = JSON.stringify(whole);
    for (let cut = 0; cut <= stream.length; cut++) {
      expect(JSON.stringify(decodeFrames(...cutAt(stream, [cut])))).toBe(expected);
    }
  });

  test("so does any set of splits, down to single bytes", () => {
    const property = fc.property(fc.array(fc.nat(stream.length), { size: "medium" }), (cuts) => {
      expect(
        decodeFrames(
          ...cutAt(
            stream,
            cuts.toSorted((a, b) => a - b),
          ),
        ),
      ).toEqual(whole);
    });
    fc.assert(property, { ...runs(100), examples: [[[...stream.keys()]]] });
  });
});

test("pushWhole passes on the whole frames, wherever the bytes end, and goes on from the split one", () => {
  const expected = JSON.stringify(whole);
  for (let end = 0; end <= stream.length; end++) {
    const frames: unknown[] = [];
    const decoder = new FrameDecoder((command, entry) => frames.push({ command, entry }));
    const split = decoder.pushWhole(stream, 0, end);
    expect(frames).toHaveLength(decodeFrames(stream.subarray(0, end)).length);
    expect(decoder.pushWhole(stream, split, stream.length)).toBe(stream.length);
    expect(JSON.stringify(frames)).toBe(expected);
  }
});

describe("work", () => {
  test("a frame that arrives whole is not copied", () => {
    const own = Buffer.from(new Uint8Array(stream).buffer);
    const entries = decodeFrames(own).flatMap(({ entry }) => (entry.length > 0 ? [entry.buffer === own.buffer] : []));
    expect(new Set(entries)).toEqual(new Set([true]));
  });

  test("a split frame is allocated once and each byte is copied once, however small the reads", () => {
    const property = fc.property(fc.integer({ min: 1, max: 20_000 }), fc.integer({ min: 1, max: 64 }), (size, step) => {
      const frame = Buffer.concat([encodeCommand({ type: "ping" }, size), Buffer.alloc(size, "entry")]);
      const reads = cutAt(
        frame,
        Array.from({ length: frame.length / step }, (_, index) => (index + 1) * step),
      );
      const [allocate, copy] = [vi.spyOn(Buffer, "allocUnsafe"), vi.spyOn(Buffer.prototype, "copy")];
      const [{ entry }] = decodeFrames(...reads);
      const allocated = allocate.mock.calls.reduce((sum, [bytes]) => sum + bytes, 0);
      const copied = copy.mock.results.reduce((sum, { value }) => sum + value, 0);
      vi.restoreAllMocks();
      const expected = step < frame.length ? frame.length - 4 : 0;
      expect([allocated, copied]).toEqual([expected, expected]);
      expect(entry.equals(frame.subarray(-size))).toBe(true);
    });
    fc.assert(property, runs(30));
  });
});

describe("what a later version may send", () => {
  test("an unknown command is passed on by its number, and the stream goes on", () => {
    const commands = decodeFrames(sized(sized(fromHex("0863"), fromHex("9a06020801"))), ping).map(
      ({ command }) => command,
    );
    expect(commands).toEqual([{ type: "unknown", code: 99 }, { type: "ping" }]);
  });

  const body = (head: string, fields: string) => {
    const bytes = Buffer.concat([UNKNOWN_FIELDS, fromHex(fields)]);
    return Buffer.concat([fromHex(head), Buffer.of(bytes.length), bytes]);
  };
  const delivery = { type: "message", consumerId: 1, position: { ledgerId: 4, entryId: 7 } };

  test.each([
    ["unknown fields in a flow", body("080b5a", "08011005"), { type: "flow", consumerId: 1, permits: 5 }],
    ["unknown fields in a delivery", body("08094a", "0801120408041007"), delivery],
    ["unknown fields in a receipt", body("08073a", "08011002"), { type: "sendReceipt", producerId: 1, sequenceId: 2 }],
    ["a delivery before its type", fromHex("4a0808011204080410070809"), delivery],
    ["a packed ack set", body("08094a", "080112040804100722020601"), { ...delivery, ackSet: [6, 1] }],
    ["an unknown error code", body("080e72", "080110631a0141"), { type: "error", requestId: 1, message: "A" }],
    ["a ping without a body", fromHex("0812"), { type: "ping" }],
  ])("%s", (_, bytes, command) => {
    expect(decodeFrames(sized(sized(bytes)))[0].command).toEqual(command);
  });
});

describe("bad frames", () => {
  test.each([
    ["too short for a command", "00000003000000"],
    ["an empty command", "0000000400000000"],
    ["a command longer than its frame", "00000006000000030812"],
    ["no body", "0000000600000002080b"],
    ["a delivery without its id", "0000000a0000000608094a020801"],
  ])("%s is malformed", (_, hex) => {
    expect(() => decodeFrames(fromHex(hex))).toThrow(withCode("MALFORMED_FRAME"));
  });

  test("a frame over the limit is refused from its first four bytes, and the limit can be raised", () => {
    const header = (size: number) => fromHex(size.toString(16).padStart(8, "0"));
    const limit = DEFAULT_MAX_MESSAGE_SIZE + FRAME_PADDING;
    expect(decodeFrames(header(limit))).toEqual([]);
    expect(() => decodeFrames(header(limit + 1))).toThrow(withCode("FRAME_TOO_LARGE"));
    expect(() => decodeFrames(Buffer.from("HTTP/1.1 400"))).toThrow(withCode("FRAME_TOO_LARGE"));
    const decoder = new FrameDecoder(() => {});
    expect(() => decoder.pushWhole(header(limit + 1), 0, 4)).toThrow(withCode("FRAME_TOO_LARGE"));
    decoder.maxMessageSize++;
    expect(() => decoder.push(header(limit + 1))).not.toThrow();
  });
});
