import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";
import { AdminError } from "./error.ts";
import type { AdminTlsOptions } from "./options.ts";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

export interface HttpRequest {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body: string | undefined;
  readonly tls: AdminTlsOptions;
  readonly signal: AbortSignal;
}

export interface HttpResponse {
  readonly status: number;
  readonly statusText: string;
  readonly location: string | undefined;
  readonly text: string;
}

/** One request on a connection of its own, so that nothing is left to close. `fetch` cannot take TLS settings. */
export async function exchange(url: URL, { method, headers, body, tls, signal }: HttpRequest): Promise<HttpResponse> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method, headers, signal, agent: false };
    const request =
      url.protocol === "https:"
        ? httpsRequest(url, { ...options, ...tlsOptions(tls) }, resolve)
        : httpRequest(url, options, resolve);
    request.on("error", reject).end(body);
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) throw new AdminError("BAD_RESPONSE", `The answer from ${url.host} is over 64 MiB`);
    chunks.push(chunk);
  }
  const text = Buffer.concat(chunks).toString();
  const { statusCode: status = 0, statusMessage: statusText = "" } = response;
  return { status, statusText, location: response.headers.location, text };
}

function tlsOptions({ ca, cert, key, verifyHostname, allowInsecure }: AdminTlsOptions): RequestOptions {
  return {
    ca: ca === undefined ? undefined : [ca].flat(),
    cert,
    key,
    rejectUnauthorized: allowInsecure !== true,
    ...(verifyHostname === false && { checkServerIdentity: () => undefined }),
  };
}
