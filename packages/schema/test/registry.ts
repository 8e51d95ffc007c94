import type { EncodedMessage, Schema, SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";
import { expect } from "vitest";

export const TOPIC = "persistent://public/default/t";

export function messageOf(data: Uint8Array | string, fields: Partial<EncodedMessage> = {}): EncodedMessage {
  const bytes = typeof data === "string" ? Buffer.from(data) : Buffer.from(data);
  return { topic: TOPIC, data: bytes, key: undefined, keyIsBase64: false, schemaVersion: undefined, ...fields };
}

/** Stands in for the broker: gives each schema a version, and stamps it on what that schema writes. */
export class FakeRegistry implements SchemaRegistry {
  readonly requests: string[] = [];
  readonly #versions: SchemaInfo[] = [];

  async write<T>(schema: Schema<T>, value: T, topic = TOPIC): Promise<EncodedMessage> {
    const key = schema.encodeKey?.(value);
    return messageOf((await schema.encode(value)) ?? "", {
      topic,
      key: key ? Buffer.from(key).toString("base64") : undefined,
      keyIsBase64: !!key,
      schemaVersion: schema.info && this.register(schema.info),
    });
  }

  register(info: SchemaInfo): Uint8Array {
    if (!this.#versions.includes(info)) this.#versions.push(info);
    return Uint8Array.of(0, 0, 0, 0, 0, 0, 0, this.#versions.indexOf(info));
  }

  async getSchema(topic: string, options?: { version?: Uint8Array | undefined }): Promise<SchemaInfo | undefined> {
    this.requests.push(`${topic} ${options?.version?.[7]}`);
    return this.#versions.at(options?.version?.[7] ?? -1);
  }
}

export async function cross<W, R>(writer: Schema<W>, value: W, reader: Schema<R>): Promise<R> {
  const registry = new FakeRegistry();
  return reader.decode(await registry.write(writer, value), registry);
}

export function roundTrip<T>(schema: Schema<T>, value: T): Promise<T> {
  return cross(schema, value, schema);
}

export function decodeBytes<T>(schema: Schema<T>, data: Uint8Array | string): T | Promise<T> {
  return schema.decode(messageOf(data), new FakeRegistry());
}

export function failure(code: string, text: string): object {
  return { code, message: expect.stringContaining(text) };
}

export function thrownBy(action: () => unknown): unknown {
  try {
    action();
  } catch (error) {
    return error;
  }
  return undefined;
}

export function infoOf(schema: { info: SchemaInfo | undefined }): SchemaInfo {
  if (!schema.info) throw new Error("the schema declares nothing");
  return schema.info;
}
