import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import { andThen, warnOfUnknownOptions } from "@pulsekit/support";
import { type Codec, decodeWith, encodeWith } from "../codec.ts";
import { conform } from "../conform.ts";
import { invalidSchema } from "../errors.ts";
import type { Shape } from "../shape.ts";
import { WriterSchemas } from "../writer-schemas.ts";
import { binaryCodec } from "./binary.ts";
import type { AvroDefinition, AvroInput, AvroValue } from "./definition.ts";
import { avroInfo, parseAvro } from "./parse.ts";
import { withReadOffset } from "./read-offset.ts";
import { resolve } from "./resolve.ts";

type Read = Codec<unknown>["read"];

/** How Avro values appear to the application. */
export interface AvroOptions {
  /**
   * Whether to convert Avro's logical types when reading and writing. Dates and timestamps are then Dates, and
   * decimals, times of day and UUIDs are exact text. Default false: each value is its underlying Avro type, such as a
   * number or bytes.
   */
  readonly logicalTypes?: boolean | undefined;
}

/**
 * An Avro schema whose value type is inferred from the definition. Each message is read with its writer's version and
 * resolved to this one. A long is a bigint. Throws `INVALID_SCHEMA`.
 */
export function avroSchema<const D extends AvroDefinition>(definition: D): Schema<AvroValue<D>, AvroInput<D>>;
/**
 * An Avro schema with options, whose value type is inferred from the definition. With `logicalTypes`, dates and
 * timestamps are typed as Dates, and decimals as strings.
 */
export function avroSchema<const D extends AvroDefinition, On extends boolean = false>(
  definition: D,
  options: (AvroOptions & { readonly logicalTypes?: On | undefined }) | undefined,
): Schema<AvroValue<D, On extends true ? "logical" : "avro">, AvroInput<D, On extends true ? "logical" : "avro">>;
/** An Avro schema with options, for values of a type that you name. */
export function avroSchema<T = unknown, Input = T>(
  definition: string | object,
  options: AvroOptions | undefined,
): Schema<T, Input>;
/** An Avro schema from an object or the text of an `.avsc` file, which reads `T` and writes `Input`. */
export function avroSchema<T = unknown, Input = T>(definition: string | object): Schema<T, Input>;
export function avroSchema(definition: string | object, options?: AvroOptions): Schema<unknown> {
  return avroFromInfo(avroInfo("Avro", definition), readAvroOptions("avroSchema", options));
}

/** Whether `logicalTypes` is on. */
export function readAvroOptions(owner: string, options: AvroOptions | undefined): boolean {
  // When the public function is passed to `Array.map`, its second argument is an index.
  if (typeof options === "number") return false;
  warnOfUnknownOptions(owner, options, { logicalTypes: true });
  return usesLogicalTypes(options);
}

export function usesLogicalTypes(options: AvroOptions | undefined): boolean {
  const logicalTypes: unknown = options?.logicalTypes ?? false;
  if (typeof logicalTypes === "boolean") return logicalTypes;
  throw invalidSchema("the option logicalTypes is true or false");
}

/**
 * With `rescales`, numbers that other versions wrote are converted to this version's units and scales, so that the
 * values match what `describeSchema` says.
 */
export function avroFromInfo(info: SchemaInfo, logicalTypes: boolean, rescales = false): Schema<unknown> {
  const shape = parseAvro(info, logicalTypes);
  const codec = withReadOffset(binaryCodec(shape), info);
  const write = (value: unknown): Uint8Array | string => codec.write(conform(shape, value, "binary"));
  const writers = new WriterSchemas(
    (written) => readerFor(written, shape, logicalTypes, rescales),
    resolving(codec.read, shape, shape),
  );
  return {
    detaches: true,
    info,
    variant: logicalTypes ? "logicalTypes" : undefined,
    encode: (value) => encodeWith("Avro", write, value),
    decode: (message, registry) => andThen(writers.for(message, registry), (read) => decodeWith("Avro", read, message)),
  };
}

function readerFor(written: SchemaInfo, reader: Shape, logicalTypes: boolean, rescales: boolean): Read {
  if (written.type !== "Avro") {
    return () => {
      throw new Error(`it was written with a ${written.type} schema, which autoSchema() can read`);
    };
  }
  const writer = parseAvro(written, logicalTypes);
  return resolving(withReadOffset(binaryCodec(writer), written).read, writer, reader, rescales);
}

function resolving(read: Read, writer: Shape, reader: Shape, rescales = false): Read {
  const convert = resolve(writer, reader, rescales);
  return (data) => convert(read(data));
}
