import protobuf from "protobufjs";
import { detach } from "../codec.ts";
import { PLAIN } from "./shape.ts";

const VARINT = 0;
const LENGTH_DELIMITED = 2;

type Fields = Record<string, unknown>;

/**
 * Decodes a message, and keeps each field that its type lacks under a name such as `#7`. Such a field's value is a
 * bigint for a varint, and otherwise the field's bytes. If the field repeats, the value is a list.
 */
export function readWithUnknownFields(type: protobuf.Type, data: Buffer): Fields {
  const reader = new UnknownFieldReader(data);
  const message = type.decode(reader);
  const plain = type.toObject(message, PLAIN);
  if (reader.sawUnknown) addUnknownFields(message, plain);
  return plain;
}

/**
 * Notes whether a message has unknown fields, so that most messages need not be searched for them. protobufjs calls
 * `raw` only to keep an unknown field.
 */
class UnknownFieldReader extends protobuf.BufferReader {
  override discardUnknown = false;
  sawUnknown = false;

  override raw(start: number, end: number): ReturnType<protobuf.BufferReader["raw"]> {
    this.sawUnknown = true;
    return super.raw(start, end);
  }
}

/** Copies the unknown fields of a decoded message, at any depth, into its plain form. */
function addUnknownFields(decoded: unknown, plain: unknown): void {
  if (!hasMembers(decoded) || !hasMembers(plain)) return;
  for (const name of Object.keys(decoded)) addUnknownFields(decoded[name], plain[name]);
  if (!(decoded instanceof protobuf.Message)) return;
  const found = new Map<string, unknown[]>();
  for (const bytes of (decoded.$unknowns ?? []) as Uint8Array[]) {
    const reader = protobuf.Reader.create(bytes);
    const tag = reader.uint32();
    const name = `#${tag >>> 3}`;
    const values = found.get(name) ?? [];
    found.set(name, values);
    if ((tag & 7) === VARINT) values.push(toBigInt(reader.int64()));
    else values.push(detach((tag & 7) === LENGTH_DELIMITED ? reader.bytes() : bytes.subarray(reader.pos)));
  }
  for (const [name, values] of found) plain[name] = values.length === 1 ? values[0] : values;
}

function toBigInt({ high, low }: protobuf.Long): bigint {
  return (BigInt(high) << 32n) | BigInt(low >>> 0);
}

function hasMembers(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}
