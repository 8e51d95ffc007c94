import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Bus, RequestPayload, ResponsePayload } from "@pulsekit/bus";
import { describeError, isPulsekitError, type Logger } from "@pulsekit/contracts";
import { logWarning, observersOf, onAbort, startTask } from "@pulsekit/support";
import type { Exchange } from "./connections.ts";
import { HttpError } from "./http-error.ts";
import { readRequest, requestedTags } from "./read-request.ts";
import type { Route } from "./route.ts";
import type { Uploads } from "./uploads.ts";
import { writeError, writeResponse } from "./write-response.ts";

const DEFAULT_TIMEOUT_MS = 3000;

interface Match {
  readonly route: Route;
  readonly params: Record<string, string>;
}

/** Answers one HTTP request through the bus. It never rejects. */
export async function relay(bus: Bus, routes: readonly Route[], uploads: Uploads, exchange: Exchange): Promise<void> {
  const { request, response, over } = exchange;
  const correlationId = randomBytes(12).toString("hex");
  const isPreflight = request.method === "OPTIONS" && request.headers["access-control-request-method"] !== undefined;
  const fail = (error: unknown): void => {
    if (!over.aborted) writeError(response, toHttpError(error, bus));
  };
  response.setHeader("x-content-type-options", "nosniff");
  let match: Match;
  try {
    match = findRoute(routes, request, response, isPreflight);
  } catch (error) {
    return observed(bus, exchange, undefined, correlationId, () => fail(error));
  }
  const { route, params } = match;
  const answer = async (): Promise<void> => {
    route.addCorsHeaders(request, response);
    if (isPreflight && route.allowsCors) return void response.writeHead(204).end();
    response.setHeader("x-msb-correlation-id", correlationId);
    const payload = await readRequest(request, route, params, (limit) => uploads.read(exchange, limit));
    const last = await lastResponse(bus, route, route.toService(payload), correlationId, over);
    const { http, bus: asked } = route.settings;
    if (last !== undefined) writeResponse(response, route.toClient(last), route.basePath, bus.logger);
    else if (asked.waitForResponses || (asked.waitForResponses !== 0 && http.timeoutStatus !== undefined))
      throw new HttpError(http.timeoutStatus ?? 503, "No service answered in time");
    else response.writeHead(204).end();
  };
  return observed(bus, exchange, route, correlationId, () => answer().catch(fail));
}

/** Runs `work` as a task of the bus's observers, which lasts until the exchange is over. */
function observed<Result>(
  bus: Bus,
  { request, response, over }: Exchange,
  route: Route | undefined,
  correlationId: string,
  work: () => Result,
): Result {
  const observers = observersOf(bus);
  if (observers.length === 0) return work();
  const { method = "GET", url = "/", headers } = request;
  const [path = "/"] = url.split("?", 1);
  const pattern = route && route.basePath + (route.settings.http.path ?? "/");
  const task = startTask(observers, { kind: "http", method, path, route: pattern, headers, correlationId });
  onAbort(over, () => task.end({ statusCode: response.writableEnded ? response.statusCode : undefined }));
  return task.run(work);
}

async function lastResponse(
  bus: Bus,
  route: Route,
  payload: RequestPayload,
  correlationId: string,
  signal: AbortSignal,
): Promise<ResponsePayload | undefined> {
  const { namespace, waitForResponses, tags = [], ttl, ...timeouts } = route.settings.bus;
  let last: ResponsePayload | undefined;
  for await (last of bus.requester.requestMany(namespace, payload, {
    correlationId,
    tags: [correlationId, ...requestedTags(payload), ...tags],
    waitForResponses,
    responseTimeoutMs: responseTimeoutOf(route),
    ackTimeoutMs: timeouts.waitForAcksMs ?? timeouts.ackTimeout,
    ttlMs: ttl,
    signal,
  }));
  return last;
}

function responseTimeoutOf({ settings: { bus } }: Route): number {
  return bus.waitForResponsesMs ?? bus.responseTimeout ?? DEFAULT_TIMEOUT_MS;
}

/**
 * Warns of a route without `waitForResponses`. MSB's default, which collects responses until the timeout, suits a
 * request to many services but surprises a user who has only one.
 */
export function warnOfDefaultWait(route: Route, logger: Logger): void {
  const { http, bus } = route.settings;
  if (bus.waitForResponses !== undefined) return;
  const path = route.basePath + (http.path ?? "/");
  const silence = http.timeoutStatus === undefined ? ", and is 204 if no service answers" : "";
  logWarning(
    "DEFAULT_WAIT",
    `The route ${path} has no bus.waitForResponses, so every answer takes ${responseTimeoutOf(route)} ms${silence}. Set it to 1 to answer at once, or to -1 to keep this`,
    logger,
  );
}

function findRoute(
  routes: readonly Route[],
  request: IncomingMessage,
  response: ServerResponse,
  isPreflight: boolean,
): Match {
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
