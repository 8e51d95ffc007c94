// Writes any message by its layout. Property tests check that the results match those of protobufjs.
import { PulsekitError } from "@pulsekit/contracts";
import { FieldWriter } from "./field-writer.ts";
import type { Int64 } from "./int64.ts";
import { enumValue, type Field, type Fields, isMessage, layoutOf } from "./layout.ts";

export function encodeMessage(message: string, value: object): Buffer {
  const writer = new FieldWriter(128);
  writeFields(writer, message, value as Fields);
  return writer.finish();
}

export function writeField(writer: FieldWriter, { number, type }: Field, value: unknown): void {
  if (isMessage(type)) {
    const start = writer.begin(number);
    writeFields(writer, type, value as Fields);
    return writer.end(start);
  }
  // biome-ignore format: one line per type reads as the table that it is
  switch (type) {
    case "int64": return writer.int(number, value as Int64);
    case "int32": return writer.int(number, (value as number) | 0);
    case "uint32": return writer.int(number, (value as number) >>> 0);
    case "bool": return writer.bool(number, value as boolean);
    case "double": return writer.double(number, value as number);
    case "string": return writer.string(number, value as string);
    case "bytes": return writer.bytes(number, value as Uint8Array);
    default: return writer.int(number, enumValue(type, value as string));
  }
}

function writeFields(writer: FieldWriter, message: string, values: Fields): void {
  for (const field of layoutOf(message).fields) {
    const value = values[field.name];
    if (value == null && field.label === "required")
      throw new PulsekitError("VALUE_OUT_OF_RANGE", `The field ${field.name} of ${message} is required`);
    if (value == null) continue;
    if (field.type === "Property") writeProperties(writer, field, value as Fields);
    else if (field.label === "repeated") for (const element of value as unknown[]) writeField(writer, field, element);
    else writeField(writer, field, value);
  }
}

/**
 * Checks each value, because the properties of a schema or an encryption key come straight from the application. A
 * property that was written without a value could not be read back.
 */
function writeProperties(writer: FieldWriter, field: Field, properties: Fields): void {
  for (const [key, value] of Object.entries(properties)) {
    if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean")
      throw new PulsekitError("VALUE_OUT_OF_RANGE", `The value of ${JSON.stringify(key)} in ${field.name} is not text`);
    writeField(writer, field, { key, value: String(value) });
  }
}
