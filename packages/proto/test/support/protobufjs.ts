// The reference that the package's own readers and writers are held to: protobufjs, with plain objects in and out.
import { fileURLToPath } from "node:url";
import protobuf from "protobufjs";
import { checkedInt64, type Int64, toInt64 } from "../../src/wire/int64.ts";
import { setProperty } from "../../src/wire/properties.ts";

type Fields = Record<string, unknown>;

const files = ["envelope", "entry"].map((name) => fileURLToPath(new URL(`../../proto/${name}.proto`, import.meta.url)));
const root = protobuf.loadSync(files).resolveAll() as protobuf.Root;

export function messageType(name: string): protobuf.Type {
  return root.lookupType(name);
}

export function encodeMessage(type: protobuf.Type, value: object): Uint8Array {
  return type.encode(toProtobuf(type, value as Fields)).finish();
}

export function decodeMessage(type: protobuf.Type, bytes: Uint8Array): object {
  return fromProtobuf(type, type.decode(bytes) as unknown as Fields);
}

export function encodeEnvelope(command: { type: string }): Uint8Array {
  const envelope = messageType("Envelope");
  return encodeMessage(envelope, { type: envelope.fields[command.type].id, [command.type]: command });
}

function toProtobuf(type: protobuf.Type, plain: Fields): Fields {
  const message: Fields = {};
  for (const field of type.fieldsArray) {
    const value = plain[field.name];
    if (value === undefined) continue;
    if (field.type === "Property")
      message[field.name] = Object.entries(value as Fields).map(([key, text]) => ({ key, value: text }));
    else if (field.repeated)
      message[field.name] = (value as unknown[]).map((element) => valueToProtobuf(field, element));
    else message[field.name] = valueToProtobuf(field, value);
  }
  return message;
}

function valueToProtobuf({ resolvedType, long }: protobuf.Field, value: unknown): unknown {
  if (resolvedType instanceof protobuf.Type) return toProtobuf(resolvedType, value as Fields);
  if (resolvedType) return resolvedType.values[value as string];
  if (!long) return value;
  const bits = checkedInt64(value as Int64);
  return { low: Number(BigInt.asIntN(32, bits)), high: Number(BigInt.asIntN(32, bits >> 32n)) };
}

function fromProtobuf(type: protobuf.Type, message: Fields): Fields {
  const plain: Fields = {};
  for (const name of Object.keys(message)) {
    const field = type.fields[name];
    const value = message[name];
    if (!field || (Array.isArray(value) && value.length === 0)) continue;
    if (field.type === "Property") plain[name] = propertiesOf(value as { key: string; value: string }[]);
    else if (field.repeated) plain[name] = (value as unknown[]).map((element) => valueFromProtobuf(field, element));
    else plain[name] = valueFromProtobuf(field, value);
  }
  return plain;
}

function valueFromProtobuf({ resolvedType, long }: protobuf.Field, value: unknown): unknown {
  if (resolvedType instanceof protobuf.Type) return fromProtobuf(resolvedType, value as Fields);
  if (resolvedType) return resolvedType.valuesById[value as number];
  if (!long) return value;
  const { low, high } = value as protobuf.Long;
  return high === 0 ? low >>> 0 : toInt64((BigInt(high | 0) << 32n) | BigInt(low >>> 0));
}

function propertiesOf(pairs: readonly { key: string; value: string }[]): Record<string, string> {
  const properties: Record<string, string> = {};
  for (const { key, value } of pairs) setProperty(properties, key, value);
  return properties;
}
