import type { ServerResponse } from "node:http";
import type { ResponsePayload } from "@pulsekit/bus";
import type { Logger } from "@pulsekit/contracts";
import { endToEndHeaders } from "./headers.ts";
import { HttpError } from "./http-error.ts";

// The gateway decides these, whatever a service says.
const RESERVED_HEADER =
  /^(access-control-allow-(origin|methods|headers|credentials)|content-length|x-msb-correlation-id)$/;
export const JSON_TYPE = "application/json; charset=utf-8";

/** MSB's payload as an HTTP response. It comes off the bus, so nothing about its shape is taken on trust. */
export function writeResponse(
  response: ServerResponse,
  payload: ResponsePayload,
  basePath: string,
  logger: Logger,
): void {
  const statusCode = payload.statusCode ?? 200;
  if (!Number.isInteger(statusCode) || statusCode < 200 || statusCode > 599)
    throw new HttpError(502, "The service answered with a status that HTTP does not have");
  const [body, contentType] = encodeBody(payload);
  if (contentType !== undefined) response.setHeader("content-type", contentType);

  for (const [name, value] of endToEndHeaders(typeof payload.headers === "object" ? (payload.headers ?? {}) : {})) {
    if (RESERVED_HEADER.test(name)) continue;
    const texts = [value]
      .flat()
      .flatMap((item) => (typeof item === "string" || typeof item === "number" ? String(item) : []));
    if (texts.length === 0) continue;
    try {
      // A service's "vary" is added to the one that CORS set. Otherwise a cache could give one origin's response to
      // another.
      if (name === "vary") response.appendHeader(name, texts);
      else
        response.setHeader(
          name,
          name === "location" ? texts.map((text) => text.replace(/^\/(?!\/)/, () => `${basePath}/`)) : texts,
        );
    } catch {
      logger.warn({ header: name }, "Dropped a response header whose name or value HTTP does not allow");
    }
  }
  response.statusCode = statusCode;
  response.end(body);
}

export function writeError(response: ServerResponse, { statusCode, message }: HttpError): void {
  response.statusCode = statusCode;
  response.setHeader("content-type", JSON_TYPE).end(JSON.stringify({ error: message }));
}

function encodeBody({ body, bodyBuffer }: ResponsePayload): [body?: Buffer | string, contentType?: string] {
  if (typeof bodyBuffer === "string") return [Buffer.from(bodyBuffer, "base64"), "application/octet-stream"];
  if (body === undefined || body === null) return [];
  return typeof body === "string" ? [body, "text/plain; charset=utf-8"] : [JSON.stringify(body), JSON_TYPE];
}
