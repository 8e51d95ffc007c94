import type { WaitOptions } from "@pulsekit/contracts";
import { globalClock, withTimeout } from "@pulsekit/support";
import {
  HttpClient,
  HttpFailure,
  type HttpRequest,
  type HttpResponse,
  isDialFailure,
  tlsSettings,
} from "@pulsekit/support/net";
import { type HeaderSource, headerSource } from "./auth.ts";
import { AdminError } from "./error.ts";
import { refusal, unanswered } from "./failures.ts";
import { AdminHosts, allFailed } from "./hosts.ts";
import { type AdminOptions, requireInteger } from "./options.ts";

const MAX_BODY_BYTES = 64 * 1024 * 1024;
/**
 * A broker redirects a call to the owning broker with these statuses. Other redirects come from elsewhere, such as a
 * sign-in page.
 */
const REDIRECTS = { statuses: [307, 308], max: 10 };

export type Method = "GET" | "PUT" | "POST" | "DELETE";

export interface Call extends WaitOptions {
  /** Completes "Could not ..." in an error. */
  readonly action: string;
  /** Sent as JSON. */
  readonly body?: unknown;
  /** Returns true for a response with an error status that the caller wants to read rather than have thrown. */
  readonly accepts?: ((response: HttpResponse) => boolean) | undefined;
  /** By lower-case name. They replace `accept` and `content-type`, which are JSON by default. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Shortens the time limit to this, or to half of `timeoutMs` if that is less. */
  readonly briefMs?: number | undefined;
}

/** Sends requests to paths below `/admin/v2`. It adds the credentials and a time limit, and follows redirects. */
export class Rest {
  readonly #hosts: AdminHosts;
  readonly #headers: HeaderSource;
  readonly #http: HttpClient;
  readonly #timeoutMs: number;

  constructor({ url, auth, tls, timeoutMs = 30_000 }: AdminOptions) {
    this.#hosts = new AdminHosts(url);
    this.#headers = headerSource(auth);
    this.#http = new HttpClient({ tls: tlsSettings(tls ?? {}), maxBodyBytes: MAX_BODY_BYTES });
    this.#timeoutMs = requireInteger("timeoutMs", timeoutMs, 1);
  }

  async get<T>(path: string, call: Call): Promise<T> {
    return parseAnswer<T>(await this.send("GET", path, call), call);
  }

  /** For reading a policy. Pulsar sends an empty body if the policy is not set. */
  async getOptional<T>(path: string, call: Call): Promise<T | undefined> {
    const text = await this.send("GET", path, call);
    return text === "" ? undefined : (parseAnswer<T | null>(text, call) ?? undefined);
  }

  async send(method: Method, path: string, call: Call): Promise<string> {
    return (await this.exchange(method, path, call)).text;
  }

  /** The whole of a successful answer, with its headers and bytes. */
  async exchange(method: Method, path: string, call: Call): Promise<HttpResponse> {
    const { action, body, briefMs, signal: stop } = call;
    // A change may have been made although its answer was lost. Sending it again would make it twice, or fail because
    // the first attempt succeeded.
    const atMostOnce = method !== "GET";
    const timeoutMs = briefMs === undefined ? this.#timeoutMs : Math.min(briefMs, Math.ceil(this.#timeoutMs / 2));
    const hosts = this.#hosts;
    // Each host gets a share of the time to connect, so that an unreachable host leaves time for the others.
    const connectTimeoutMs = hosts.count > 1 ? Math.ceil(timeoutMs / hosts.count) : undefined;
    let root = hosts.preferred;
    const timedOut = (): AdminError => {
      hosts.passOver(root);
      const message = `Could not ${action}: no answer from ${root.origin} within ${timeoutMs} ms`;
      return new AdminError("TIMEOUT", message, { retriable: true });
    };
    return withTimeout({ clock: globalClock, timeoutMs, timedOut, signal: stop }, async (signal) => {
      const headers = { "content-type": "application/json", ...call.headers, ...(await this.#headers(signal)) };
      const request = { method, headers, body: JSON.stringify(body), atMostOnce, connectTimeoutMs, signal };
      const failures: AdminError[] = [];
      for (root of hosts.inOrder()) {
        try {
          return await this.#sendTo(new URL(root.href + path), request, call);
        } catch (error) {
          if (signal.aborted || !(error instanceof AdminError) || !error.retriable) throw error;
          hosts.passOver(root);
          if (atMostOnce && !isDialFailure(error.cause)) throw error;
          failures.push(error);
        }
      }
      throw allFailed(failures);
    });
  }

  async #sendTo(url: URL, request: HttpRequest, { action, accepts }: Call): Promise<HttpResponse> {
    const response = await this.#http.send(url, { ...request, redirects: REDIRECTS }).catch((error: unknown) => {
      throw error instanceof HttpFailure ? unanswered(action, error) : error;
    });
    if ((response.status >= 200 && response.status < 300) || accepts?.(response)) return response;
    throw refusal(action, response);
  }
}

export function parseAnswer<T>(text: string, { action }: Call): T {
  try {
    return JSON.parse(text) as T;
  } catch (cause) {
    const message = `Could not ${action}: the answer is not JSON; check that this is the broker's admin URL`;
    throw new AdminError("BAD_RESPONSE", message, { cause });
  }
}
