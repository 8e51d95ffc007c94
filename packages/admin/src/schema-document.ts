import type { SchemaInfo } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { parseJson } from "@pulsekit/support/net";
import { invalidOption } from "./options.ts";
import type { SchemaDocument } from "./schemas.ts";

/** What the schema routes take. */
interface SchemaPayload {
  readonly type: string;
  readonly schema: string;
  readonly properties: Readonly<Record<string, string>>;
}

/** `version` and `name` are allowed so that the result of `get`, or a schema's `info`, can be uploaded as it is. */
const FIELDS = { type: true, definition: true, properties: true, version: true, name: true } as const;
const DEFINITION_HINT = "The schema's text goes in definition";
const HINTS = { schema: DEFINITION_HINT, data: DEFINITION_HINT, info: "Give the schema's info, not the schema" };

export function toPayload(call: string, schema: SchemaDocument | SchemaInfo | undefined): SchemaPayload {
  if (schema === undefined)
    throw invalidOption(`${call} was given no schema. A schema of plain bytes has no info, and needs no upload`);
  warnOfUnknownOptions<SchemaDocument | SchemaInfo | { version: number }>(`The schema of ${call}`, schema, FIELDS, {
    hints: HINTS,
  });
  const { type, definition, properties = {} } = schema;
  if (!ArrayBuffer.isView(definition)) return { type, schema: definition, properties };
  const bytes = Buffer.from(definition);
  return {
    type: type === "Bool" ? "BOOLEAN" : type.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase(),
    schema: type === "KeyValue" ? keyValueText(bytes) : bytes.toString(),
    properties,
  };
}

/**
 * In the binary protocol, the key schema and the value schema each follow their length. Over REST they are members of
 * one JSON object, and an empty schema is "".
 */
function keyValueText(definition: Buffer): string {
  let end = 0;
  const next = (): string => {
    const start = end + 4;
    end = start <= definition.length ? start + Math.max(definition.readInt32BE(end), 0) : Infinity;
    const text = end <= definition.length ? definition.toString("utf8", start, end) || '""' : "";
    if (parseJson(text) === undefined) throw invalidOption("The definition of the key/value schema is malformed");
    return text;
  };
  return `{"key":${next()},"value":${next()}}`;
}
