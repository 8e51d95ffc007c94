import type { ReflectionObject, Root } from "protobufjs";
import { ConfigReader } from "./config-reader.ts";
import { invalidOption } from "./errors.ts";
import { loadDescriptor, loadFull } from "./load-protobufjs.cjs";
import type * as Api from "./types/api.ts";

type Options = Api.ProtobufNativeSchema.CreateSchemaInfoFromRootOptions;

export const ProtobufNativeSchema: typeof Api.ProtobufNativeSchema = {
  createRootFromJson: (rootJson) => loadProtobuf().Root.fromJSON(rootJson),
  createSchemaInfoFromRoot: (options) => ConfigReader.read("createSchemaInfoFromRoot", options, readSchemaInfo),
};

/** Programs may call `toDescriptor` on the root that they get. */
function loadProtobuf(): ReturnType<typeof loadFull> {
  loadDescriptor();
  return loadFull();
}

function readSchemaInfo(options: ConfigReader<Options>): Api.SchemaInfo {
  for (const required of ["root", "rootMessageTypeName", "rootFileDescriptorName"] as const)
    if (!options.raw(required)) throw invalidOption(`${required} is required`);
  const [typeName, rootFileDescriptorName] = [
    options.raw("rootMessageTypeName"),
    options.raw("rootFileDescriptorName"),
  ];
  const protobuf = loadProtobuf();
  // A copy, because only our protobufjs is known to write descriptors, and because naming the file changes it.
  const root = protobuf.Root.fromJSON((options.raw("root") as Root).toJSON());
  const type = root.lookupType(typeName.replace(/^\./, ""));
  let file: ReflectionObject = type;
  while (file instanceof protobuf.Type && file.parent) file = file.parent;
  file.filename = rootFileDescriptorName;
  root.resolveAll();
  const descriptors = loadDescriptor()
    .FileDescriptorSet.encode(root.toDescriptor(options.raw("syntax") ?? "proto3"))
    .finish();
  return {
    schemaType: options.raw("schemaType") ?? "ProtobufNative",
    name: options.raw("name") ?? typeName,
    schema: JSON.stringify({
      fileDescriptorSet: Buffer.from(descriptors).toString("base64"),
      rootMessageTypeName: type.fullName.slice(1),
      rootFileDescriptorName,
    }),
    properties: options.raw("properties") ?? {},
  };
}
