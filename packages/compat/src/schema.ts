import type { Schema } from "@pulsekit/client";
import type { ConfigReader } from "./config-reader.ts";
import { typeError } from "./errors.ts";
import type { SchemaInfo } from "./types/api.ts";

const DECLARED = ["String", "Json", "Avro", "Protobuf", "ProtobufNative", "KeyValue"] as const;
/** pulsar-client connects as if these were plain bytes. Declaring them would change what a topic accepts. */
const UNDECLARED = /^(None|Bytes|Boolean|Int(8|16|32|64)|Float(32|64)|Auto(Consume|Publish))$/;

/** A schema that declares `info` and leaves payloads as they are. */
export function readSchema(info: ConfigReader<SchemaInfo>): Schema<Buffer> | undefined {
  const given = info.typed("schemaType", "string") ?? "Bytes";
  const [name, definition] = [info.typed("name", "string"), Buffer.from(info.text("schema") ?? "")];
  const properties = info.properties("properties") ?? {};
  if (UNDECLARED.test(given)) return undefined;
  const type = DECLARED.find((each) => each === given);
  if (!type) throw typeError(`Unknown schemaType: ${given}`);
  return {
    info: { type, name: name ?? type, definition, properties },
    encode: (value) => value,
    decode: (message) => message.data,
  };
}
