import fc from "fast-check";
import protobuf from "protobufjs";
import { type Command, FrameDecoder, toInt64 } from "../../src/index.ts";
import { messageType } from "./protobufjs.ts";

// Both sides of every power of two, which is where varints and the number/bigint split change.
const edges = fc
  .tuple(fc.bigInt(0n, 63n), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n))
  .map(([bits, step, sign]) => BigInt.asIntN(64, sign * (1n << bits) + step));
const lengths = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(12, 13, 39, 40, 127, 128) },
  fc.constantFrom(16_383, 16_384),
);
const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary", maxLength: 50, size: "max" }),
  lengths.map((length) => "x".repeat(length)),
);

const SCALARS = {
  bool: fc.boolean(),
  bytes: fc
    .oneof(
      fc.uint8Array(),
      lengths.map((length) => new Uint8Array(length)),
    )
    .map((bytes) => Buffer.from(bytes)),
  int32: fc.integer(),
  double: fc.double({ noNaN: true }),
  int64: fc.oneof(edges, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)).map(toInt64),
  string: text,
  uint32: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
};

const properties = fc
  .array(fc.tuple(fc.oneof(text, fc.constantFrom("__proto__", "constructor")), text), { minLength: 1, maxLength: 3 })
  .map((pairs) => Object.fromEntries(pairs));

function valuesOf(field: protobuf.Field, depth: number): fc.Arbitrary<unknown> {
  const { resolvedType } = field;
  if (field.type === "Property") return properties;
  const one =
    resolvedType instanceof protobuf.Type
      ? messagesOf(resolvedType.name, depth + 1)
      : resolvedType
        ? fc.constantFrom(...Object.keys(resolvedType.values))
        : SCALARS[field.type];
  return field.repeated ? fc.array(one, { minLength: 1, maxLength: 3 }) : one;
}

/** Any value of a message, made from its definition, so that a field added there is tested at once. */
export function messagesOf(name: string, depth = 0): fc.Arbitrary<any> {
  const fields = messageType(name).fieldsArray.filter((field) => depth < 2 || field.type !== name);
  return fc.record(Object.fromEntries(fields.map((field) => [field.name, valuesOf(field, depth)])), {
    requiredKeys: fields.filter((field) => field.required).map((field) => field.name),
    noNullPrototype: true,
  });
}

const commandFields = messageType("Envelope").fieldsArray.filter(({ name }) => name !== "type");
export const commandTypes = commandFields.map(({ name }) => name);

export function commandsOf(type: string): fc.Arbitrary<Command> {
  return messagesOf(messageType("Envelope").fields[type].type).map((fields) => {
    // A delivery or a receipt is about one entry.
    if (type === "message" || type === "sendReceipt") delete fields.position?.firstChunk;
    return { ...fields, type };
  });
}

/** What a decoder gives for these reads. */
export function decodeFrames(...chunks: Buffer[]) {
  const frames: { command: any; entry: Buffer }[] = [];
  const decoder = new FrameDecoder((command, entry) => frames.push({ command, entry }));
  for (const chunk of chunks) decoder.push(chunk);
  return frames;
}

/** `bytes` behind their length, as frames, commands and metadata are laid out. */
export function sized(...parts: Uint8Array[]) {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts]);
  bytes.writeUInt32BE(bytes.length - 4);
  return bytes;
}

/** Field 99 in each wire type. */
export const UNKNOWN_FIELDS = Buffer.from(
  ["980601", "99060102030405060708", "9a06024142", "9d0601020304"].join(""),
  "hex",
);
