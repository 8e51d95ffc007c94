import { isUtf8 } from "node:buffer";
import type { Schema } from "@pulsekit/contracts";
import { autoSchema, jsonSchema, readableSchema } from "@pulsekit/schema";

/** Decodes a message with the schema that wrote it. Without a schema, it tries JSON, then text, then bytes. */
export function valueSchema(logicalTypes: boolean): Schema<unknown> {
  const json = jsonSchema();
  const fallback: Schema<unknown> = {
    ...json,
    decode(message, registry) {
      if (!isUtf8(message.data)) return Buffer.from(message.data);
      try {
        // A table view treats null as a delete, so return JSON's null as text.
        return json.decode(message, registry) ?? "null";
      } catch {
        return message.data.toString();
      }
    },
  };
  return (logicalTypes ? readableSchema : autoSchema)({ fallback });
}
