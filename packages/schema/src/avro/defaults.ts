import { isNumberName } from "@pulsekit/support";
import { branchName, isObject, logicalOf, mapValues, namesBranch, type Shape, setField } from "../shape.ts";

/**
 * The value that a field's `default` stands for, or `undefined` if it does not fit the type. Pulsar registers schemas
 * with such defaults, so they count as absent rather than as errors.
 */
export function defaultValue(shape: Shape, json: unknown, binary = false): unknown {
  const value = underlyingDefault(shape, json, binary);
  const logical = logicalOf(shape);
  // The usual default for bytes is "". That holds no number, so it does not fit a decimal.
  if (logical && (value === undefined || (json === "" && logical.family === "decimal"))) return undefined;
  return logical ? logical.read(value) : value;
}

function underlyingDefault(shape: Shape, json: unknown, binary: boolean): unknown {
  switch (shape.kind) {
    case "any":
      return structuredClone(json);
    case "null":
      return json === null ? null : undefined;
    case "boolean":
    case "string":
      return typeof json === shape.kind ? json : undefined;
    case "int32":
    case "uint32":
      return Number.isInteger(json) ? json : undefined;
    case "int64":
    case "uint64":
      if (typeof json === "number" && Number.isInteger(json)) return BigInt(json);
      return typeof json === "bigint" ? json : undefined;
    case "float":
    case "double":
      if (typeof json === "string") return isNumberName(json) ? Number(json) : undefined;
      if (typeof json !== "number" && typeof json !== "bigint") return undefined;
      // A binary float has 32 bits, so its default is rounded just as a written value would be.
      return binary && shape.kind === "float" ? Math.fround(Number(json)) : Number(json);
    case "bytes":
      return typeof json === "string" ? Buffer.from(json, "latin1") : undefined;
    case "fixed":
      return typeof json === "string" && (!shape.logical || json.length === shape.size)
        ? Buffer.from(json, "latin1")
        : undefined;
    case "enum":
      return shape.symbols.find((symbol) => symbol === json);
    case "list": {
      const items = Array.isArray(json) ? json.map((item) => defaultValue(shape.items, item, binary)) : [undefined];
      return items.includes(undefined) ? undefined : items;
    }
    case "map":
      return isObject(json) ? complete(mapValues(json, (item) => defaultValue(shape.values, item, binary))) : undefined;
    case "record": {
      if (!isObject(json)) return undefined;
      const record: Record<string, unknown> = {};
      for (const { name, shape: fieldShape, makeDefault } of shape.fields) {
        setField(
          record,
          name,
          Object.hasOwn(json, name) ? defaultValue(fieldShape, json[name], binary) : makeDefault?.(),
        );
      }
      return complete(record);
    }
    case "union":
      for (const branch of shape.branches) {
        const value = defaultValue(branch, json, binary);
        if (value !== undefined) return namesBranch(shape) && value !== null ? { [branchName(branch)]: value } : value;
      }
      return undefined;
  }
}

function complete(object: Record<string, unknown>): unknown {
  return Object.values(object).includes(undefined) ? undefined : object;
}
