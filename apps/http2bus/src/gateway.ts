import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Bus, ResponsePayload } from "@pulsekit/bus";
import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { HttpError } from "./http-error.ts";
import { readRequest, requestedTags } from "./read-request.ts";
import type { Route } from "./route.ts";
import { writeError, writeResponse } from "./write-response.ts";

const DEFAULT_TIMEOUT_MS = 3000;

/** Answers one HTTP request through the bus. It never rejects. */
export async function relay(
  bus: Bus,
  routes: readonly Route[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const departure = new AbortController();
  response.setHeader("x-content-type-options", "nosniff").once("close", () => departure.abort());
  try {
    const isPreflight = request.method === "OPTIONS" && request.headers["access-control-request-method"] !== undefined;
    const { route, params } = findRoute(routes, request, response, isPreflight);
    route.addCorsHeaders(request, response);
    if (isPreflight && route.allowsCors) return void response.writeHead(204).end();

    const correlationId = randomBytes(12).toString("hex");
    response.setHeader("x-msb-correlation-id", correlationId);
    const payload = await readRequest(request, route, params);
    const { namespace, waitForResponses, tags = [], ttl, ...timeouts } = route.settings.bus;
    let last: ResponsePayload | undefined;
    for await (last of bus.requester.requestMany(namespace, payload, {
      correlationId,
      tags: [correlationId, ...requestedTags(payload), ...tags],
      waitForResponses,
      responseTimeoutMs: timeouts.waitForResponsesMs ?? timeouts.responseTimeout ?? DEFAULT_TIMEOUT_MS,
      ackTimeoutMs: timeouts.waitForAcksMs ?? timeouts.ackTimeout,
      ttlMs: ttl,
      signal: departure.signal,
    }));
    if (last !== undefined) writeResponse(response, last, route.basePath, bus.logger);
    else if (waitForResponses) throw new HttpError(503, "No service answered in time");
    else response.writeHead(204).end();
  } catch (error) {
    if (!departure.signal.aborted) writeError(response, toHttpError(error, bus));
  }
}

function findRoute(
  routes: readonly Route[],
  request: IncomingMessage,
  response: ServerResponse,
  isPreflight: boolean,
): { readonly route: Route; readonly params: Record<string, string> } {
  const { method = "GET", url = "/", headers } = request;
  const [path = "/"] = url.split("?", 1);
  const allowed = new Set<string>();
  for (const route of routes) {
    const params = route.match(path);
    if (params === undefined) continue;
    if (route.allows(isPreflight && route.allowsCors ? String(headers["access-control-request-method"]) : method))
      return { route, params };
    for (const other of route.methods ?? []) allowed.add(other);
  }
  if (allowed.size === 0) throw new HttpError(404, "No route has this path");
  response.setHeader("allow", [...allowed].join(", "));
  throw new HttpError(405, "No route on this path takes this method");
}

function toHttpError(error: unknown, { logger }: Bus): HttpError {
  if (error instanceof HttpError) return error;
  if (isPulsekitError(error, "ENVELOPE_TOO_LARGE")) return new HttpError(413, "The request is too large for the bus");
  if (isPulsekitError(error, "INVALID_PAYLOAD")) return new HttpError(400, "The body nests too deeply");
  logger.error({ err: error }, `Could not relay an HTTP request: ${describeError(error)}`);
  return new HttpError(503, "The bus is not available");
}
