// Reads any message by its layout, as a plain object. An absent field stays absent and gets no default, because
// presence has meaning in this protocol. Property tests check that the results match those of protobufjs, on damaged
// input too.
import { malformed } from "../errors.ts";
import { FieldReader } from "./field-reader.ts";
import { enumName, type Field, type Fields, isMessage, layoutOf, MAX_DEPTH } from "./layout.ts";
import { setProperty } from "./properties.ts";

const VARINT = 0;
const FIXED_64 = 1;
const LENGTH_DELIMITED = 2;
const GROUP_START = 3;
const GROUP_END = 4;

/** Throws `MALFORMED_FRAME`. */
export function decodeMessage(message: string, bytes: Buffer): object {
  return readMessage(new FieldReader(bytes, 0, bytes.length), message, {}, 0);
}

function readMessage(reader: FieldReader, message: string, into: Fields, depth: number): Fields {
  const { fields, byNumber } = layoutOf(message);
  checkDepth(depth);
  while (reader.more) {
    const tag = reader.tag();
    const field = byNumber.get(tag >>> 3);
    const wireType = field && wireTypeOf(field.type);
    if (field && (tag & 7) === wireType) readField(reader, field, into, depth);
    else if (field?.label === "repeated" && (tag & 7) === LENGTH_DELIMITED) readPacked(reader, field, into);
    else skip(reader, tag, depth);
  }
  for (const { name, label } of fields)
    if (label === "required" && into[name] === undefined) throw malformed(`missing required '${name}'`);
  return into;
}

function readPacked(reader: FieldReader, field: Field, into: Fields): void {
  const outerEnd = reader.enter();
  while (reader.more) readField(reader, field, into, 0);
  reader.leave(outerEnd);
}

function readField(reader: FieldReader, { name, type, label }: Field, into: Fields, depth: number): void {
  let value: unknown;
  if (isMessage(type)) {
    // A single message that occurs twice is merged.
    const earlier = label === "repeated" ? undefined : (into[name] as Fields | undefined);
    const outerEnd = reader.enter();
    value = readMessage(reader, type, earlier ?? {}, depth + 1);
    reader.leave(outerEnd);
  } else value = readScalar(reader, type);
  if (value === undefined) return;
  if (type === "Property") {
    const pair = value as { key: string; value: string };
    setProperty((into[name] ??= {}) as Record<string, string>, pair.key, pair.value);
  } else if (label === "repeated") ((into[name] ??= []) as unknown[]).push(value);
  else into[name] = value;
}

function readScalar(reader: FieldReader, type: string): unknown {
  // biome-ignore format: one line per type reads as the table that it is
  switch (type) {
    case "int64": return reader.int64();
    case "int32": return reader.int32();
    case "uint32": return reader.int32() >>> 0;
    case "bool": return reader.bool();
    case "double": return reader.double();
    case "string": return reader.string();
    case "bytes": return reader.bytes();
    default: return enumName(type, reader.int32());
  }
}

function wireTypeOf(type: string): number {
  if (type === "string" || type === "bytes" || isMessage(type)) return LENGTH_DELIMITED;
  return type === "double" ? FIXED_64 : VARINT;
}

function skip(reader: FieldReader, tag: number, depth: number): void {
  checkDepth(depth);
  if ((tag & 7) !== GROUP_START || tag >>> 3 === 0) return reader.skip(tag);
  const endTag = tag - GROUP_START + GROUP_END;
  for (let inner = reader.tag(); inner !== endTag; inner = reader.tag()) skip(reader, inner, depth + 1);
}

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw malformed("max depth exceeded");
}
