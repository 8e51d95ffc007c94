import type { IncomingMessage, ServerResponse } from "node:http";
import type { Bus } from "@pulsekit/bus";
import { PulsekitError } from "@pulsekit/contracts";
import { METHODS_WITH_BODY } from "../read-request.ts";
import type { OpenApiSettings } from "../settings.ts";
import { JSON_TYPE } from "../write-response.ts";
import { Components } from "./components.ts";
import { fieldsOf, isVoid, type JsonSchema, requires, typesOf, withoutFields } from "./json-schema.ts";
import type { ServiceRoute } from "./service-route.ts";

type Answer = readonly [status: number, description: string, schema?: JsonSchema];

const text = { type: "string" };
const GATEWAY_ERROR = { type: "object", properties: { error: text }, required: ["error"] };
const ISSUE = {
  type: "object",
  properties: { path: { type: "array", items: text }, message: text },
  required: ["path", "message"],
};
const INVALID_REQUEST = {
  type: "object",
  properties: { issues: { type: "array", items: ISSUE } },
  required: ["issues"],
};

/** Makes a handler that serves the OpenAPI document. The handler returns whether the request was for the document. */
export function openApiServer(
  routes: readonly ServiceRoute[],
  settings: OpenApiSettings | true,
  { service }: Bus,
): (request: IncomingMessage, response: ServerResponse) => boolean {
  if (routes.length === 0)
    throw new PulsekitError("INVALID_CONFIG", "openApi describes the routes that have a service, and there is none");
  const { path = "/openapi.json", title = service.name, version = service.version } = settings === true ? {} : settings;
  const body = JSON.stringify(describeRoutes(routes, { title, version }));
  const isOpenToAll = routes.every(({ settings: { http } }) => (http.cors ?? true) === true);
  return ({ method, url = "" }, response) => {
    if ((method !== "GET" && method !== "HEAD") || url.split("?", 1)[0] !== path) return false;
    if (isOpenToAll) response.setHeader("access-control-allow-origin", "*");
    response.setHeader("x-content-type-options", "nosniff").setHeader("content-type", JSON_TYPE).end(body);
    return true;
  };
}

function describeRoutes(routes: readonly ServiceRoute[], info: object): object {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};
  const operationIds = new Set<string>();
  for (const route of routes) {
    const path = route.basePath + (route.settings.http.path || "/").replaceAll(/:(\w+)/g, "{$1}");
    const operations = (paths[path] ??= {});
    const name = route.service.namespace.replaceAll(/(?:^|[^a-z0-9]+)([a-z0-9]?)/g, (_all, first: string) =>
      first.toUpperCase(),
    );
    for (const method of route.methods ?? []) {
      const key = method.toLowerCase();
      // The first route that matches takes a request.
      if (method === "HEAD" || key in operations) continue;
      let operationId = key + name;
      for (let count = 2; operationIds.has(operationId); count++) operationId = `${key}${name}_${count}`;
      operationIds.add(operationId);
      operations[key] = {
        operationId,
        summary: route.service.description,
        ...describeRequest(route, METHODS_WITH_BODY.includes(method), name, components),
        responses: describeAnswers(answersOf(route, METHODS_WITH_BODY.includes(method), name, components)),
      };
    }
  }
  return { openapi: "3.1.0", info, paths, components: { schemas: components.schemas } };
}

function describeRequest(route: ServiceRoute, hasBody: boolean, name: string, components: Components): object {
  const { schema: root, mayBeAbsent } = route.shapes.request;
  if (isVoid(root)) return {};
  const { reference, adopt } = components.add(`${name}Request`, root);
  const fields = fieldsOf(root, root);
  const inPath = route.parameters.map((key) => ({
    name: key,
    in: "path",
    required: true,
    schema: adopt(fields.get(key) ?? text),
  }));
  const others = [...fields].filter(([key]) => !route.parameters.includes(key));
  if (!hasBody) {
    const inQuery = others.map(([key, field]) => ({
      name: key,
      in: "query",
      required: requires(root, root, key),
      schema: adopt(field),
      ...(typesOf(field, root).has("object") && { style: "deepObject", explode: true }),
    }));
    return { parameters: [...inPath, ...inQuery] };
  }
  const schema = inPath.length === 0 ? reference : adopt(withoutFields(root, root, route.parameters));
  const required = route.takesObject ? others.some(([key]) => requires(root, root, key)) : !mayBeAbsent;
  return { parameters: inPath, requestBody: { required, content: { "application/json": { schema } } } };
}

function answersOf(
  { service, shapes }: ServiceRoute,
  hasBody: boolean,
  name: string,
  components: Components,
): Answer[] {
  const answers: Answer[] = [];
  if (!isVoid(shapes.response.schema))
    answers.push([200, "The response", components.add(`${name}Response`, shapes.response.schema).reference]);
  if (shapes.response.mayBeAbsent) answers.push([204, "Done, with no response body"]);
  for (const [error, { statusCode, description = error }] of Object.entries(service.errors ?? {})) {
    const shape = shapes.errors.get(error);
    const data = shape && components.add(`${name}.${error}`, shape.schema).reference;
    const required = shape && !shape.mayBeAbsent ? ["error", "data"] : ["error"];
    answers.push([
      statusCode,
      description,
      { type: "object", properties: { error: { const: error }, data }, required } as JsonSchema,
    ]);
  }
  const failure = components.add("GatewayError", GATEWAY_ERROR).reference;
  answers.push([
    422,
    "The request does not fit its schema",
    components.add("InvalidRequest", INVALID_REQUEST).reference,
  ]);
  answers.push([400, "The URL or the JSON is malformed", failure]);
  if (hasBody) {
    answers.push([408, "The body came too slowly", failure], [413, "The body is too large", failure]);
    answers.push([415, "The body is not JSON", failure]);
  }
  answers.push([500, "The service failed", failure], [503, "The service or the bus is unavailable", failure]);
  answers.push([504, "No service answered in time", failure]);
  return answers;
}

/** Answers that share a status become one OpenAPI response, which allows any of their bodies. */
function describeAnswers(answers: readonly Answer[]): object {
  const statuses = new Set(answers.map(([status]) => status));
  return Object.fromEntries(
    Array.from(statuses, (status) => {
      const same = answers.filter(([other]) => other === status);
      const anyOf = same.flatMap(([, , schema]) => schema ?? []);
      const content = { "application/json": { schema: anyOf.length === 1 ? anyOf[0] : { anyOf } } };
      return [
        status,
        {
          description: same.map(([, description]) => description).join("; or: "),
          ...(anyOf.length > 0 && { content }),
        },
      ];
    }),
  );
}
