import type { SchemaDefinition } from "@pulsekit/proto";

export type SchemaKind = NonNullable<SchemaDefinition["type"]>;

export interface Schema {
  readonly type: SchemaKind;
  readonly definition: Buffer;
  readonly properties: Readonly<Record<string, string>>;
}

// biome-ignore format: a table
const KINDS: readonly SchemaKind[] = [
  "None", "String", "Json", "Protobuf", "Avro", "Bool", "Int8", "Int16", "Int32", "Int64", "Float", "Double", "Date",
  "Time", "Timestamp", "KeyValue", "Instant", "LocalDate", "LocalTime", "LocalDateTime", "ProtobufNative", "External",
];

/** The spelling of admin REST and of a key/value schema's properties, such as `KEY_VALUE`. */
export function nameOfKind(kind: SchemaKind): string {
  return kind === "Bool" ? "BOOLEAN" : kind.replace(/(?<=.)(?=[A-Z])/g, "_").toUpperCase();
}

export function kindNamed(name: unknown): SchemaKind | undefined {
  return name === "BYTES" ? "None" : KINDS.find((kind) => nameOfKind(kind) === name);
}

/**
 * Copies a schema so that it keeps no socket buffer alive. `AutoConsume` counts as no schema. Raw bytes, which the Go
 * client declares, do count as a schema.
 */
export function fromWire(wire: SchemaDefinition | undefined): Schema | undefined {
  if (!wire?.type || wire.type === "AutoConsume") return undefined;
  return { type: wire.type, definition: Buffer.from(wire.definition), properties: wire.properties ?? {} };
}

/** The two halves of a key/value schema. Throws if it is malformed. */
export function splitKeyValue({ definition, properties }: Schema): { key: Schema; value: Schema } {
  let offset = 0;
  const next = (side: string): Schema => {
    const start = offset + 4;
    offset = start + Math.max(definition.readInt32BE(offset), 0);
    if (offset > definition.length) throw new Error(`its ${side} schema is cut short`);
    const type = kindNamed(properties[`${side}.schema.type`]) ?? "None";
    return { type, definition: definition.subarray(start, offset), properties: {} };
  };
  return { key: next("key"), value: next("value") };
}

export function joinKeyValue(key: Buffer, value: Buffer): Buffer {
  const joined = Buffer.concat([Buffer.alloc(4), key, Buffer.alloc(4), value]);
  joined.writeInt32BE(key.length, 0);
  joined.writeInt32BE(value.length, 4 + key.length);
  return joined;
}
