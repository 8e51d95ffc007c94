import { basename } from "node:path";
import type { SchemaInfo } from "@pulsekit/contracts";
import protobuf from "protobufjs";
import { parseAvro } from "../avro/parse.ts";
import { branchName, type FieldShape, isObject } from "../shape.ts";
import { toLong } from "./defaults.ts";
import { labelOf, ownFields, typeOf } from "./descriptor.ts";
import { fullName, mapEntryName, protoName, scalarKind, topLevel } from "./shape.ts";

type Declared = protobuf.Type | protobuf.Enum;

const ZEROS: Readonly<Record<string, unknown>> = { boolean: false, string: "", bytes: "" };

/**
 * The Avro document by which Pulsar's older Protobuf kind describes a message. It follows Java's, names included,
 * because the broker compares the two when both clients use a topic.
 */
export function avroForm(type: protobuf.Type, file: string | undefined): object {
  const defined = new Set<Declared>();

  function declare(declared: Declared): unknown {
    const namespace = javaNamespace(declared.parent, declared, file);
    if (defined.has(declared)) return namespace === "" ? declared.name : `${namespace}.${declared.name}`;
    defined.add(declared);
    const named = { name: declared.name, namespace };
    if (declared instanceof protobuf.Enum) return { type: "enum", ...named, symbols: Object.keys(declared.values) };
    return { type: "record", ...named, fields: ownFields(declared).map(field) };
  }

  function element({ resolvedType, type: name }: Pick<protobuf.FieldBase, "resolvedType" | "type">): unknown {
    return resolvedType ? declare(resolvedType) : avroScalar(name);
  }

  function single(name: string, source: Pick<protobuf.FieldBase, "resolvedType" | "type">): object {
    const { resolvedType } = source;
    if (resolvedType instanceof protobuf.Type) return { name, type: ["null", element(source)], default: null };
    const zero = resolvedType ? Object.keys(resolvedType.values)[0] : (ZEROS[avroScalar(source.type)] ?? 0);
    return { name, type: element(source), default: zero };
  }

  function field(source: protobuf.Field): object {
    const name = protoName(source);
    if (source instanceof protobuf.MapField) {
      const entry = {
        type: "record",
        name: mapEntryName(source),
        namespace: javaNamespace(source.parent, source.message ?? type, file),
        fields: [single("key", { resolvedType: null, type: source.keyType }), single("value", source)],
      };
      return { name, type: { type: "array", items: entry }, default: [] };
    }
    if (source.repeated) return { name, type: { type: "array", items: element(source) }, default: [] };
    if (source.required) return { name, type: element(source) };
    const declared = source.getOption("default") !== undefined;
    return { ...single(name, source), ...(declared && { default: avroDefault(source) }) };
  }

  return declare(type) as object;
}

/** A declared default as Java registers it. Java writes it as a signed number even if the type is unsigned. */
function avroDefault(field: protobuf.Field): unknown {
  const value: unknown = field.typeDefault;
  if (field.resolvedType) return field.getOption("default");
  if (field.long) return BigInt.asIntN(64, BigInt(String(value)));
  if (value instanceof Uint8Array) return Buffer.from(value).toString("latin1");
  if (typeof value !== "number") return value;
  if (scalarKind(field.type) === "uint32") return value | 0;
  return Number.isFinite(value) ? value : String(value);
}

function avroScalar(type: string): string {
  const kind = scalarKind(type);
  return branchName({ kind: kind === "uint32" ? "int32" : kind === "uint64" ? "int64" : kind });
}

/** The Java package and classes around whatever is declared in `parent`. */
function javaNamespace(parent: protobuf.Namespace | null, member: Declared, file: string | undefined): string {
  const classes: string[] = [];
  for (let outer = parent; outer instanceof protobuf.Type; outer = outer.parent) classes.unshift(outer.name);
  const scope = topLevel(member).parent;
  const option = (name: string): string | undefined => {
    const value: unknown = scope?.getOption(name);
    return typeof value === "string" || typeof value === "boolean" ? String(value) : undefined;
  };
  const fileClass = basename(file ?? "", ".proto").replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
  if (option("java_multiple_files") !== "true") classes.unshift(option("java_outer_classname") ?? fileClass);
  const javaPackage = option("java_package") ?? (scope ? fullName(scope) : "");
  return [javaPackage, classes.filter(Boolean).join("$")].filter(Boolean).join(".");
}

/** The field numbers, which an Avro document has no place for. Java lists only those of the outermost message. */
export function parsingInfo(type: protobuf.Type): string {
  return JSON.stringify(
    ownFields(type).map((field) => ({
      number: field.id,
      name: protoName(field),
      type: field.map ? "MESSAGE" : typeOf(field).type.slice("TYPE_".length),
      label: labelOf(field),
      definition: null,
    })),
  );
}

/**
 * Rebuilds as much of a message type as its parsing info describes. A nested message stays bytes, and an enum stays a
 * number.
 */
export function typeFromParsingInfo(text: string, info: SchemaInfo): protobuf.Type {
  const fields: unknown = JSON.parse(text);
  if (!Array.isArray(fields)) throw new Error("its parsing info is not a list");
  const type = new protobuf.Type("Message");
  for (const field of fields.filter(isObject)) {
    const wire = String(field.type).toLowerCase();
    if (wire === "group") continue;
    const scalar = wire === "message" ? "bytes" : wire === "enum" ? "int32" : wire;
    const rule = field.label === "LABEL_REPEATED" ? "repeated" : undefined;
    type.add(new protobuf.Field(String(field.name), Number(field.number), scalar, rule));
  }
  new protobuf.Root().add(type).resolveAll();
  for (const described of describedFields(info)) {
    const field = type.get(described.name);
    if (field instanceof protobuf.Field && !field.repeated) setDefault(field, described);
  }
  return type;
}

function describedFields(info: SchemaInfo): readonly FieldShape[] {
  try {
    const shape = parseAvro(info);
    return shape.kind === "record" ? shape.fields : [];
  } catch {
    // The field numbers are enough to read every field that is set.
    return [];
  }
}

/** The defaults that proto2 declares are only in the Avro document. */
function setDefault(field: protobuf.Field, { shape, makeDefault }: FieldShape): void {
  const value = makeDefault?.();
  if (value === undefined || value === null) return;
  const kind = scalarKind(field.type);
  // The Avro document has the name of an enum's default, but not its number. The first symbol is taken to be 0, and the
  // number of any other is unknown.
  if (shape.kind === "enum") field.typeDefault = value === shape.symbols[0] ? 0 : null;
  else if (avroScalar(field.type) !== branchName(shape)) return;
  else if (typeof value === "bigint") field.typeDefault = toLong(value, kind === "uint64");
  else field.typeDefault = kind === "uint32" ? Number(value) >>> 0 : value;
}
