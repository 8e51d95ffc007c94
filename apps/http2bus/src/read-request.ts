import type { IncomingMessage } from "node:http";
import { hasTooManyValues, type RequestPayload } from "@pulsekit/bus";
import qs from "qs";
import { endToEndHeaders } from "./headers.ts";
import { HttpError } from "./http-error.ts";
import type { Route } from "./route.ts";

const DEFAULT_BODY_LIMIT = 1024 * 1024;
const MAX_PARAMETERS = 1000;
export const METHODS_WITH_BODY: readonly string[] = ["POST", "PUT", "PATCH"];

/** Converts an HTTP request to an MSB request payload. */
export async function readRequest(
  request: IncomingMessage,
  route: Route,
  params: Record<string, string>,
  readBody: (limit: number) => Promise<Buffer>,
): Promise<RequestPayload> {
  const { method = "GET", url = "/" } = request;
  const { remote = false, bodyLimit = DEFAULT_BODY_LIMIT } = route.settings.http;
  const rest = url.slice(route.basePath.length);
  const queryStart = url.indexOf("?");
  return {
    method,
    url: rest.startsWith("/") ? rest : `/${rest}`,
    headers: Object.fromEntries(endToEndHeaders(request.headers)),
    params,
    query: queryStart < 0 ? {} : readQuery(url.slice(queryStart + 1)),
    ...((remote || METHODS_WITH_BODY.includes(method)) && decodeBody(request, await readBody(bodyLimit), bodyLimit)),
  };
}

/** The tags that the client asks for, from a header and from the query. */
export function requestedTags({ headers, query }: RequestPayload): string[] {
  const lists = [headers?.["x-msb-tags"], query?.["_x-msb-tags"]].flat().filter((list) => typeof list === "string");
  return lists.flatMap((list) => list.split(",").map((tag) => tag.trim())).filter((tag) => tag !== "");
}

function readQuery(text: string): qs.ParsedQs {
  // The parser would silently drop the extra parameters, and the service would answer a different query.
  if (text.split("&", MAX_PARAMETERS + 1).length > MAX_PARAMETERS)
    throw new HttpError(400, `The query has more than ${MAX_PARAMETERS} parameters`);
  return qs.parse(text, { allowDots: true, parameterLimit: MAX_PARAMETERS });
}

function decodeBody(
  { headers }: IncomingMessage,
  bytes: Buffer,
  limit: number,
): Pick<RequestPayload, "body" | "bodyBuffer"> {
  if (bytes.length === 0) return {};
  const { "content-type": contentType = "", "content-encoding": encoding = "identity" } = headers;
  const [mediaType = ""] = contentType.toLowerCase().split(";", 1);
  // "text" has to be the type itself: application/vnd.oasis.opendocument.text is a zip file.
  const isText = mediaType.startsWith("text/");
  const isJson = mediaType.trim().endsWith("json") && !mediaType.includes("ndjson");
  if (encoding !== "identity" || !(isText || mediaType.includes("json")))
    return { bodyBuffer: bytes.toString("base64") };

  const charset = /;\s*charset="?([\w-]+)/i.exec(contentType)?.[1] ?? "utf-8";
  let text: string;
  try {
    text = new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof RangeError
      ? new HttpError(415, `The charset ${charset} is unknown`)
      : new HttpError(400, `The body is not ${charset} text`);
  }
  if (isJson && hasTooManyValues(text, limit)) throw new HttpError(413, "The body has too many JSON values");
  try {
    return { body: isJson ? JSON.parse(text) : text };
  } catch {
    throw new HttpError(400, "The body is not valid JSON");
  }
}
