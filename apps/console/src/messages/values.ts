import { isUtf8 } from "node:buffer";
import type { ReceivedMessage } from "@pulsekit/client";
import type { EncodedMessage, Message, SchemaInfo, SchemaRegistry } from "@pulsekit/contracts";
import { type ExactReader, exactReader, JsonNumber, readableSchema } from "@pulsekit/schema";
import { asWritten, isJson, isRecord, toJson } from "@pulsekit/support";
import type { ValueView } from "../protocol.ts";
import { shownError } from "../warnings.ts";
import { cachedSchemas } from "./schema-cache.ts";

/** Control characters that do not occur in text. They reveal binary payloads, many of which are valid UTF-8 too. */
const BINARY_CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;

/** A complete value. Binary content stays as bytes, and only the part that is shown is converted to base64. */
export interface Value extends Omit<ValueView, "text" | "isCut"> {
  readonly content: string | Buffer;
}

interface Writer {
  readonly info: SchemaInfo | undefined;
  /** Reads JSON numbers without rounding. It is set for a key/value schema whose key or value is JSON. */
  readonly exact: ExactReader | undefined;
}

/**
 * Decodes each payload with the schema that wrote it, without rounding numbers. Schemas are cached by version, and the
 * versions of a recreated topic start from 0 again. So use a decoder for only one piece of work, on one log.
 */
export class ValueDecoder {
  readonly #registry: SchemaRegistry;
  readonly #schema = readableSchema();
  readonly #writers = new Map<string, Writer>();

  constructor(registry: SchemaRegistry) {
    this.#registry = cachedSchemas(registry);
  }

  /** Never rejects. A value that cannot be decoded is given as it is stored, with the reason. */
  async of(message: Message): Promise<Value> {
    if (message.error) {
      const count = countSealedIn(message);
      const batch = count > 1 ? `. It is a batch of ${count} messages` : "";
      return { ...asStored(message.data), problem: shownError(message.error) + batch };
    }
    if (message.value === null) return { form: "tombstone", content: "", bytes: 0 };
    return this.decode(asWritten(message));
  }

  async decode(message: EncodedMessage): Promise<Value> {
    const { data, schemaVersion } = message;
    if (!schemaVersion?.length) return asStored(data);
    try {
      const version = Buffer.from(schemaVersion).toString("hex");
      const { info, exact } = await this.#writerOf(message, version);
      const schema = info && `${info.type}, version ${BigInt(`0x${version}`)}`;
      // Parsing JSON would round its decimals.
      if (info?.type === "Json") return { ...asStored(data), schema };
      const value: unknown = await this.#schema.decode(message, this.#registry);
      if (value instanceof Uint8Array) return { ...asStored(data), schema };
      if (typeof value === "string" && info?.type === "String")
        return { form: isJson(value) ? "json" : "text", content: value, bytes: data.length, schema };
      const whole = info && exact ? withExactSides(info, value, exact.read(message)) : value;
      const content = toJson(whole, (part) => (part instanceof JsonNumber ? part.text : undefined));
      return { form: "json", content, bytes: data.length, schema };
    } catch (error) {
      return { ...asStored(data), problem: shownError(error) };
    }
  }

  async #writerOf({ topic, schemaVersion: version }: EncodedMessage, hex: string): Promise<Writer> {
    const key = `${hex} ${topic}`;
    let writer = this.#writers.get(key);
    if (!writer) {
      const info = await this.#registry.getSchema(topic, { version });
      writer = { info, exact: info && jsonSidesOf(info).length > 0 ? exactReader(info) : undefined };
      if (info) this.#writers.set(key, writer);
    }
    return writer;
  }
}

/** How many messages this message represents. A batch that cannot be decrypted arrives as one message. */
export function countSealedIn({ error, encryption }: Message & Partial<Pick<ReceivedMessage, "encryption">>): number {
  return (error?.code === "DECRYPTION_FAILED" && encryption?.batchSize) || 1;
}

/** Cuts a value to at most `most` characters. Binary content is cut so that its base64 has at most that many. */
export function viewOf({ content, ...value }: Value, most: number): ValueView {
  if (typeof content === "string") return { ...value, text: startOf(content, most), isCut: content.length > most };
  const bytes = Math.floor(most / 4) * 3;
  return { ...value, text: content.toString("base64", 0, bytes), isCut: content.length > bytes };
}

/** The start of `text` as a copy, since a slice would keep the whole text in memory. */
function startOf(text: string, most: number): string {
  return text.length <= most ? text : Buffer.from(text.slice(0, most)).toString();
}

function asStored(data: Buffer): Value {
  const text = isUtf8(data) ? data.toString() : undefined;
  if (text === undefined || BINARY_CONTROLS.test(text)) return { form: "binary", content: data, bytes: data.length };
  return { form: isJson(text) ? "json" : "text", content: text, bytes: data.length };
}

function jsonSidesOf({ type, properties }: SchemaInfo): string[] {
  return type === "KeyValue" ? ["key", "value"].filter((side) => properties[`${side}.schema.type`] === "JSON") : [];
}

function withExactSides(info: SchemaInfo, readable: unknown, exact: unknown): unknown {
  if (!isRecord(readable) || !isRecord(exact)) return readable;
  return { ...readable, ...Object.fromEntries(jsonSidesOf(info).map((side) => [side, exact[side]])) };
}
