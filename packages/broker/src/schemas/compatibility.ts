import { isDeepStrictEqual } from "node:util";
import { canRead, parseAvro } from "./avro.ts";
import { nameOfKind, type Schema, splitKeyValue } from "./schema.ts";

/** Pulsar's schema compatibility strategies. */
export const STRATEGIES = [
  "ALWAYS_INCOMPATIBLE",
  "ALWAYS_COMPATIBLE",
  "BACKWARD",
  "FORWARD",
  "FULL",
  "BACKWARD_TRANSITIVE",
  "FORWARD_TRANSITIVE",
  "FULL_TRANSITIVE",
] as const;

/** Which schemas may follow those that a topic has. */
export type Strategy = (typeof STRATEGIES)[number];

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
  else if (schema.definition.length > 0 && !mayHaveDefinition(schema))
    throw new Error(`a ${nameOfKind(schema.type)} schema takes no definition`);
}

/** The official Python client gives its string schema the definition `null`. */
function mayHaveDefinition({ type, definition }: Schema): boolean {
  return type === "None" || type === "External" || (type === "String" && definition.toString() === "null");
}

/** Why the strategy does not let `schema` follow these versions, if it does not. */
export function evolutionProblem(schema: Schema, versions: readonly Schema[], strategy: Strategy): string | undefined {
  if (strategy === "ALWAYS_COMPATIBLE" || versions.length === 0) return undefined;
  if (strategy === "ALWAYS_INCOMPATIBLE") return "the topic's schema may not change";
  for (const earlier of strategy.endsWith("_TRANSITIVE") ? versions : versions.slice(-1)) {
    const backward = strategy.startsWith("FORWARD") ? undefined : readingProblem(schema, earlier);
    const problem = backward ?? (strategy.startsWith("BACKWARD") ? undefined : readingProblem(earlier, schema));
    if (problem) return problem;
  }
  return undefined;
}

/** Whether two schemas are the same version. Differences in properties or in JSON formatting do not count. */
export function isSame(a: Schema, b: Schema): boolean {
  if (a.type !== b.type) return false;
  if (a.type === "KeyValue" && readingProblem(a, b) !== undefined) return false;
  return isAvroLike(a) ? isDeepStrictEqual(jsonOf(a), jsonOf(b)) : a.definition.equals(b.definition);
}

/** Why a program with the `reader` schema cannot read what is written with `writer`, if it cannot. */
function readingProblem(reader: Schema, writer: Schema): string | undefined {
  if (reader.type !== writer.type) return `${nameOfKind(reader.type)} cannot read ${nameOfKind(writer.type)}`;
  if (reader.type === "KeyValue") {
    const [reading, writing] = [splitKeyValue(reader), splitKeyValue(writer)];
    return readingProblem(reading.key, writing.key) ?? readingProblem(reading.value, writing.value);
  }
  if (reader.type === "ProtobufNative" && rootMessageOf(reader) !== rootMessageOf(writer))
    return `the root message ${rootMessageOf(reader)} is not ${rootMessageOf(writer)}`;
  if (isAvroLike(reader) && !canRead(parseAvro(reader.definition.toString()), parseAvro(writer.definition.toString())))
    return "its fields differ from an earlier schema's. Keep types, and add or remove only fields that have a default";
  return undefined;
}
