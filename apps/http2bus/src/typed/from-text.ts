import { branchesOf, fieldsOf, type JsonSchema, typesOf } from "./json-schema.ts";

const NUMBER = /^-?\d+(\.\d+)?([eE][-+]?\d+)?$/;

/**
 * Converts a path or query parameter to the type that its schema names. A value that does not fit is left unchanged, so
 * that the service refuses it.
 */
export function fromText(value: unknown, schema: JsonSchema, root: JsonSchema): unknown {
  const types = typesOf(schema, root);
  if (typeof value === "string") {
    if (types.has("string")) return value;
    if ((types.has("number") || types.has("integer")) && NUMBER.test(value)) return exactNumber(value);
    if (types.has("boolean") && (value === "true" || value === "false")) return value === "true";
    if (types.has("null") && value === "null") return null;
    return types.has("array") ? listFromText([value], schema, root) : value;
  }
  if (typeof value !== "object" || value === null) return value;
  // The query parser makes an object of a list with more than 20 items.
  if (Array.isArray(value) || (types.has("array") && !types.has("object") && "0" in value))
    return listFromText(Object.values(value), schema, root);
  const fields = fieldsOf(schema, root);
  const rest =
    branchesOf(schema, root)
      .map(({ additionalProperties }) => additionalProperties)
      .find(isSchema) ?? {};
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, fromText(part, fields.get(name) ?? rest, root)]),
  );
}

function listFromText(items: readonly unknown[], schema: JsonSchema, root: JsonSchema): unknown[] {
  const list = branchesOf(schema, root).find(({ type }) => [type].flat().includes("array"));
  const rest = isSchema(list?.items) ? list.items : {};
  return items.map((item, index) => {
    const itemSchema = list?.prefixItems?.[index] ?? rest;
    // Text is wrapped in a list only once. Otherwise a recursive list schema would cause endless recursion.
    return typeof item === "string" && typesOf(itemSchema, root).has("array") ? item : fromText(item, itemSchema, root);
  });
}

/** Keeps the text if a number cannot hold it. Otherwise a long id would be rounded to a different id. */
function exactNumber(text: string): number | string {
  const number = Number(text);
  return !Number.isFinite(number) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(number)) ? text : number;
}

function isSchema(value: JsonSchema | boolean | undefined): value is JsonSchema {
  return typeof value === "object";
}
