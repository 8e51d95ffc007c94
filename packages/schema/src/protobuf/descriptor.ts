import protobuf from "protobufjs";
import descriptor from "protobufjs/ext/descriptor.js";
import { asBuffer } from "../codec.ts";
import { isObject } from "../shape.ts";
import { correctDefaults, defaultText } from "./defaults.ts";
import { fullName, mapEntryName, protoName, syntaxOf, topLevel } from "./shape.ts";

type Declared = protobuf.Type | protobuf.Enum;

/**
 * The definition of a ProtobufNative schema. It is not made by protobufjs's `toDescriptor`, whose files list no
 * imports and misname map entries, so that the broker refuses them.
 */
export function nativeDefinition(type: protobuf.Type): Buffer {
  const files = groupIntoFiles(topLevel(type));
  const fileOf = (declared: Declared): string => fileName(files.find((file) => file.includes(declared)) ?? []);
  const file = files.map((members) => {
    const [first = type] = members;
    const name = fileName(members);
    return {
      name,
      package: fullName(first).split(".").slice(0, -1).join(".") || undefined,
      dependency: [...new Set(members.flatMap(usedBy).map(fileOf))].filter((other) => other !== name),
      messageType: members.filter((member) => member instanceof protobuf.Type).map(describeMessage),
      enumType: members.filter((member) => member instanceof protobuf.Enum).map(describeEnum),
      syntax: syntaxOf(first) === "proto3" ? "proto3" : "proto2",
    };
  });
  const set = descriptor.FileDescriptorSet.encode(descriptor.FileDescriptorSet.fromObject({ file })).finish();
  return Buffer.from(
    JSON.stringify({
      fileDescriptorSet: asBuffer(set).toString("base64"),
      rootMessageTypeName: fullName(type),
      rootFileDescriptorName: fileOf(topLevel(type)),
    }),
  );
}

export function typeFromNativeDefinition(definition: Uint8Array): protobuf.Type {
  const parsed: unknown = JSON.parse(asBuffer(definition).toString());
  const { fileDescriptorSet, rootMessageTypeName } = isObject(parsed) ? parsed : {};
  if (typeof fileDescriptorSet !== "string" || typeof rootMessageTypeName !== "string") {
    throw new Error("it needs a fileDescriptorSet and a rootMessageTypeName");
  }
  const root = protobuf.Root.fromDescriptor(Buffer.from(fileDescriptorSet, "base64"), { keepCase: true });
  return correctDefaults(root.lookupType(rootMessageTypeName.replace(/^\.?/, ".")), "descriptor");
}

/**
 * protobufjs forgets which file declared each type, so the files are made up here. Imports cannot be circular, so types
 * that refer to each other share a file.
 */
function groupIntoFiles(root: Declared): Declared[][] {
  const reach = new Map([...reachableFrom(root)].map((declared) => [declared, reachableFrom(declared)]));
  const files: Declared[][] = [];
  for (const [declared, reachable] of reach) {
    if (files.some((file) => file.includes(declared))) continue;
    files.push([...reachable].filter((other) => reach.get(other)?.has(declared)));
  }
  return files;
}

function reachableFrom(start: Declared): Set<Declared> {
  const found = new Set([start]);
  for (const declared of found) for (const used of usedBy(declared)) found.add(used);
  return found;
}

/** The top-level types that a type and those nested in it refer to. */
function usedBy(declared: Declared): Declared[] {
  if (declared instanceof protobuf.Enum) return [];
  return [
    ...ownFields(declared).flatMap(({ resolvedType }) => (resolvedType ? [topLevel(resolvedType)] : [])),
    ...declared.nestedArray.filter((nested) => nested instanceof protobuf.Type).flatMap(usedBy),
  ];
}

export function ownFields(type: protobuf.Type): protobuf.Field[] {
  return type.fieldsArray.filter((field) => !field.declaringField);
}

function fileName([first]: readonly Declared[]): string {
  return `${first ? fullName(first).replaceAll(".", "/") : "root"}.proto`;
}

function describeMessage(type: protobuf.Type): object {
  const proto3 = syntaxOf(type) === "proto3";
  const isSynthetic = (oneof: protobuf.OneOf): boolean => isProto3Optional(oneof.fieldsArray[0]);
  // The oneofs that stand for `optional` have to come after the real ones.
  const oneofs = type.oneofsArray.toSorted((a, b) => Number(isSynthetic(a)) - Number(isSynthetic(b)));
  const fields = ownFields(type);
  return {
    name: type.name,
    field: fields.map((field) => ({
      name: protoName(field),
      number: field.id,
      label: labelOf(field),
      ...(field.map ? { type: "TYPE_MESSAGE", typeName: `${type.fullName}.${mapEntryName(field)}` } : typeOf(field)),
      oneofIndex: field.partOf ? oneofs.indexOf(field.partOf) : undefined,
      proto3Optional: isProto3Optional(field) || undefined,
      defaultValue: defaultText(field),
      options: isPackable(field) && field.packed !== proto3 ? { packed: field.packed } : undefined,
    })),
    oneofDecl: oneofs.map(({ name }) => ({ name })),
    nestedType: [
      ...type.nestedArray.filter((nested) => nested instanceof protobuf.Type).map(describeMessage),
      ...fields.flatMap((field) => (field instanceof protobuf.MapField ? [describeMapEntry(field)] : [])),
    ],
    enumType: type.nestedArray.filter((nested) => nested instanceof protobuf.Enum).map(describeEnum),
  };
}

function describeMapEntry(field: protobuf.MapField): object {
  return {
    name: mapEntryName(field),
    field: [
      { name: "key", number: 1, label: "LABEL_OPTIONAL", type: `TYPE_${field.keyType.toUpperCase()}` },
      { name: "value", number: 2, label: "LABEL_OPTIONAL", ...typeOf(field) },
    ],
    options: { mapEntry: true },
  };
}

function describeEnum({ name, values }: protobuf.Enum): object {
  const numbers = Object.values(values);
  return {
    name,
    value: Object.entries(values).map(([symbol, number]) => ({ name: symbol, number })),
    options: new Set(numbers).size < numbers.length ? { allowAlias: true } : undefined,
  };
}

export function labelOf(field: protobuf.Field): string {
  return field.repeated || field.map ? "LABEL_REPEATED" : field.required ? "LABEL_REQUIRED" : "LABEL_OPTIONAL";
}

export function typeOf(field: protobuf.FieldBase): { type: string; typeName?: string } {
  const { resolvedType } = field;
  if (!resolvedType) return { type: `TYPE_${field.type.toUpperCase()}` };
  const group = field instanceof protobuf.Field && field.delimited;
  const type = resolvedType instanceof protobuf.Enum ? "TYPE_ENUM" : group ? "TYPE_GROUP" : "TYPE_MESSAGE";
  return { type, typeName: resolvedType.fullName };
}

function isProto3Optional(field: protobuf.Field | undefined): boolean {
  return field?.getOption("proto3_optional") === true;
}

function isPackable({ repeated, resolvedType, type }: protobuf.Field): boolean {
  return repeated && !(resolvedType instanceof protobuf.Type) && type !== "string" && type !== "bytes";
}
