import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import { andThen } from "@pulsekit/support";
import { type Codec, decodeWith, encodeWith } from "../codec.ts";
import { conform } from "../conform.ts";
import type { Shape } from "../shape.ts";
import { WriterSchemas } from "../writer-schemas.ts";
import { binaryCodec } from "./binary.ts";
import type { AvroDefinition, AvroValue } from "./definition.ts";
import { avroInfo, parseAvro } from "./parse.ts";
import { resolve } from "./resolve.ts";

type Read = Codec<unknown>["read"];

/**
 * An Avro schema whose value type is inferred from the definition. Each message is read with its writer's version and
 * resolved to this one. A long is a bigint. Throws `INVALID_SCHEMA`.
 */
export function avroSchema<const D extends AvroDefinition>(definition: D): Schema<AvroValue<D>>;
/** An Avro schema from an object or the text of an `.avsc` file, for values of a type that you name. */
export function avroSchema<T = unknown>(definition: string | object): Schema<T>;
export function avroSchema(definition: string | object): Schema<unknown> {
  return avroFromInfo(avroInfo("Avro", definition));
}

export function avroFromInfo(info: SchemaInfo): Schema<unknown> {
  const shape = parseAvro(info);
  const codec = binaryCodec(shape);
  const write = (value: unknown): Uint8Array | string => codec.write(conform(shape, value, "binary"));
  const writers = new WriterSchemas((written) => readerFor(written, shape), resolving(codec.read, shape, shape));
  return {
    detaches: true,
    info,
    encode: (value) => encodeWith("Avro", write, value),
    decode: (message, registry) => andThen(writers.for(message, registry), (read) => decodeWith("Avro", read, message)),
  };
}

function readerFor(written: SchemaInfo, reader: Shape): Read {
  if (written.type !== "Avro") {
    return () => {
      throw new Error(`it was written with a ${written.type} schema, which autoSchema() can read`);
    };
  }
  const writer = parseAvro(written);
  return resolving(binaryCodec(writer).read, writer, reader);
}

function resolving(read: Read, writer: Shape, reader: Shape): Read {
  const convert = resolve(writer, reader);
  return (data) => convert(read(data));
}
