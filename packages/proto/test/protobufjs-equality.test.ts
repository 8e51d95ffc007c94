// protobufjs is the definition of the protocol. These tests hold each hand-written reader and writer to it.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeEnvelope, encodeEnvelope } from "../src/commands/envelope.ts";
import { readPerMessageCommand } from "../src/commands/per-message.ts";
import { BatchWriter, decodeBatch, decodeEntry, encodeCommand, encodeEntry, metadataSize } from "../src/index.ts";
import { encodeMessage, messageType } from "../src/wire/reflection.ts";
import { commandsOf, commandTypes, decodeFrames, messagesOf, sized, UNKNOWN_FIELDS } from "./support/messages.ts";
import { runs } from "./support/runs.ts";

const byProtobufjs = (name: string, value: object) => Buffer.from(encodeMessage(messageType(name), value));
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

test.each(commandTypes)("a %s command comes back as it was sent", (type) => {
  const property = fc.property(commandsOf(type), (command) => {
    expect(decodeFrames(encodeCommand(command))).toEqual([{ command, entry: Buffer.alloc(0) }]);
  });
  fc.assert(property, runs(15));
});

test.each(["send", "ack"])("a %s command is written as protobufjs writes it", (type) => {
  const property = fc.property(commandsOf(type), (command) => {
    expect(hex(encodeCommand(command))).toBe(hex(sized(sized(encodeEnvelope(command)))));
  });
  fc.assert(property, runs(500));
});

test.each(["message", "sendReceipt"])("a %s command is read as protobufjs reads it", (type) => {
  const property = fc.property(commandsOf(type), (command) => {
    const bytes = Buffer.from(encodeEnvelope(command));
    expect(readPerMessageCommand(bytes, 0, bytes.length)).toEqual(decodeEnvelope(bytes));
  });
  fc.assert(property, runs(500));
});

test("metadata is written and read as by protobufjs, past unknown fields", () => {
  const property = fc.property(messagesOf("MessageMetadata"), (metadata) => {
    const expected = byProtobufjs("MessageMetadata", metadata);
    expect(hex(encodeEntry(metadata, Buffer.alloc(0)).subarray(6))).toBe(hex(sized(expected)));
    expect(metadataSize(metadata)).toBe(expected.length);
    expect(decodeEntry(sized(UNKNOWN_FIELDS, expected, UNKNOWN_FIELDS)).metadata).toEqual(metadata);
  });
  fc.assert(property, runs(150));
});

test("a batch is written and read as by protobufjs, past unknown fields", () => {
  const members = fc
    .tuple(messagesOf("MemberMetadata"), fc.string({ unit: "binary", maxLength: 60, size: "max" }), fc.boolean())
    .map(([fields, text, asText]) => {
      const payload = Buffer.from(text);
      return { metadata: { ...fields, payloadSize: payload.length }, payload, value: asText ? text : payload };
    });
  const property = fc.property(fc.array(members, { maxLength: 4 }), fc.nat(64), (batch, capacity) => {
    const layout = (extra: Buffer) =>
      Buffer.concat(
        batch.flatMap(({ metadata, payload }) => [sized(byProtobufjs("MemberMetadata", metadata), extra), payload]),
      );
    const writer = new BatchWriter(capacity);
    for (const { metadata, value } of batch) writer.add(metadata, value);
    expect(hex(writer.finish())).toBe(hex(layout(Buffer.alloc(0))));
    expect(decodeBatch(layout(UNKNOWN_FIELDS), batch.length)).toEqual(
      batch.map(({ metadata, payload }) => ({ ...metadata, payload })),
    );
  });
  fc.assert(property, runs(150));
});

describe.each([
  ["by hand", (sequenceId) => encodeCommand({ type: "send", producerId: 1, sequenceId })],
  ["by protobufjs", (requestId) => encodeCommand({ type: "success", requestId })],
])("a 64-bit field written %s", (_, encode) => {
  test.each([Number.NaN, Number.POSITIVE_INFINITY, -1e300, 2 ** 63, 2n ** 63n, -(2n ** 63n) - 1n])(
    "refuses %s",
    (value) => {
      expect(() => encode(value)).toThrow(expect.objectContaining({ code: "VALUE_OUT_OF_RANGE" }));
    },
  );

  test.each([0, 300, -1, 2 ** 31, 2 ** 53, -(2 ** 63)])("is the same for the number and the bigint %d", (value) => {
    expect(encode(value)).toEqual(encode(BigInt(value)));
  });
});
