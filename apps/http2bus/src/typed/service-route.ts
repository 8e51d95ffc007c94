import { STATUS_CODES } from "node:http";
import type { RequestPayload, ResponsePayload, ServiceContract } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { HostContext } from "@pulsekit/microservlet";
import { logWarning } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { HttpError } from "../http-error.ts";
import { METHODS_WITH_BODY } from "../read-request.ts";
import { Route } from "../route.ts";
import type { TypedRoute } from "../settings.ts";
import { JSON_TYPE } from "../write-response.ts";
import { findService } from "./find-service.ts";
import { fromText } from "./from-text.ts";
import { branchesOf, fieldsOf, isVoid, type JsonSchema, jsonSchemaOf, typesOf } from "./json-schema.ts";

/** Describes a body in the form in which it is sent. */
export interface BodyShape {
  readonly schema: JsonSchema;
  readonly mayBeAbsent: boolean;
}

interface Shapes {
  readonly request: BodyShape;
  readonly response: BodyShape;
  readonly errors: ReadonlyMap<string, BodyShape>;
}

/**
 * A route to a typed service. It builds the request's body from the path parameters and the query or JSON body, and
 * answers in JSON.
 */
export class ServiceRoute extends Route {
  readonly service: ServiceContract;
  readonly shapes: Shapes;
  /** The names of the path's parameters. */
  readonly parameters: readonly string[];
  /** Whether the service's request is known to be an object. If so, an HTTP request without a body is sent as `{}`. */
  readonly takesObject: boolean;

  constructor({ http, bus }: TypedRoute, service: ServiceContract, shapes: Shapes) {
    super({
      http: { ...http, timeoutStatus: 504 },
      bus: { ...bus, namespace: service.namespace, waitForResponses: 1 },
    });
    this.service = service;
    this.shapes = shapes;
    this.parameters = Array.from((http.path ?? "").matchAll(/:(\w+)/g), ([, name = ""]) => name);
    this.takesObject = typesOf(shapes.request.schema, shapes.request.schema).has("object");
    const problem = this.#findProblem();
    if (problem !== undefined)
      throw new PulsekitError("INVALID_CONFIG", `The route ${http.path ?? "/"} to ${service.namespace} ${problem}`);
  }

  override toService(request: RequestPayload): RequestPayload {
    const { method = "GET", params = {}, query = {}, headers, body, bodyBuffer } = request;
    const { schema } = this.shapes.request;
    if (isVoid(schema)) return { ...request, body: undefined, bodyBuffer: undefined };
    if (!METHODS_WITH_BODY.includes(method)) {
      const { "_x-msb-tags": _, ...fields } = query;
      return { ...request, body: fromText({ ...fields, ...params }, schema, schema) };
    }
    const isJson = /^[^;]*json\s*(;|$)/i.test(String(headers?.["content-type"])) && bodyBuffer === undefined;
    if (!isJson && (body ?? bodyBuffer) !== undefined)
      throw new HttpError(415, "This route takes only JSON, with the content type application/json");
    const fields = body === undefined && (this.takesObject || this.parameters.length > 0) ? {} : body;
    if (typeof fields !== "object" || fields === null || Array.isArray(fields)) return request;
    // Path parameters override the body's fields, so that a body cannot name a different resource from the URL.
    return { ...request, body: { ...fields, ...(fromText(params, schema, schema) as object) } };
  }

  override toClient({ statusCode = 200, body }: ResponsePayload): ResponsePayload {
    const failed = typeof statusCode !== "number" || statusCode >= 400;
    if (!failed && (body === undefined || isVoid(this.shapes.response.schema))) return { statusCode: 204 };
    const json = failed ? (body ?? { error: STATUS_CODES[statusCode] ?? "Error" }) : body;
    return {
      statusCode: failed ? statusCode : 200,
      headers: { "content-type": JSON_TYPE },
      body: JSON.stringify(json),
    };
  }

  #findProblem(): string | undefined {
    const { schema } = this.shapes.request;
    const fields = fieldsOf(schema, schema);
    const isUnknown = !isVoid(schema) && typesOf(schema, schema).size === 0;
    const isOpen = isUnknown || branchesOf(schema, schema).some(({ additionalProperties }) => additionalProperties);
    const stray = isOpen ? undefined : this.parameters.find((name) => !fields.has(name));
    if (stray !== undefined) return `has the parameter :${stray}, which is no field of the service's request`;
    const bodiless = this.methods?.find((method) => !METHODS_WITH_BODY.includes(method));
    if (bodiless === undefined || this.takesObject || isUnknown || isVoid(schema)) return undefined;
    return `takes ${bodiless}, but the service's request is no object, so a URL cannot hold it. Set methods to ["post"]`;
  }
}

/** Loads a route's service, and works out the JSON Schemas of its bodies. */
export async function openServiceRoute(
  route: TypedRoute,
  { importModule, logger }: Pick<HostContext, "importModule" | "logger">,
): Promise<ServiceRoute> {
  const service = typeof route.service === "string" ? await findService(route.service, importModule) : route.service;
  const shapeOf = async (validator: StandardSchemaV1, part: string): Promise<BodyShape> => {
    const schema = await jsonSchemaOf(validator).catch((error: unknown): JsonSchema => {
      const effect = "OpenAPI shows it as any value, and a URL's parameters stay text";
      logWarning(
        "NO_JSON_SCHEMA",
        `The ${part} of ${service.namespace} has no JSON Schema, so ${effect}: ${describeError(error)}`,
        logger,
      );
      return {};
    });
    const accepts = async (): Promise<boolean> => !(await validator["~standard"].validate(undefined)).issues;
    return { schema, mayBeAbsent: await accepts().catch(() => false) };
  };
  const errors = new Map<string, BodyShape>();
  for (const [name, { data }] of Object.entries(service.errors ?? {}))
    if (data !== undefined) errors.set(name, await shapeOf(data, `error ${name}`));
  const [request, response] = [await shapeOf(service.request, "request"), await shapeOf(service.response, "response")];
  return new ServiceRoute(route, service, { request, response, errors });
}
