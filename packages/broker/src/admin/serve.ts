import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { describeError } from "@pulsekit/contracts";
import type { ServerError } from "@pulsekit/proto";
import { noop } from "@pulsekit/support";
import { Refusal } from "../refusal.ts";
import type { BrokerState } from "../state.ts";
import { describeReadOnly, type Journal } from "../storage/journal.ts";
import { brokerRoutes } from "./broker-routes.ts";
import { cursorRoutes } from "./cursor-routes.ts";
import { messageRoutes } from "./message-routes.ts";
import { namespaceRoutes } from "./namespace-routes.ts";
import { policyRoutes } from "./policy-routes.ts";
import { HttpError, RawReply, Reply, type Routes } from "./route.ts";
import { findRoute } from "./router.ts";
import { scalableRoutes } from "./scalable-routes.ts";
import { schemaRoutes } from "./schema-routes.ts";
import { segmentRoutes } from "./segment-routes.ts";
import { statsRoutes } from "./stats-routes.ts";
import { subscriptionRoutes } from "./subscription-routes.ts";
import { topicRoutes } from "./topic-routes.ts";

const MAX_BODY_BYTES = 1 << 20;
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

const ROUTES: Routes = {
  ...brokerRoutes,
  ...namespaceRoutes,
  ...policyRoutes,
  ...topicRoutes,
  ...subscriptionRoutes,
  ...cursorRoutes,
  ...messageRoutes,
  ...statsRoutes,
  ...schemaRoutes,
  ...scalableRoutes,
  ...segmentRoutes,
};

const STATUS_OF_REFUSAL: Partial<Record<ServerError, number>> = {
  TopicNotFound: 404,
  IncompatibleSchema: 409,
  ServiceNotReady: 503,
};

/** Answers one request of admin REST or HTTP lookup. It never rejects. */
export async function serveAdmin(
  state: BrokerState,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { journal } = state;
  try {
    // An error reply also waits for the commit, because an error such as "already exists" can reveal an unsaved change.
    const result = await perform(state, request).finally(() => committed(journal));
    if (result instanceof RawReply) replyRaw(response, result, journal);
    else if (result instanceof Reply) reply(response, result.status, result.body);
    else reply(response, result === undefined ? 204 : 200, result);
  } catch (error) {
    // The body of a refused request may be unread, and of any length.
    if (!request.complete) response.setHeader("connection", "close");
    reply(response, statusOf(error), { reason: describeError(error) });
  }
}

async function perform(state: BrokerState, request: IncomingMessage): Promise<unknown> {
  refuseBrowsers(request);
  const body = await readBody(request);
  const [path = "", ...search] = (request.url ?? "").split("?");
  const method = request.method === "HEAD" ? "GET" : (request.method ?? "");
  const { action, params } = findRoute(ROUTES, method, path);
  if (state.journal.failure && method !== "GET") throw new HttpError(507, describeReadOnly(state.journal.failure));
  const query = new URLSearchParams(search.join("?"));
  const listenerName = request.headers["x-pulsar-listenername"];
  if (typeof listenerName === "string" && !query.has("listenerName")) query.set("listenerName", listenerName);
  const contentType = request.headers["content-type"] ?? "";
  return action({ state, query, body, contentType, param: (name) => params.get(name) ?? "" });
}

/**
 * The broker has no authentication, so it must refuse requests from web pages. That includes a page whose own host name
 * has been pointed at 127.0.0.1.
 */
function refuseBrowsers({ headers }: IncomingMessage): void {
  const { host = "", origin } = headers;
  if (!LOOPBACK_HOST.test(host)) throw new HttpError(403, "Address the embedded broker as 127.0.0.1 or localhost");
  const isForeign = origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
  // A page's image or link sends no origin, and a GET can create a subscription.
  if (isForeign || headers["sec-fetch-site"] === "cross-site")
    throw new HttpError(403, "The embedded broker takes no requests from web pages");
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new HttpError(413, `A request's body may be at most ${MAX_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  try {
    return size === 0 ? undefined : JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new HttpError(400, "The request's body is not JSON");
  }
}

function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  return error instanceof Refusal ? (STATUS_OF_REFUSAL[error.error] ?? 412) : 500;
}

function reply(response: ServerResponse, status: number, result: unknown): void {
  const text = typeof result === "string" ? result : JSON.stringify(result);
  response.statusCode = status;
  if (result !== undefined) response.setHeader("content-type", "application/json");
  response.end(text);
}

function replyRaw(response: ServerResponse, { headers, body }: RawReply, journal: Journal): void {
  if (Buffer.isBuffer(body)) response.writeHead(200, { ...headers, "content-length": body.length }).end(body);
  // The pipeline rejects if the client disconnects early.
  else pipeline(afterCommits(body, journal), response.writeHead(200, headers)).catch(noop);
}

/** Each piece is built on demand, so it can show changes made after the request. It waits until they are saved. */
async function* afterCommits(pieces: Iterable<string>, journal: Journal): AsyncGenerator<string> {
  for (const piece of pieces) {
    await committed(journal);
    yield piece;
  }
}

/** Resolves once every change so far is saved. If the store fails it never settles, and the connection is cut. */
function committed(journal: Journal): Promise<void> {
  return new Promise((resolve) => journal.afterCommit(resolve));
}
