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
  if (a.type === "KeyValue" && incompatibility(a, b) !== undefined) return false;
  return isAvroLike(a) ? isDeepStrictEqual(jsonOf(a), jsonOf(b)) : a.definition.equals(b.definition);
}

/** Why `next` may not follow `present` under Pulsar's default strategy, FULL: each must read what the other writes. */
export function incompatibility(present: Schema, next: Schema): string | undefined {
  if (present.type !== next.type)
    return `it is ${nameOfKind(next.type)}, and the topic's is ${nameOfKind(present.type)}`;
  if (next.type === "KeyValue") {
    const [before, after] = [splitKeyValue(present), splitKeyValue(next)];
    return incompatibility(before.key, after.key) ?? incompatibility(before.value, after.value);
  }
  if (next.type === "ProtobufNative" && rootMessageOf(present) !== rootMessageOf(next))
    return `its root message is not ${rootMessageOf(present)}`;
  if (!isAvroLike(next)) return undefined;
  const [before, after] = [parseAvro(present.definition.toString()), parseAvro(next.definition.toString())];
  const advice = "keep names and types, and add or remove only fields that have a default";
  if (!canRead(after, before)) return `it cannot read what the latest schema writes; ${advice}`;
  return canRead(before, after) ? undefined : `the latest schema cannot read what it writes; ${advice}`;
}
