import { type EncodedMessage, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { decodeFailed, invalidValue } from "./errors.ts";

/** A conversion that needs no registry and throws plain errors. */
export interface Codec<T> {
  readonly write: (value: T) => Uint8Array | string;
  readonly read: (data: Buffer) => T;
}

/** A schema whose payloads read the same whichever version wrote them. */
export function codecSchema<T>(format: string, info: SchemaInfo | undefined, { write, read }: Codec<T>): Schema<T> {
  return {
    info,
    detaches: true,
    encode: (value) => encodeWith(format, write, value),
    decode: (message) => decodeWith(format, read, message),
  };
}

export function encodeWith<T>(format: string, write: Codec<T>["write"], value: T): Uint8Array | string {
  try {
    return write(value);
  } catch (error) {
    throw invalidValue(format, error);
  }
}

export function decodeWith<T>(format: string, read: Codec<T>["read"], message: EncodedMessage): T {
  try {
    return read(message.data);
  } catch (error) {
    throw decodeFailed(format, message, error);
  }
}

/** A copy with memory of its own. `Buffer.from` would share a pool's slab, and a kept value would pin all of it. */
export function detach(bytes: Uint8Array): Buffer {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  copy.set(bytes);
  return copy;
}

export function asBuffer(bytes: Uint8Array | string): Buffer {
  return typeof bytes === "string" ? Buffer.from(bytes) : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
