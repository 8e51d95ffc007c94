import { isDeepStrictEqual } from "node:util";
import { canRead, parseAvro } from "./avro.ts";
import { nameOfKind, type Schema, splitKeyValue } from "./schema.ts";

function isAvroLike({ type }: Schema): boolean {
  return type === "Avro" || type === "Json" || type === "Protobuf";
}

function jsonOf({ definition }: Schema): unknown {
  return JSON.parse(definition.toString());
}

function rootMessageOf(schema: Schema): string {
  const name = (jsonOf(schema) as { rootMessageTypeName?: unknown } | null)?.rootMessageTypeName;
  if (typeof name === "string") return name;
  throw new Error("it names no rootMessageTypeName");
}

/** Throws if the definition does not suit the type. The other functions here take only schemas that passed. */
export function validate(schema: Schema): void {
  if (isAvroLike(schema)) parseAvro(schema.definition.toString());
  else if (schema.type === "ProtobufNative") rootMessageOf(schema);
  else if (schema.type === "KeyValue") for (const half of Object.values(splitKeyValue(schema))) validate(half);
  else if (schema.definition.length > 0 && schema.type !== "None" && schema.type !== "External")
    throw new Error(`a ${nameOfKind(schema.type)} schema takes no definition`);
}

/** Properties and the layout of the JSON make no new version. */
export function isSame(a: Schema, b: Schema): boolean {
  if (a.type !== b.type) return false;
  if (a.type === "KeyValue" && readingProblem(a, b) !== undefined) return false;
  return isAvroLike(a) ? isDeepStrictEqual(jsonOf(a), jsonOf(b)) : a.definition.equals(b.definition);
}

/** Why a program with the `reader` schema cannot read what is written with `writer`, if it cannot. */
export function readingProblem(reader: Schema, writer: Schema): string | undefined {
  if (reader.type !== writer.type) return `${nameOfKind(reader.type)} cannot read ${nameOfKind(writer.type)}`;
  if (reader.type === "KeyValue") {
    const [reading, writing] = [splitKeyValue(reader), splitKeyValue(writer)];
    return readingProblem(reading.key, writing.key) ?? readingProblem(reading.value, writing.value);
  }
  if (reader.type === "ProtobufNative" && rootMessageOf(reader) !== rootMessageOf(writer))
    return `the root message ${rootMessageOf(reader)} is not ${rootMessageOf(writer)}`;
  if (isAvroLike(reader) && !canRead(parseAvro(reader.definition.toString()), parseAvro(writer.definition.toString())))
    return "its fields differ from the latest schema's. Keep types, and add or remove only fields that have a default";
  return undefined;
}
