import { isPulsekitError, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { withNearName } from "@pulsekit/support";
import { parseAvro } from "../avro/parse.ts";
import { encodeWith } from "../codec.ts";
import { invalidSchema } from "../errors.ts";
import { JsonNumber, parseJsonNumbers } from "../exact-json.ts";
import { checkJson } from "../json.ts";
import { isSeparated, joinPair, sideInfo } from "../key-value-info.ts";
import { Mismatch } from "../mismatch.ts";
import { isPrimitive } from "../primitive.ts";
import { registeredType } from "../protobuf/protobuf.ts";
import { messageShape } from "../protobuf/shape.ts";
import { checked, schemaFromInfo } from "../registered.ts";
import { meaningOfShape, type Shape } from "../shape.ts";
import { type Coercion, coerce, fieldNamed, folded, isMembers } from "./coerce.ts";
import { primitiveColumnType, primitiveValue } from "./primitives.ts";
import { expected } from "./scalars.ts";

/** What is known of a row besides its JSON. */
export interface RowContext {
  /**
   * Whether the row comes from a table. If so, null means an empty cell, and a nested value is JSON text in a cell.
   * Default false.
   */
  readonly cells?: boolean | undefined;
  /**
   * Whether to read a time that has no offset as UTC. Default false: such a time is refused where the schema needs an
   * instant.
   */
  readonly utc?: boolean | undefined;
  /**
   * The members of the row that serve another purpose, such as supplying the message's key. If the schema has no field
   * for such a member, Avro and Protobuf leave it out, and JSON sends it without calling `onExtra`.
   */
  readonly spare?: readonly string[] | undefined;
  /**
   * Called for each member that is not in `spare` and that a JSON schema has no field for. The member is still sent.
   * Avro and Protobuf refuse such a member instead.
   */
  readonly onExtra?: ((name: string) => void) | undefined;
}

/** Writes the rows of a file under a registered schema, which gives each value its type. */
export interface RowEncoder {
  /** How a table's column is to be read, or `undefined` if the schema does not say. */
  columnType(name: string): "number" | "text" | undefined;
  /** The payload of a row, which is given as JSON. `null` is a tombstone. Throws `INVALID_VALUE`. */
  encode(json: string, context?: RowContext): Uint8Array | string | null;
  /** For a key/value schema with a separated key: the message's key, from the row's member `key`. */
  encodeKey?(json: string, context?: RowContext): Uint8Array | null;
}

/** Writes one parsed value. */
interface Writer {
  readonly columnType: (name: string) => "number" | "text" | undefined;
  readonly write: (value: unknown, context: RowContext) => Uint8Array | string;
}

const NUMBER_KINDS = new Set(["int32", "uint32", "int64", "uint64", "float", "double", "decimal"]);

/**
 * Makes an encoder for values that come from a file rather than a program. Each value is converted as the schema says:
 * "12" becomes an int, 1.10 a string or an exact decimal, and "2024-03-01" a date. A value is refused if the conversion
 * would lose information. Throws `INVALID_SCHEMA`.
 */
export function rowEncoder(info: SchemaInfo): RowEncoder {
  if (checked(info).type === "KeyValue") return pairEncoder(info);
  const { columnType, write } = writerOf(info);
  return { columnType, encode: (json, context = {}) => withRow(info, json, (row) => write(row, context)) };
}

function withRow<T extends Uint8Array | string | null>(info: SchemaInfo, json: string, write: (row: unknown) => T): T {
  try {
    return encodeWith(info.type, () => write(parseJsonNumbers(json, true)) as Uint8Array, json) as T;
  } catch (error) {
    // If the schema's own `encode` threw, its error already says the same, so it is not wrapped again.
    throw isPulsekitError(error) && isPulsekitError(error.cause) ? error.cause : error;
  }
}

function pairEncoder(info: SchemaInfo): RowEncoder {
  const writers = { key: writerOf(sideInfo(info, "key")), value: writerOf(sideInfo(info, "value")) };
  const half = (side: "key" | "value", row: unknown, context: RowContext): Buffer | null => {
    if (!isMembers(row) || !Object.hasOwn(row, side)) throw expected('an object with "key" and "value"', row);
    const extra = Object.keys(row).find((name) => !Object.hasOwn(writers, name) && !isSpare(name, context));
    if (extra !== undefined) throw Mismatch.under(extra, new Mismatch("a key/value pair has no such field"));
    try {
      return row[side] === null ? null : Buffer.from(writers[side].write(row[side], context));
    } catch (error) {
      throw Mismatch.under(side, error);
    }
  };
  const columnType = (name: string): "text" | undefined => (Object.hasOwn(writers, name) ? "text" : undefined);
  if (!isSeparated(info)) {
    const join = (row: unknown, context: RowContext): Buffer =>
      joinPair(half("key", row, context), half("value", row, context));
    return { columnType, encode: (json, context = {}) => withRow(info, json, (row) => join(row, context)) };
  }
  return {
    columnType,
    encode: (json, context = {}) => withRow(info, json, (row) => half("value", row, context)),
    encodeKey: (json, context = {}) => withRow(info, json, (row) => half("key", row, context)),
  };
}

function writerOf(info: SchemaInfo): Writer {
  const { type } = info;
  if (type === "Json") return jsonWriter(parseAvro(info));
  // A schema from `schemaFromInfo` always encodes synchronously.
  const schema: Schema<unknown> = schemaFromInfo(info, { logicalTypes: true });
  const encode = (value: unknown): Uint8Array | string => schema.encode(value) as Uint8Array | string;
  if (type === "Avro") return binaryWriter(parseAvro(info, true), encode);
  if (type === "Protobuf" || type === "ProtobufNative") {
    const message = registeredType(info);
    if (!message) throw invalidSchema("it was registered without its field numbers, so it cannot be written");
    return binaryWriter(messageShape(message), encode);
  }
  const name = type === "None" ? "Bytes" : type;
  if (!isPrimitive(name)) throw invalidSchema(`rows cannot be written under a schema of type ${type}`);
  return {
    columnType: () => primitiveColumnType(name),
    write: (value, context) => encode(primitiveValue(name, soleMember(value, context), context)),
  };
}

function jsonWriter(shape: Shape): Writer {
  return {
    columnType: (name) => columnTypeOf(shape, name),
    write(value, context) {
      const keepsExtra = (name: string): boolean => {
        if (!isSpare(name, context)) context.onExtra?.(name);
        return true;
      };
      const text = rowJson(coerce(shape, value, coercion("json", context, keepsExtra)));
      checkJson(shape, text);
      return text;
    },
  };
}

function binaryWriter(shape: Shape, encode: (value: unknown) => Uint8Array | string): Writer {
  return {
    columnType: (name) => columnTypeOf(shape, name),
    write(value, context) {
      const keepsExtra: Coercion["keepsExtra"] = (name, record) => {
        if (record === shape && isSpare(name, context)) return false;
        const known = record.fields.map((field) => field.name);
        throw Mismatch.under(name, new Mismatch(withNearName(`${record.name} has no such field`, name, known)));
      };
      return encode(coerce(shape, value, coercion("binary", context, keepsExtra)));
    },
  };
}

function coercion(format: Coercion["format"], context: RowContext, keepsExtra: Coercion["keepsExtra"]): Coercion {
  return { format, cells: context.cells ?? false, utc: context.utc ?? false, keepsExtra };
}

function isSpare(name: string, { spare = [] }: RowContext): boolean {
  return spare.some((each) => folded(each) === folded(name) || folded(each).startsWith(`${folded(name)}.`));
}

/** A table's row stands for a single value if it has one column beside the spare ones. */
function soleMember(value: unknown, context: RowContext): unknown {
  if (!isMembers(value)) return value;
  const names = Object.keys(value);
  const [name, other] = names.length === 1 ? names : names.filter((each) => !isSpare(each, context));
  return name === undefined || other !== undefined ? value : value[name];
}

function columnTypeOf(root: Shape, name: string): "number" | "text" | undefined {
  const field = root.kind === "record" ? fieldNamed(root, name)?.shape : undefined;
  const [shape, other] = field?.kind === "union" ? field.branches.filter(({ kind }) => kind !== "null") : [field];
  if (!shape || other) return undefined;
  const declared = meaningOfShape(shape) ?? ("declared" in shape ? shape.declared : undefined);
  if (shape.kind === "any" && !declared) return undefined;
  const isDecimal =
    ("logical" in shape && shape.logical?.family === "decimal") || (shape.kind === "string" && declared !== undefined);
  return isDecimal || NUMBER_KINDS.has((declared ?? shape).kind) ? "number" : "text";
}

/** JSON in which each number keeps its digits. */
function rowJson(value: unknown): string {
  if (value instanceof JsonNumber) return value.text;
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(rowJson).join(",")}]`;
  if (!isMembers(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${rowJson(member)}`);
  return `{${members.join(",")}}`;
}
