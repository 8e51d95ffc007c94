import protobuf from "protobufjs";
import descriptor from "protobufjs/ext/descriptor.js";
import { checkConfig } from "./config-check.ts";
import { invalidOption } from "./errors.ts";
import type { SchemaInfo } from "./schema.ts";

/** Names a message type in a protobufjs `Root`. */
export interface CreateSchemaInfoFromRootOptions {
  /** From `createRootFromJson`, or from any version of protobufjs. */
  root: { toJSON(): object };
  /** With its package, as in `shop.Order`. */
  rootMessageTypeName: string;
  /** The name of the `.proto` file that defines it. */
  rootFileDescriptorName: string;
  schemaType?: "ProtobufNative";
  /** Default "proto3". */
  syntax?: string;
  /** Default: `rootMessageTypeName`. */
  name?: string;
  properties?: Record<string, string>;
}

/** A protobufjs `Root` from the JSON that `pbjs -t json` writes. */
export function createRootFromJson(rootJson: Record<string, unknown>): protobuf.Root {
  return protobuf.Root.fromJSON(rootJson);
}

/** The `schema` option for a ProtobufNative topic. */
export function createSchemaInfoFromRoot(options: CreateSchemaInfoFromRootOptions): SchemaInfo {
  for (const required of ["root", "rootMessageTypeName", "rootFileDescriptorName"] as const)
    if (!options[required]) throw invalidOption(`${required} is required`);
  checkConfig("createSchemaInfoFromRoot", options, {
    root: "object",
    rootMessageTypeName: "string",
    rootFileDescriptorName: "string",
    schemaType: ["ProtobufNative"],
    syntax: "string",
    name: "string",
    properties: "object",
  });
  const { rootMessageTypeName, rootFileDescriptorName, syntax = "proto3", properties = {} } = options;
  // A copy, because only our protobufjs is known to write descriptors, and because naming the file changes it.
  const root = protobuf.Root.fromJSON(options.root.toJSON());
  const type = root.lookupType(rootMessageTypeName);
  let file: protobuf.ReflectionObject = type;
  while (file instanceof protobuf.Type && file.parent) file = file.parent;
  file.filename = rootFileDescriptorName;
  root.resolveAll();
  const descriptors = descriptor.FileDescriptorSet.encode(root.toDescriptor(syntax)).finish();
  const schema = JSON.stringify({
    fileDescriptorSet: Buffer.from(descriptors).toString("base64"),
    rootMessageTypeName: type.fullName.slice(1),
    rootFileDescriptorName,
  });
  return {
    schemaType: options.schemaType ?? "ProtobufNative",
    name: options.name ?? rootMessageTypeName,
    schema,
    properties,
  };
}
