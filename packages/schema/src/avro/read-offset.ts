import { describeError, type SchemaInfo } from "@pulsekit/contracts";
import type { Codec } from "../codec.ts";
import { invalidSchema } from "../errors.ts";

const PROPERTY = "__AVRO_READ_OFFSET__";
const MAX_OFFSET = 65_535;

/**
 * Kafka connectors keep the header that Kafka's schema registry puts before each value, and register its length as a
 * schema property. Reading skips the header. Writing puts zeros in its place, because every reader of that schema
 * version skips those bytes.
 */
export function withReadOffset(codec: Codec<unknown>, { properties }: SchemaInfo): Codec<unknown> {
  const text = String(properties?.[PROPERTY] ?? 0);
  const offset = Number(text);
  if (!/^[-+]?\d+$/.test(text) || offset > MAX_OFFSET) {
    throw invalidSchema(`the property ${PROPERTY} must be a number of bytes up to ${MAX_OFFSET}`);
  }
  if (offset <= 0) return codec;
  return {
    write: (value) => Buffer.concat([Buffer.alloc(offset), codec.write(value) as Uint8Array]),
    read(data) {
      try {
        if (data.length < offset) throw new Error("it is too short");
        return codec.read(data.subarray(offset));
      } catch (error) {
        const reason = `${describeError(error)}, after the ${offset} bytes that its schema's ${PROPERTY} says to skip`;
        throw new Error(reason, { cause: error });
      }
    },
  };
}
