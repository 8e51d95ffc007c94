import { isUtf8 } from "node:buffer";
import { describeError, type Message, type Schema, type SchemaRegistry } from "@pulsekit/contracts";
import { asWritten, isJson, printableJson, printableLines, toJson } from "@pulsekit/support";

const LINE_END = Buffer.from("\n");

/** A value decoded with its schema, or the reason why decoding failed. */
type Decoded = { readonly value: unknown } | { readonly error: string };

/** Turns messages into lines. A message that has a schema is decoded with that schema, fetched from the registry. */
export class MessagePrinter {
  readonly #registry: SchemaRegistry;
  readonly #logicalTypes: boolean;
  #schema: Schema<unknown> | undefined;

  constructor(registry: SchemaRegistry, logicalTypes = false) {
    this.#registry = registry;
    this.#logicalTypes = logicalTypes;
  }

  /** One JSON object on each line. */
  async ndjson(messages: readonly Message[]): Promise<string> {
    let lines = "";
    for (const message of messages) {
      const { id, topic, key, properties, publishTime, eventTime, redeliveryCount } = message;
      const value = valueMembers(message, hasSchema(message) ? await this.#decode(message) : undefined);
      lines +=
        `{"id":"${id.toString()}","key":${JSON.stringify(key ?? null)},${message.keyIsBase64 ? '"keyEncoding":"base64",' : ""}${value}` +
        `,"properties":${JSON.stringify(properties)},"topic":${JSON.stringify(topic)},"publishTime":${publishTime}` +
        `,"eventTime":${eventTime ?? null},"redeliveryCount":${redeliveryCount}}\n`;
    }
    return printableJson(lines);
  }

  /**
   * One value on each line: the payload's own bytes, or the decoded value if the message has a schema. Control
   * characters are escaped only for a terminal.
   */
  async values(messages: readonly Message[], isTerminal: boolean): Promise<Buffer | string> {
    const parts: Buffer[] = [];
    for (const message of messages) {
      const decoded = hasSchema(message) ? await this.#decode(message) : undefined;
      if (decoded === undefined || "error" in decoded) parts.push(message.data, LINE_END);
      else parts.push(Buffer.from(typeof decoded.value === "string" ? decoded.value : toJson(decoded.value)), LINE_END);
    }
    const bytes = Buffer.concat(parts);
    return isTerminal ? printableLines(bytes.toString()) : bytes;
  }

  async #decode(message: Message): Promise<Decoded> {
    this.#schema ??= (await import("@pulsekit/schema"))[this.#logicalTypes ? "readableSchema" : "autoSchema"]();
    try {
      return { value: await this.#schema.decode(asWritten(message), this.#registry) };
    } catch (error) {
      return { error: describeError(error) };
    }
  }
}

function hasSchema(message: Message): boolean {
  return asWritten(message).schemaVersion !== undefined && message.error === undefined && message.value !== null;
}

function valueMembers(message: Message, decoded: Decoded | undefined): string {
  if (decoded && "value" in decoded) {
    return decoded.value instanceof Buffer ? payloadMembers(decoded.value) : `"value":${toJson(decoded.value)}`;
  }
  const error = decoded?.error ?? message.error?.message;
  if (error !== undefined) return `${payloadMembers(message.data)},"error":${JSON.stringify(error)}`;
  return message.value === null ? '"value":null' : payloadMembers(message.data);
}

function payloadMembers(data: Buffer): string {
  const text = data.toString();
  if (text.includes("\ufffd") && !isUtf8(data)) return `"value":"${data.toString("base64")}","valueEncoding":"base64"`;
  // Copy JSON as it was written, because parsing and printing it would round 64-bit numbers. Its line ends and tabs are
  // only layout, so they can be removed.
  return `"value":${isJson(text) ? text.replace(/[\r\n\t]/g, "") : JSON.stringify(text)}`;
}
