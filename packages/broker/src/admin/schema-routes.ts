import { describeError, type TopicName } from "@pulsekit/contracts";
import { InvalidSchema, type SchemaVersion } from "../schemas/registry.ts";
import { joinKeyValue, kindNamed, nameOfKind, type Schema, splitKeyValue } from "../schemas/schema.ts";
import { type AdminRequest, fieldsOf, HttpError, Reply, type Routes, topicOf } from "./route.ts";
import { decodeSegment } from "./router.ts";

const SCHEMAS = "/admin/v2/schemas/:tenant/:namespace/:topic";

function subjectOf(request: AdminRequest): TopicName {
  // Pulsar decodes the topic's name twice on these routes.
  const param = (part: string): string => (part === "topic" ? decodeSegment(request.param(part)) : request.param(part));
  const name = topicOf({ ...request, param }, "persistent");
  request.state.catalog.namespace(name.namespace);
  return name;
}

/** Over REST, the definition of a key/value schema is JSON with a `key` and a `value`. An empty half is "". */
function textOf(schema: Schema): string {
  if (schema.type !== "KeyValue") return schema.definition.toString();
  const { key, value } = splitKeyValue(schema);
  const half = ({ type, definition }: Schema): unknown =>
    definition.length === 0 || type === "None" || type === "External" ? "" : JSON.parse(definition.toString());
  return JSON.stringify({ key: half(key), value: half(value) });
}

function keyValueFrom(text: string): Buffer {
  const half = (part: unknown = ""): Buffer => Buffer.from(typeof part === "string" ? part : JSON.stringify(part));
  try {
    const { key, value } = fieldsOf(JSON.parse(text), "The schema");
    return joinKeyValue(half(key), half(value));
  } catch {
    throw new HttpError(422, "A KEY_VALUE schema is a JSON object with a key and a value");
  }
}

function schemaIn({ body }: AdminRequest): Schema {
  const fields = fieldsOf(body, "The body");
  const type = kindNamed(fields.type);
  const text = fields.schema ?? "";
  const properties = fieldsOf(fields.properties ?? {}, "properties");
  if (!type) throw new HttpError(400, "type must be one of Pulsar's schema types, such as AVRO, JSON or STRING");
  if (typeof text !== "string" || Object.values(properties).some((value) => typeof value !== "string"))
    throw new HttpError(400, "schema and each property must be a string");
  const definition = type === "KeyValue" ? keyValueFrom(text) : Buffer.from(text);
  return { type, definition, properties: properties as Record<string, string> };
}

function describe(schema: SchemaVersion): object {
  const { version, timestamp, properties } = schema;
  return { version, type: nameOfKind(schema.type), timestamp, data: textOf(schema), properties };
}

function read(request: AdminRequest, version?: number): object {
  const schema = request.state.catalog.schemas.find(subjectOf(request), version);
  if (!schema) throw new HttpError(404, "Schema not found");
  return describe(schema);
}

function readAll(request: AdminRequest): object {
  return { getSchemaResponses: request.state.catalog.schemas.versions(subjectOf(request)).map(describe) };
}

function upload(request: AdminRequest): object {
  const { catalog } = request.state;
  const name = subjectOf(request);
  try {
    const version = catalog.schemas.register(name, schemaIn(request), catalog.policy(name, "schemaStrategy"));
    return { version: { version } };
  } catch (error) {
    throw error instanceof InvalidSchema ? new HttpError(422, error.message) : error;
  }
}

/** Pulsar never answers that a schema is incompatible. It fails with 500, and tools look for its exception's name. */
function checkCompatibility(request: AdminRequest): Reply {
  const { catalog } = request.state;
  const [name, schema] = [subjectOf(request), schemaIn(request)];
  const strategy = catalog.policy(name, "schemaStrategy");
  try {
    catalog.schemas.checkWriter(name, schema, strategy);
  } catch (error) {
    const exception = error instanceof InvalidSchema ? "InvalidSchemaDataException" : "IncompatibleSchemaException";
    throw new HttpError(500, `${exception}: ${describeError(error)}`);
  }
  return new Reply(202, { schemaCompatibilityStrategy: strategy, compatibility: true });
}

/** Unlike an upload, this compares the definitions byte for byte. */
function findVersion(request: AdminRequest): object {
  const versions = request.state.catalog.schemas.versions(subjectOf(request));
  const { type, definition } = schemaIn(request);
  return { version: versions.find((each) => each.type === type && each.definition.equals(definition))?.version ?? -1 };
}

/** Pulsar reports where BookKeeper stores each version. This broker stores no schema in a ledger, so the ids are -1. */
function readMetadata(request: AdminRequest): object | "" {
  const versions = request.state.catalog.schemas.versions(subjectOf(request));
  const index = versions.map(({ version }) => ({ ledgerId: -1, entryId: -1, version }));
  return index.length > 0 ? { info: index.at(-1), index } : "";
}

export const schemaRoutes: Routes = {
  [`${SCHEMAS}/schema`]: {
    GET: (request) => read(request),
    POST: upload,
    DELETE: (request) => ({ version: request.state.catalog.schemas.delete(subjectOf(request)) }),
  },
  [`${SCHEMAS}/schema/:version`]: { GET: (request) => read(request, Number(request.param("version"))) },
  [`${SCHEMAS}/schemas`]: { GET: readAll },
  [`${SCHEMAS}/compatibility`]: { POST: checkCompatibility },
  [`${SCHEMAS}/version`]: { POST: findVersion },
  [`${SCHEMAS}/metadata`]: { GET: readMetadata },
};
