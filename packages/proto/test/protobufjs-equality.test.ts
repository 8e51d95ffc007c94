// protobufjs is the definition of the protocol. These tests hold each of the package's readers and writers to it.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeEnvelope } from "../src/commands/envelope.ts";
import { readPerMessageCommand } from "../src/commands/per-message.ts";
import {
  BatchWriter,
  decodeBatch,
  decodeEntry,
  encodeCommand,
  encodeEncryptionKey,
  encodeEntry,
  metadataSize,
} from "../src/index.ts";
import { decodeMessage as decodeByLayout } from "../src/wire/read-message.ts";
import { damage, damaged } from "./support/damage.ts";
import { commandsOf, commandTypes, decodeFrames, messagesOf, sized, UNKNOWN_FIELDS } from "./support/messages.ts";
import { decodeMessage, encodeEnvelope, encodeMessage, messageType } from "./support/protobufjs.ts";
import { runs } from "./support/runs.ts";

const byProtobufjs = (name: string, value: object) => Buffer.from(encodeMessage(messageType(name), value));
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

test.each(commandTypes)("a %s command comes back as it was sent", (type) => {
  const property = fc.property(commandsOf(type), (command) => {
    expect(decodeFrames(encodeCommand(command))).toEqual([{ command, entry: Buffer.alloc(0) }]);
  });
  fc.assert(property, runs(15));
});

test.each(commandTypes)("a %s command is written as protobufjs writes it", (type) => {
  const property = fc.property(commandsOf(type), (command) => {
    expect(hex(encodeCommand(command))).toBe(hex(sized(sized(encodeEnvelope(command)))));
  });
  fc.assert(property, runs(type === "send" || type === "ack" ? 500 : 15));
});

function outcomeOf(decode: () => object) {
  try {
    return decode();
  } catch {
    return "refused";
  }
}

function expectSameOutcome(bytes: Buffer) {
  const expected = outcomeOf(() => decodeMessage(messageType("Envelope"), bytes));
  expect(outcomeOf(() => decodeByLayout("Envelope", bytes))).toEqual(expected);
  return expected;
}

test("damaged and repeated commands are read or refused as by protobufjs", () => {
  const commands = fc.array(fc.oneof(...commandTypes.map(commandsOf)), { minLength: 1, maxLength: 2 });
  const property = fc.property(commands, damage, (some, changes) => {
    expectSameOutcome(damaged(Buffer.concat([...some.map(encodeEnvelope), UNKNOWN_FIELDS]), changes));
  });
  fc.assert(property, runs(1000));
});

test.each([
  ["a group", "0812 9b06 0801 9c06", true],
  ["a group that ends as another", "0812 9b06 a406", false],
  ["a group that does not end", "0812 9b06", false],
  ["a known field in another wire type", "0812 1001", true],
  ["a length of more than 32 bits", "0812 9a06 8080808010", false],
  ["packed numbers", "0809 4a0c 0801 1204 0801 1002 2202 0304", true],
  ["a message in two parts", "080b 5a04 0801 1002 5a02 1003", true],
  ["an unknown value of a required enum", "080a 5204 0801 1009", false],
  ["an unknown value of an optional enum", "080a 5206 0801 1000 2063", true],
])("%s is treated as by protobufjs", (_, bytes, isRead) => {
  expect(expectSameOutcome(Buffer.from(bytes.replaceAll(" ", ""), "hex")) !== "refused").toBe(isRead);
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
  ["by its layout", (requestId) => encodeCommand({ type: "success", requestId })],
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

test.each([{ type: "flow", consumerId: 1 }, { type: "nonsense" }])("%o is not written", (command) => {
  expect(() => encodeCommand(command)).toThrow(expect.objectContaining({ code: "VALUE_OUT_OF_RANGE" }));
});

describe("the metadata of an encryption key", () => {
  const encode = (version) => encodeEncryptionKey({ name: "k", wrappedKey: Buffer.alloc(1), metadata: { version } });

  test.each([undefined, null, {}])("is not written with the value %o", (version) => {
    expect(() => encode(version)).toThrow('The value of "version" in metadata is not text');
  });

  test.each([2, true])("has %o written as text", (version) => {
    expect(encode(version)).toEqual(encode(`${version}`));
  });
});
