import type { IncomingMessage } from "node:http";
import type { ConnectionOptions } from "node:tls";

/** Enough for the names of some 200,000 topics. */
const MAX_BODY_BYTES = 16 * 1024 * 1024;

export interface HttpRequest {
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Makes it a POST. */
  readonly form?: URLSearchParams | undefined;
  readonly tls?: ConnectionOptions | undefined;
  readonly signal: AbortSignal;
}

export interface HttpResponse {
  readonly status: number;
  readonly location: string | undefined;
  /** The parsed body, or `undefined` if it is not JSON. */
  readonly json: unknown;
}

/** One request on a socket of its own, which leaves no handle behind. `fetch` takes no certificates. */
export async function httpRequest(url: URL, { headers, form, tls, signal }: HttpRequest): Promise<HttpResponse> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const formHeaders = form && { "content-type": "application/x-www-form-urlencoded" };
    const options = {
      ...tls,
      agent: false,
      signal,
      method: form ? "POST" : "GET",
      headers: { accept: "application/json", ...formHeaders, ...headers },
    };
    request(url, options, resolve).on("error", reject).end(form?.toString());
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new RangeError(`its answer is over ${MAX_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return {
    status: response.statusCode ?? 0,
    location: response.headers.location,
    json: parseJson(Buffer.concat(chunks).toString()),
  };
}

/** Gives `undefined` in place of a syntax error, whose message would quote text that may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function jsonField(json: unknown, name: string): unknown {
  return typeof json === "object" && json !== null ? Reflect.get(json, name) : undefined;
}

export function jsonText(json: unknown, name: string): string | undefined {
  const value = jsonField(json, name);
  return typeof value === "string" && value !== "" ? value : undefined;
}
