import { branchName, isObject, mapValues, type Shape, setField } from "../shape.ts";

/**
 * The value that a field's `default` stands for, or `undefined` if it does not fit the type. Pulsar registers schemas
 * with such defaults, so they count as absent rather than as errors.
 */
export function defaultValue(shape: Shape, json: unknown): unknown {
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
      if (typeof json === "string") return /^(NaN|-?Infinity)$/.test(json) ? Number(json) : undefined;
      return typeof json === "number" || typeof json === "bigint" ? Number(json) : undefined;
    case "bytes":
    case "fixed":
      return typeof json === "string" ? Buffer.from(json, "latin1") : undefined;
    case "enum":
      return shape.symbols.find((symbol) => symbol === json);
    case "list": {
      const items = Array.isArray(json) ? json.map((item) => defaultValue(shape.items, item)) : [undefined];
      return items.includes(undefined) ? undefined : items;
    }
    case "map":
      return isObject(json) ? complete(mapValues(json, (item) => defaultValue(shape.values, item))) : undefined;
    case "record": {
      if (!isObject(json)) return undefined;
      const record: Record<string, unknown> = {};
      for (const { name, shape: fieldShape, makeDefault } of shape.fields) {
        setField(record, name, Object.hasOwn(json, name) ? defaultValue(fieldShape, json[name]) : makeDefault?.());
      }
      return complete(record);
    }
    case "union":
      for (const branch of shape.branches) {
        const value = defaultValue(branch, json);
        if (value !== undefined) return shape.wrapped && value !== null ? { [branchName(branch)]: value } : value;
      }
      return undefined;
  }
}

function complete(object: Record<string, unknown>): unknown {
  return Object.values(object).includes(undefined) ? undefined : object;
}
