import { isDate } from "node:util/types";
import { PreciseDate, type Schema, type SchemaInfo } from "@pulsekit/contracts";
import { andThen, DAY_MS, warnOfUnknownOptions } from "@pulsekit/support";
import { timeType } from "./avro/logical-times.ts";
import { sideInfo } from "./key-value-info.ts";
import { type AutoSchemaOptions, autoSchema, describeSchema } from "./registered.ts";
import { isObject, mapValues } from "./shape.ts";
import type { ValueType } from "./value-type.ts";
import { WriterSchemas } from "./writer-schemas.ts";

const AS_IT_IS: ValueType = { kind: "any" };

/**
 * Like `autoSchema`, but for showing values to people. Decimals, dates and times are exact text, such as "1234.50",
 * "2024-03-01" and "2024-03-01T09:30:00.000Z". A local time has no Z. `rowEncoder` accepts the same text.
 */
export function readableSchema(options: Pick<AutoSchemaOptions, "fallback"> = {}): Schema<unknown> {
  warnOfUnknownOptions("readableSchema", options, { fallback: true });
  const schema = autoSchema({ fallback: options.fallback, logicalTypes: true });
  const types = new WriterSchemas(typeOf, AS_IT_IS);
  return {
    ...schema,
    variant: `readable ${schema.variant}`,
    decode: (message, registry) =>
      andThen(schema.decode(message, registry), (value) =>
        andThen(types.for(message, registry), (type) => readable(type, value)),
      ),
  };
}

/**
 * JSON is left unchanged. It is already readable, and does not follow its definition closely enough to be converted.
 */
function typeOf(info: SchemaInfo): ValueType {
  if (info.type !== "KeyValue") return info.type === "Json" ? AS_IT_IS : describeSchema(info);
  const fields = (["key", "value"] as const).map((name) => ({ name, type: typeOf(sideInfo(info, name)) }));
  return { kind: "record", fields };
}

/** Converts dates and times to text. Avro has already made Dates of them, but most primitive schemas give numbers. */
function readable(type: ValueType, value: unknown): unknown {
  if (value === null || value === undefined) return value;
  switch (type.kind) {
    case "date":
      return (isDate(value) ? value : new Date(Number(value) * DAY_MS)).toISOString().replace(/T.*/, "");
    case "timestamp":
      return (isDate(value) ? value : new PreciseDate(value as bigint))
        .toISOString()
        .slice(0, type.local ? -1 : undefined);
    case "time":
      return typeof value === "string" ? value : timeType(type.unit).read(value);
    case "list":
      return Array.isArray(value) ? value.map((item) => readable(type.items, item)) : value;
    case "map":
      return isObject(value) ? mapValues(value, (item) => readable(type.values, item)) : value;
    case "record":
      if (!isObject(value)) return value;
      return mapValues(value, (item, name) =>
        readable(type.fields.find((field) => field.name === name)?.type ?? AS_IT_IS, item),
      );
    default:
      return isDate(value) ? value.toISOString() : value;
  }
}
