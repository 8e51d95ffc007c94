import type { WaitOptions } from "@pulsekit/contracts";
import { globalClock, withTimeout } from "@pulsekit/support";
import { HttpClient, HttpFailure, tlsSettings } from "@pulsekit/support/net";
import { type HeaderSource, headerSource } from "./auth.ts";
import { AdminError } from "./error.ts";
import { refusal, unanswered } from "./failures.ts";
import { type AdminOptions, parseAdminUrl, requireInteger } from "./options.ts";

const MAX_BODY_BYTES = 64 * 1024 * 1024;
/** A broker sends a call on to the owner with these. The others come from elsewhere, such as a sign-in page. */
const REDIRECTS = { statuses: [307, 308], max: 10 };

type Method = "GET" | "PUT" | "POST" | "DELETE";

export interface Call extends WaitOptions {
  /** Completes "Could not ..." in an error. */
  readonly action: string;
  readonly body?: unknown;
}

/** Sends requests below `/admin/v2`, with the login, a deadline and redirects. */
export class Rest {
  readonly #root: string;
  readonly #headers: HeaderSource;
  readonly #http: HttpClient;
  readonly #timeoutMs: number;

  constructor({ url, auth, tls, timeoutMs = 30_000 }: AdminOptions) {
    const { origin, pathname } = parseAdminUrl(url);
    this.#root = `${origin}${pathname.replace(/\/+$/, "")}/admin/v2`;
    this.#headers = headerSource(auth);
    this.#http = new HttpClient({ tls: tlsSettings(tls ?? {}), maxBodyBytes: MAX_BODY_BYTES });
    this.#timeoutMs = requireInteger("timeoutMs", timeoutMs, 1);
  }

  async get<T>(path: string, call: Call): Promise<T> {
    return parseAnswer<T>(await this.send("GET", path, call), call);
  }

  /** For a policy, which Pulsar gives as an empty answer while it is not set. */
  async getOptional<T>(path: string, call: Call): Promise<T | undefined> {
    const text = await this.send("GET", path, call);
    return text === "" ? undefined : (parseAnswer<T | null>(text, call) ?? undefined);
  }

  async send(method: Method, path: string, { action, body, signal: stop }: Call): Promise<string> {
    // A change whose answer was lost may have been made. Sent again, it would be made twice, or refused because of itself.
    const atMostOnce = method !== "GET";
    const url = new URL(this.#root + path);
    const timeoutMs = this.#timeoutMs;
    const timedOut = (): AdminError =>
      new AdminError("TIMEOUT", `Could not ${action}: no answer from ${url.origin} within ${timeoutMs} ms`, {
        retriable: true,
      });
    return withTimeout({ clock: globalClock, timeoutMs, timedOut, signal: stop }, async (signal) => {
      const headers = { ...(await this.#headers(signal)), "content-type": "application/json" };
      const request = { method, headers, body: JSON.stringify(body), redirects: REDIRECTS, atMostOnce, signal };
      const response = await this.#http.send(url, request).catch((error: unknown) => {
        throw error instanceof HttpFailure ? unanswered(action, error) : error;
      });
      if (response.status < 200 || response.status >= 300) throw refusal(action, response);
      return response.text;
    });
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
