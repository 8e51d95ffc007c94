import { isPulsekitError, type WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { signalOf } from "./options.ts";
import { schemaPath } from "./paths.ts";
import type { Rest } from "./rest.ts";

/** A schema as the admin API spells it. */
export interface SchemaDocument {
  /** Such as "AVRO", "JSON", "STRING" or "PROTOBUF_NATIVE". */
  readonly type: string;
  /** An Avro schema, as text, for "AVRO" and "JSON". Empty for primitives. */
  readonly definition: string;
  /** Default: none. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
}

/** The schema registry. */
export interface SchemasAdmin {
  /** The latest version, or `undefined` if the topic has no schema. */
  get(topic: string, options?: WaitOptions): Promise<(SchemaDocument & { readonly version: number }) | undefined>;
  /** Adds a version. One that does not fit the earlier ones gives `CONFLICT`. */
  upload(topic: string, schema: SchemaDocument, options?: WaitOptions): Promise<void>;
  /** Deletes every version. */
  delete(topic: string, options?: WaitOptions): Promise<void>;
}

interface SchemaBody {
  readonly version: number;
  readonly type: string;
  readonly data: string;
  readonly properties: Record<string, string>;
}

/** `version` is there so that what `get` gives can be uploaded. */
const DOCUMENT_FIELDS = { type: true, definition: true, properties: true, version: true } as const;
const DEFINITION_HINT = "The schema's text goes in definition";

export function schemasAdmin(rest: Rest): SchemasAdmin {
  return {
    async get(topic, options) {
      const signal = signalOf("schemas.get", options);
      try {
        const call = { action: `read the schema of ${topic}`, signal };
        const { version, type, data, properties } = await rest.get<SchemaBody>(schemaPath(topic), call);
        return { version, type, definition: data, properties };
      } catch (error) {
        if (isPulsekitError(error, "NOT_FOUND")) return undefined;
        throw error;
      }
    },
    async upload(topic, schema, options) {
      const signal = signalOf("schemas.upload", options);
      warnOfUnknownOptions<SchemaDocument & { version?: number }>(
        "The schema of schemas.upload",
        schema,
        DOCUMENT_FIELDS,
        {
          hints: { schema: DEFINITION_HINT, data: DEFINITION_HINT },
        },
      );
      const { type, definition, properties = {} } = schema;
      const body = { type, schema: definition, properties };
      await rest.send("POST", schemaPath(topic), { action: `upload a schema for ${topic}`, body, signal });
    },
    async delete(topic, options) {
      const signal = signalOf("schemas.delete", options);
      await rest.send("DELETE", schemaPath(topic), { action: `delete the schema of ${topic}`, signal });
    },
  };
}
