import { isUtf8 } from "node:buffer";
import type { Message } from "@pulsekit/contracts";
import { VALUE } from "../column-names.ts";
import { isUsed, type UsedColumns } from "../plan/used-columns.ts";
import { quoteName, quoteText } from "../quote.ts";
import { uniqueNamer } from "../unique-namer.ts";
import { isPlainName, JsonShape } from "./json-shape.ts";
import { METADATA_NAMES } from "./metadata.ts";
import { type PayloadProjection, type Payloads, type StagedPayload, withoutLoneSurrogates } from "./payloads.ts";

const OBJECT_START = /^[ \t\r\n]*\{/;
const BYTE_ORDER_MARK = 0xfeff;

/** The payloads of a topic without a schema: the fields of JSON objects, and `__value__` for everything else. */
export class InferredPayloads implements Payloads {
  readonly needed: boolean;
  readonly inferred: boolean;
  readonly #used: UsedColumns;
  readonly #shape = new JsonShape();
  #objects = 0;
  #others = 0;
  #firstOther: Message["id"] | undefined;
  #binary = false;

  constructor(used: UsedColumns) {
    this.#used = used;
    this.needed = used.all || [...used.names].some((name) => !METADATA_NAMES.has(name));
    this.inferred = this.needed;
  }

  /** The payloads that have no fields, on a topic where others have. */
  get strays(): { count: number; first: Message["id"] } | undefined {
    return this.#objects > 0 && this.#firstOther ? { count: this.#others, first: this.#firstOther } : undefined;
  }

  stage({ data, id }: Message): StagedPayload {
    // Some clients write a tombstone so.
    if (data.length === 0) return null;
    const text = data.toString();
    const binary = text.includes("\ufffd") && !isUtf8(data);
    const json = binary ? undefined : this.#addObject(text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text);
    if (json !== undefined) return json;
    this.#binary ||= binary;
    this.#others++;
    this.#firstOther ??= id;
    return data;
  }

  projection(): PayloadProjection {
    const fields = this.#shape.fields;
    const value = this.#binary ? "bytes" : "decode(bytes)";
    if (!this.needed) return { fieldsType: undefined, columns: [] };
    if (!fields?.size) {
      const sql = `coalesce(${this.#binary ? "encode(json)" : "json"}, ${value})`;
      return { fieldsType: undefined, columns: [{ name: VALUE, sql }] };
    }

    const nameOf = uniqueNamer([...METADATA_NAMES, VALUE]);
    const members: string[] = [];
    const columns = [...fields].map(([field, shape]) => {
      const [name, type] = [nameOf(field), shape.type()];
      if (!isUsed(this.#used, name)) return { name, sql: `NULL::${type}` };
      if (name !== field || !isPlainName(field)) return { name, sql: extract(field, type) };
      members.push(`${quoteName(field)} ${type}`);
      return { name, sql: `fields.${quoteName(field)}` };
    });
    if (this.#others > 0 || this.#used.names.has(VALUE)) columns.push({ name: VALUE, sql: value });
    return { fieldsType: members.length > 0 ? `STRUCT(${members.join(", ")})` : undefined, columns };
  }

  #addObject(text: string): string | undefined {
    // An exception for each line of plain text would be slow.
    if (!OBJECT_START.test(text)) return undefined;
    const json = withoutLoneSurrogates(text);
    try {
      this.#shape.add(JSON.parse(json));
    } catch {
      return undefined;
    }
    this.#objects++;
    return json;
  }
}

/** Reads a field whose name cannot stand in a struct beside the others. */
function extract(field: string, type: string): string {
  const pointer = `/${field.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  return `json_transform(json_extract(json, ${quoteText(pointer)}), ${quoteText(JSON.stringify(type))})`;
}
