import { isDeepStrictEqual } from "node:util";
import { parseJson } from "@pulsekit/support/net";
import type { SchemaDocument } from "../schemas.ts";

const AVRO_TYPES = ["AVRO", "JSON", "PROTOBUF"];
const PRIMITIVES = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];
const NAMED = ["record", "error", "enum", "fixed"];
const KEY_VALUE_PROPERTIES = ["key.schema.type", "value.schema.type"];

/**
 * Whether the broker treats the two schemas as the same version, so that uploading one after the other adds nothing.
 */
export function isSameSchema(a: SchemaDocument, b: SchemaDocument): boolean {
  return isDeepStrictEqual(essenceOf(a), essenceOf(b));
}

function essenceOf({ type, definition, properties }: SchemaDocument): unknown {
  const parsed = parseJson(definition) ?? definition;
  if (AVRO_TYPES.includes(type)) return [type, avroEssence(parsed, "")];
  // A primitive key or value schema has no definition, so only these properties give its type.
  return [type, parsed, type === "KEY_VALUE" && KEY_VALUE_PROPERTIES.map((name) => properties?.[name])];
}

/** Pulsar compares parsed Avro schemas, in which docs, aliases and the spelling of a name do not count. */
function avroEssence(schema: unknown, namespace: string): unknown {
  if (typeof schema === "string") return PRIMITIVES.includes(schema) ? schema : fullName(schema, namespace);
  if (Array.isArray(schema)) return schema.map((branch) => avroEssence(branch, namespace));
  if (typeof schema !== "object" || schema === null) return schema;
  const { doc: _doc, aliases: _aliases, namespace: own = namespace, ...parts } = schema as Record<string, unknown>;
  if (Object.keys(parts).length === 1 && "type" in parts) return avroEssence(parts.type, namespace);
  let inner = namespace;
  if (NAMED.includes(String(parts.type))) {
    const name = fullName(String(parts.name), typeof own === "string" ? own : "");
    inner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    parts.name = name;
  }
  for (const key of ["items", "values"]) if (key in parts) parts[key] = avroEssence(parts[key], inner);
  if (Array.isArray(parts.fields)) parts.fields = parts.fields.map((field: unknown) => fieldEssence(field, inner));
  return parts;
}

function fieldEssence(field: unknown, namespace: string): unknown {
  const {
    doc: _doc,
    aliases: _aliases,
    order = "ascending",
    type,
    ...parts
  } = (field ?? {}) as Record<string, unknown>;
  return { ...parts, order, type: avroEssence(type, namespace) };
}

function fullName(name: string, namespace: string): string {
  return name.includes(".") || namespace === "" ? name : `${namespace}.${name}`;
}
