import type { Agent, ClientRequest, IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { ConnectionOptions } from "node:tls";
import { withoutCredentials } from "./auth-headers.ts";
import { Dialer } from "./dialer.ts";
import { HttpFailure, unreachable } from "./http-failure.ts";
import { PROXY_WANTS_AUTHENTICATION, type ProxyOption, proxyFor, proxyRefusal, routeThrough } from "./http-proxy.ts";
import { systemCodeOf } from "./tls.ts";

/** Shorter than the idle timeouts of brokers and load balancers, so that they seldom drop a connection that we keep. */
const IDLE_MS = 4000;
const MAX_IDLE_CONNECTIONS_PER_HOST = 16;
/** Firewalls and some OAuth2 issuers refuse a request that has no user agent. */
const USER_AGENT = `Pulsekit (Node.js ${process.versions.node})`;
const CLOSED_BY_PEER = ["ECONNRESET", "EPIPE"];
const NOT_SERVING = [502, 503, 504];

/** What all requests of one `HttpClient` share. */
export interface HttpSettings {
  readonly tls?: ConnectionOptions | undefined;
  readonly maxBodyBytes: number;
  readonly proxy?: ProxyOption;
}

/** One request. Its signal is its time limit. */
export interface HttpRequest {
  /** Default "GET". */
  readonly method?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | undefined;
  /** The statuses to follow, with the same method, headers and body. Default: none. */
  readonly redirects?: { readonly statuses: readonly number[]; readonly max: number } | undefined;
  /**
   * For a request that must not run twice. It uses a new connection, so it is never repeated because of a stale one.
   */
  readonly atMostOnce?: boolean | undefined;
  /** The time limit for connecting. Default: none, apart from `signal`. */
  readonly connectTimeoutMs?: number | undefined;
  readonly signal: AbortSignal;
}

/** An answer of any status. */
export interface HttpResponse {
  /** The URL that answered, after redirects. */
  readonly url: URL;
  readonly status: number;
  readonly statusText: string;
  readonly text: string;
  /** By lower-case name. */
  readonly headers: IncomingHttpHeaders;
  /** Names and values in turn, as the server spelt them. */
  readonly rawHeaders: readonly string[];
  /**
   * The body as it was received. Unlike `text`, it is never masked and may repeat the request's credentials, so do not
   * quote it in errors.
   */
  readonly bytes: Buffer;
}

/**
 * Sends HTTP requests, and keeps connections open for reuse. An idle connection never keeps the process alive and ends
 * by itself, so `close` is optional. `fetch` is not used because it takes no certificates.
 */
export class HttpClient {
  readonly #settings: HttpSettings;
  // Agents are never shared between clients. Node would reuse a connection whose host name was not verified for a
  // client that requires verification.
  readonly #agents = new Map<string, Agent>();
  readonly #dialer = new Dialer();
  #closed = false;

  constructor(settings: HttpSettings) {
    this.#settings = settings;
  }

  /** Rejects with an `HttpFailure`, or with the signal's reason. */
  async send(first: URL, request: HttpRequest): Promise<HttpResponse> {
    const { statuses = [], max = 0 } = request.redirects ?? {};
    let url = first;
    for (let redirects = 0; redirects <= max; redirects++) {
      const response = await this.#exchange(url, request);
      const { location } = response.headers;
      if (location === undefined || !statuses.includes(response.status)) return response;
      const next = safeUrl(location, url);
      if (!next)
        throw new HttpFailure("unsafe-redirect", url, "redirects to a URL that is invalid or less secure than its own");
      url = next;
    }
    throw new HttpFailure("too-many-redirects", first, `redirects more than ${max} times`);
  }

  /** Ends the kept connections now. */
  close(): void {
    this.#closed = true;
    for (const agent of this.#agents.values()) agent.destroy();
  }

  async #exchange(url: URL, request: HttpRequest): Promise<HttpResponse> {
    const proxy = proxyFor(this.#settings.proxy, url);
    try {
      const response = await this.#ask(url, request, proxy, !request.atMostOnce);
      const { statusCode: status = 0, statusMessage: statusText = "", headers, rawHeaders } = response;
      const bytes = await this.#readBody(url, response);
      if (proxy && status === PROXY_WANTS_AUTHENTICATION) throw proxyRefusal(status);
      const shown = (part: string): string => (status < 300 ? part : withoutCredentials(part, request.headers));
      return { url, status, statusText: shown(statusText), headers, rawHeaders, bytes, text: shown(bytes.toString()) };
    } catch (error) {
      request.signal.throwIfAborted();
      throw error instanceof HttpFailure ? error : unreachable(url, error, proxy);
    }
  }

  async #ask(url: URL, request: HttpRequest, proxy: URL | undefined, mayReuse: boolean): Promise<IncomingMessage> {
    // Loaded on first use, since most clients never speak HTTP.
    const http = url.protocol === "https:" ? await import("node:https") : await import("node:http");
    const { method = "GET", body, signal } = request;
    const route = proxy && (await routeThrough(proxy, url, this.#settings.tls, signal));
    const headers = { accept: "application/json", "user-agent": USER_AGENT, ...request.headers, ...route?.headers };
    const agent = mayReuse && !this.#closed ? this.#agentFor(url, http.Agent) : this.#dialer.adopt(new http.Agent());
    const dialLimits = { signal, timeoutMs: request.connectTimeoutMs };
    const options = { ...this.#settings.tls, agent, dialLimits, ...route, method, headers, signal };
    let sent: ClientRequest | undefined;
    try {
      return await new Promise((resolve, reject) => {
        sent = http.request(url, options, (response) => {
          if (NOT_SERVING.includes(response.statusCode ?? 0)) this.#passOver(sent as ClientRequest);
          resolve(response);
        });
        sent.on("error", reject).end(body);
      });
    } catch (error) {
      // The server closed a kept connection while the request was on its way to it, so a new one will do.
      const wasStale = sent?.reusedSocket && CLOSED_BY_PEER.includes(systemCodeOf(error));
      if (wasStale && !this.#closed) return this.#ask(url, request, proxy, false);
      throw error;
    }
  }

  /**
   * Drops the connection to a server that cannot serve. The host name may lead to other servers, and only a new
   * connection can reach them.
   */
  #passOver(sent: ClientRequest): void {
    sent.shouldKeepAlive = false;
    this.#dialer.passOver(sent.socket?.remoteAddress);
  }

  #agentFor({ protocol }: URL, AgentClass: typeof Agent): Agent {
    const agent =
      this.#agents.get(protocol) ??
      this.#dialer.adopt(
        new AgentClass({ keepAlive: true, timeout: IDLE_MS, maxFreeSockets: MAX_IDLE_CONNECTIONS_PER_HOST }),
      );
    this.#agents.set(protocol, agent);
    return agent;
  }

  async #readBody(url: URL, response: AsyncIterable<Buffer>): Promise<Buffer> {
    const { maxBodyBytes } = this.#settings;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > maxBodyBytes)
        throw new HttpFailure(
          "too-large",
          url,
          `gives an answer of over ${maxBodyBytes} bytes (${maxBodyBytes / 2 ** 20} MiB)`,
        );
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }
}

/**
 * Resolves a URL that the server at `from` has named. Credentials will be sent to it, so the result is `undefined` if
 * the URL is invalid or leads from TLS to plain text.
 */
export function safeUrl(text: string | undefined, from: URL): URL | undefined {
  const url = text !== undefined && URL.canParse(text, from.href) ? new URL(text, from) : undefined;
  return url?.protocol === "https:" || url?.protocol === from.protocol ? url : undefined;
}

/** Every status that sends a GET elsewhere. */
export const REDIRECT_STATUSES: readonly number[] = [301, 302, 303, 307, 308];
