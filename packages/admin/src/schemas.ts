import { isPulsekitError, type SchemaInfo, type WaitOptions } from "@pulsekit/contracts";
import type { HttpResponse } from "@pulsekit/support/net";
import { AdminError } from "./error.ts";
import { reasonIn } from "./failures.ts";
import { requireInteger, signalOf } from "./options.ts";
import { schemaPath } from "./paths.ts";
import { type Call, parseAnswer, type Rest } from "./rest.ts";
import { requireOwnSchema } from "./scalable/classic-names.ts";
import { isScalable } from "./scalable/routes.ts";
import { toPayload } from "./schema-document.ts";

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
  /** Adds a version. Fails with `CONFLICT` if the schema is incompatible with the earlier versions. */
  upload(topic: string, schema: SchemaDocument, options?: WaitOptions): Promise<void>;
  /** Deletes every version. */
  delete(topic: string, options?: WaitOptions): Promise<void>;
}

/** One version of a topic's schema. */
export interface SchemaVersion extends SchemaDocument {
  readonly version: number;
  readonly properties: Readonly<Record<string, string>>;
}

/** Whether the broker would take a schema as a topic's next version, and if not, why. */
export type CompatibilityVerdict =
  { readonly compatible: true } | { readonly compatible: false; readonly reason: string };

/**
 * The schema registry, with access to every version. Pass a schema as a `SchemaDocument`, or as the `info` of a schema
 * from `@pulsekit/schema`.
 */
export interface SchemaRegistryAdmin extends SchemasAdmin {
  /**
   * Adds a version, unless the topic already has this schema. Fails with `CONFLICT` if the schema is incompatible with
   * the earlier versions.
   */
  upload(topic: string, schema: SchemaDocument | SchemaInfo | undefined, options?: WaitOptions): Promise<void>;
  /** Every version, oldest first. */
  versions(topic: string, options?: WaitOptions): Promise<SchemaVersion[]>;
  /** `undefined` if the topic has no such version. */
  getVersion(topic: string, version: number, options?: WaitOptions): Promise<SchemaVersion | undefined>;
  /** Asks whether `upload` would succeed, and changes nothing. A malformed schema gives `REQUEST_REFUSED`. */
  checkCompatibility(
    topic: string,
    schema: SchemaDocument | SchemaInfo | undefined,
    options?: WaitOptions,
  ): Promise<CompatibilityVerdict>;
}

interface SchemaBody {
  readonly version: number;
  readonly type: string;
  readonly data: string;
  readonly properties: Record<string, string>;
}

function toVersion({ version, type, data, properties }: SchemaBody): SchemaVersion {
  return { version, type, definition: data, properties };
}

export function schemasAdmin(rest: Rest): SchemaRegistryAdmin {
  async function pathOf(topic: string, call: Call, route?: string): Promise<string> {
    if (isScalable(topic)) await requireOwnSchema(rest, topic, call);
    return schemaPath(topic, route);
  }
  async function read(topic: string, suffix: string, signal?: AbortSignal): Promise<SchemaVersion | undefined> {
    try {
      const call = { action: `read the schema of ${topic}`, signal };
      return toVersion(await rest.get<SchemaBody>((await pathOf(topic, call)) + suffix, call));
    } catch (error) {
      if (isPulsekitError(error, "NOT_FOUND")) return undefined;
      throw error;
    }
  }
  return {
    get: async (topic, options) => read(topic, "", signalOf("schemas.get", options)),
    async getVersion(topic, version, options) {
      const signal = signalOf("schemas.getVersion", options);
      return read(topic, `/${requireInteger("version", version, 0)}`, signal);
    },
    async versions(topic, options) {
      const call = { action: `read the schemas of ${topic}`, signal: signalOf("schemas.versions", options) };
      const answer = await rest.get<{ getSchemaResponses: SchemaBody[] }>(await pathOf(topic, call, "schemas"), call);
      return answer.getSchemaResponses.map(toVersion).sort((a, b) => a.version - b.version);
    },
    async upload(topic, schema, options) {
      const signal = signalOf("schemas.upload", options);
      const body = toPayload("schemas.upload", schema);
      const call = { action: `upload a schema for ${topic}`, body, signal };
      await rest.send("POST", await pathOf(topic, call), call);
    },
    async checkCompatibility(topic, schema, options) {
      const signal = signalOf("schemas.checkCompatibility", options);
      const body = toPayload("schemas.checkCompatibility", schema);
      const call = { action: `check a schema for ${topic}`, body, signal, accepts: isVerdict };
      const { status, text } = await rest.exchange("POST", await pathOf(topic, call, "compatibility"), call);
      if (status !== 500) {
        const answer = parseAnswer<{ compatibility?: boolean; schemaCompatibilityStrategy?: string }>(text, call);
        if (answer.compatibility) return { compatible: true };
        return {
          compatible: false,
          reason: `It does not fit under the strategy ${answer.schemaCompatibilityStrategy}`,
        };
      }
      const reason = reasonIn(text) ?? "It does not fit the earlier versions";
      if (text.includes("IncompatibleSchemaException")) return { compatible: false, reason };
      throw new AdminError("REQUEST_REFUSED", `Could not ${call.action}: ${reason}`, { status });
    },
    async delete(topic, options) {
      const signal = signalOf("schemas.delete", options);
      const call = { action: `delete the schema of ${topic}`, signal };
      await rest.send("DELETE", await pathOf(topic, call), call);
    },
  };
}

/**
 * Pulsar reports a schema that fails the check as a server error. Only the name of the Java exception distinguishes
 * this from a real server error.
 */
function isVerdict({ status, text }: HttpResponse): boolean {
  return status === 500 && /IncompatibleSchemaException|InvalidSchemaDataException|SchemaType\.valueOf/.test(text);
}
