import { isUtf8 } from "node:buffer";
import {
  describeError,
  isPulsekitError,
  type Message,
  type SchemaInfo,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { type ExactReader, exactReader, type ValueType } from "@pulsekit/schema";
import { asWritten, sameBytes } from "@pulsekit/support";
import { isRecord, spelt, typedJsonText } from "./json-text.ts";

const MAX_VERSIONS = 1000;
const UNUSABLE = new Set(["SCHEMA_NOT_FOUND", "INVALID_SCHEMA", "TOPIC_NOT_FOUND"]);

/** One version of a schema, or why it cannot be had. */
export type Writer = { readonly info: SchemaInfo; readonly reader: ExactReader } | { readonly missing: string };

/** Finds the schema that wrote each message, also for a dead letter that names it in its properties. */
export class Writers {
  readonly #topic: string;
  readonly #registry: SchemaRegistry;
  readonly #known = new Map<string, Writer | Promise<Writer>>();
  #latest: { readonly topic: string; readonly version: Buffer; readonly writer: Writer } | undefined;

  constructor(topic: string, registry: SchemaRegistry) {
    this.#topic = topic;
    this.#registry = registry;
  }

  /** `undefined` for a message without a version. */
  of(message: Message): Writer | Promise<Writer> | undefined {
    const written = asWritten(message);
    const version = written.schemaVersion;
    if (!version?.length) return undefined;
    const topic = written === message ? this.#topic : written.topic;
    const latest = this.#latest;
    if (latest?.topic === topic && sameBytes(latest.version, version)) return latest.writer;

    const copy = Buffer.from(version);
    const key = `${copy.toString("hex")} ${topic}`;
    const known = this.#known.get(key);
    if (known && !("then" in known)) this.#latest = { topic, version: copy, writer: known };
    if (known) return known;
    if (this.#known.size >= MAX_VERSIONS) this.#known.clear();
    const loading = this.#load(topic, copy);
    this.#known.set(key, loading);
    loading.then(
      (writer) => this.#known.set(key, writer),
      () => this.#known.delete(key),
    );
    return loading;
  }

  async #load(topic: string, version: Buffer): Promise<Writer> {
    const name = `version ${BigInt(`0x${version.toString("hex")}`)} of the schema of ${topic}`;
    try {
      const info = await this.#registry.getSchema(topic, { version });
      return info ? { info, reader: exactReader(info) } : { missing: `the registry no longer has ${name}` };
    } catch (error) {
      // An unreachable registry says nothing about the message, so that error is thrown. But a dead letter may name a
      // topic that we are not allowed to read, which only makes its schema unavailable.
      if (!isPulsekitError(error) || (topic === this.#topic ? !UNUSABLE.has(error.code) : error.retriable)) throw error;
      return { missing: `${name} cannot be used: ${describeError(error)}` };
    }
  }
}

/** Whether the payloads of a schema are best shown as the bytes that they are. */
export function isSelfDescribing({ type, properties }: SchemaInfo): boolean {
  return type === "Json" || type === "None" || (type === "String" && /^utf-?8$/i.test(properties.__charset ?? "utf8"));
}

/**
 * Whether a payload can be shown without its schema. Binary formats are often valid UTF-8, but have control characters.
 */
export function isPlainText(data: Buffer): boolean {
  return isUtf8(data) && data.every((byte) => byte >= 0x20 || byte === 0x09 || byte === 0x0a || byte === 0x0d);
}

/** A decoded value as the text that stands for its payload, or as bytes if it is bytes. */
export function readableForm(value: unknown, type: ValueType, { type: format }: SchemaInfo): Buffer {
  // A key or a value without a schema is most often text, which base64 would hide.
  const shown =
    format === "KeyValue" && isRecord(value)
      ? { key: asText(value.key), value: asText(value.value) }
      : spelt(value, type);
  if (Buffer.isBuffer(shown)) return shown;
  return Buffer.from(typeof shown === "string" ? shown : typedJsonText(shown, type));
}

/** Why a message did not decode. */
export function reasonOf(error: unknown): string {
  return describeError(isPulsekitError(error, "DECODE_FAILED") ? (error.cause ?? error) : error);
}

function asText(half: unknown): unknown {
  return Buffer.isBuffer(half) && isUtf8(half) ? half.toString() : half;
}
