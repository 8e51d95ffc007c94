// Compiles proto/*.proto with protobufjs into src/generated: the layouts by which src/wire reads and writes messages, and
// plain types for their values. Loading protobufjs and its types at run time would take longer than all the rest of the client.
import { mkdirSync, writeFileSync } from "node:fs";
import protobuf from "protobufjs";

const SCALARS = {
  bool: "boolean",
  bytes: "Uint8Array",
  int32: "number",
  double: "number",
  int64: "Int64",
  string: "string",
  uint32: "number",
};

const root = new protobuf.Root().loadSync(["proto/envelope.proto", "proto/entry.proto"], {
  alternateCommentMode: true,
});
root.resolveAll();

const docOf = ({ comment }, indent = "") => (comment ? `${indent}/** ${comment.replaceAll("\n", " ")} */\n` : "");

function declareField(field) {
  const element = SCALARS[field.type] ?? field.type;
  const list = element === "Property" ? "Readonly<Record<string, string>>" : `readonly ${element}[]`;
  const type = field.repeated ? list : element;
  return `${docOf(field, "  ")}  ${field.name}${field.required ? `: ${type}` : `?: ${type} | undefined`};\n`;
}

function declare(type) {
  if (type instanceof protobuf.Enum) {
    return `${docOf(type)}export type ${type.name} = ${Object.keys(type.values)
      .map((name) => `"${name}"`)
      .join(" | ")};`;
  }
  if (type.name !== "Envelope")
    return `${docOf(type)}export interface ${type.name} {\n${type.fieldsArray.map(declareField).join("")}}`;
  const commands = type.fieldsArray.filter((field) => field.name !== "type");
  return `export interface CommandFields {\n${commands.map((field) => `  ${field.name}: ${field.type};\n`).join("")}}`;
}

const declarations = root
  .lookup("pulsekit")
  .nestedArray.filter((type) => type.name !== "Property")
  .map(declare);
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/types.ts",
  `import type { Int64 } from "../wire/int64.ts";\n\n${declarations.join("\n\n")}\n`,
);

/** Each layout is JSON text, which costs nothing until its message is first used. */
function layoutOf({ fieldsArray }) {
  const fields = fieldsArray.map(({ id, name, type, resolvedType, required, repeated, packed, map, partOf }) => {
    if (map || partOf || (repeated && packed) || !(resolvedType || type in SCALARS))
      throw new Error(`src/wire cannot write a field such as ${name}`);
    return { number: id, name, type, label: required ? "required" : repeated ? "repeated" : "optional" };
  });
  return JSON.stringify(fields.sort((a, b) => a.number - b.number));
}

function tableOf(kind, describe) {
  const types = root.lookup("pulsekit").nestedArray.filter((type) => type instanceof kind);
  return JSON.stringify(Object.fromEntries(types.map((type) => [type.name, describe(type)])));
}

writeFileSync(
  "src/generated/layouts.ts",
  `export const messages: Record<string, string> = ${tableOf(protobuf.Type, layoutOf)};
export const enums: Record<string, Record<string, number>> = ${tableOf(protobuf.Enum, ({ values }) => values)};
`,
);
