import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { FRAME_PADDING } from "../src/frame-decoder.ts";
import { DEFAULT_MAX_MESSAGE_SIZE, decodeBatch, decodeEntry, encodeCommand, encodeEntry } from "../src/index.ts";
import { damage, damaged } from "./support/damage.ts";
import { commandsOf, commandTypes, decodeFrames, messagesOf, sized } from "./support/messages.ts";
import { runs } from "./support/runs.ts";
import { fromHex, vectors } from "./support/vectors.ts";

const recorded = vectors.frames.map(({ hex }) => fromHex(hex));
const frames = fc.oneof(
  fc.constantFrom<Buffer>(...recorded),
  fc.oneof(...commandTypes.map(commandsOf)).map((command) => encodeCommand(command)),
  fc.uint8Array().map((bytes) => sized(sized(bytes))),
);
// Without their checksum, which would otherwise catch all damage before the parser saw any.
const entries = fc
  .tuple(fc.constantFrom("", "0e020000000408011002"), messagesOf("MessageMetadata"))
  .map(([stamp, metadata]) => Buffer.concat([fromHex(stamp), encodeEntry(metadata, Buffer.of(1)).subarray(6)]));
const batches = fc.constant(fromHex(vectors.frames.find(({ members }) => members).payloadHex));

afterEach(() => vi.restoreAllMocks());

test.each([
  ["frames", frames, (bytes) => decodeFrames(bytes), DEFAULT_MAX_MESSAGE_SIZE + FRAME_PADDING],
  ["entries", entries, (bytes) => decodeEntry(bytes), 0],
  ["batches", batches, (bytes) => decodeBatch(bytes, 3), 0],
])("damaged %s are read or refused with a typed error, in bounded memory", (_, inputs, decode, maxAllocation) => {
  const allocators = [vi.spyOn(Buffer, "allocUnsafe"), vi.spyOn(Buffer, "alloc")];
  const outcomes = new Set<string>();
  const property = fc.property(inputs, damage, fc.constantFrom(0, 0, 1, 5), (input, changes, cut) => {
    const bytes = damaged(input, changes).subarray(0, input.length - cut);
    vi.clearAllMocks();
    try {
      decode(bytes);
      outcomes.add("read");
    } catch (error) {
      expect(error).toHaveProperty(
        "code",
        expect.stringMatching(/^(MALFORMED_FRAME|FRAME_TOO_LARGE|CHECKSUM_MISMATCH)$/),
      );
      outcomes.add("refused");
    }
    const sizes = allocators.flatMap(({ mock }) => mock.calls.map(([size]) => size));
    expect(Math.max(0, ...sizes)).toBeLessThanOrEqual(maxAllocation);
  });
  fc.assert(property, runs(2000));
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});

test("positions nested without end are refused", () => {
  const varint = (value: number) => [(value & 127) | 128, ((value >> 7) & 127) | 128, value >> 14];
  const levels = Array.from({ length: 100_000 }, (_, level) => [8, 1, 16, 1, 58, ...varint((99_999 - level) * 8 + 4)]);
  const position = [...levels.flat(), 8, 1, 16, 1];
  const ack = [8, 1, 16, 0, 26, ...varint(position.length), ...position];
  const frame = sized(sized(Buffer.from([8, 10, 82, ...varint(ack.length), ...ack])));
  expect(() => decodeFrames(frame)).toThrow(expect.objectContaining({ code: "MALFORMED_FRAME" }));
});
