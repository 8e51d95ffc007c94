import { once } from "node:events";
import type { WaitOptions } from "@pulsekit/contracts";
import { authHeaders, type HeaderSource } from "./auth.ts";
import { AdminError } from "./error.ts";
import { exchange } from "./exchange.ts";
import { refusal, unreachable } from "./failures.ts";
import { type AdminOptions, type AdminTlsOptions, parseAdminUrl, requireInteger } from "./options.ts";

const MAX_REDIRECTS = 10;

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
  readonly #tls: AdminTlsOptions;
  readonly #timeoutMs: number;

  constructor({ url, auth, tls = {}, timeoutMs = 30_000 }: AdminOptions) {
    const { origin, pathname } = parseAdminUrl(url);
    this.#root = `${origin}${pathname.replace(/\/+$/, "")}/admin/v2`;
    this.#headers = authHeaders(auth);
    this.#tls = tls;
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

  async send(method: Method, path: string, call: Call): Promise<string> {
    call.signal?.throwIfAborted();
    const url = new URL(this.#root + path);
    const stop = new AbortController();
    const abort = (): void => stop.abort(call.signal?.reason);
    call.signal?.addEventListener("abort", abort);
    const timer = setTimeout(() => {
      const message = `Could not ${call.action}: no answer from ${url.origin} within ${this.#timeoutMs} ms`;
      stop.abort(new AdminError("TIMEOUT", message, { retriable: true }));
    }, this.#timeoutMs);
    try {
      // The race also ends a wait for credentials that ignores the signal.
      const text = await Promise.race([once(stop.signal, "abort"), this.#follow(method, url, call, stop.signal)]);
      if (typeof text === "string") return text;
      throw stop.signal.reason;
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      call.signal?.removeEventListener("abort", abort);
    }
  }

  async #follow(method: Method, first: URL, { action, body }: Call, signal: AbortSignal): Promise<string> {
    const headers = {
      ...(await this.#headers(signal)),
      "content-type": "application/json",
      accept: "application/json",
    };
    const request = { method, headers, body: JSON.stringify(body), tls: this.#tls, signal };
    const badRedirect = (why: string): AdminError => new AdminError("BAD_RESPONSE", `Could not ${action}: ${why}`);
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await exchange(url, request).catch((error: unknown) => {
        throw error instanceof AdminError ? error : unreachable(action, url, error);
      });
      const { status, location } = response;
      if (status >= 200 && status < 300) return response.text;
      if ((status !== 307 && status !== 308) || location === undefined) throw refusal(action, url, response);
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      // The login goes along to the owning broker, so never from TLS to plain text.
      if (next?.protocol !== "https:" && next?.protocol !== url.protocol) {
        throw badRedirect(`${url.host} redirects to a URL that is invalid or less secure than its own`);
      }
      url = next;
    }
    throw badRedirect(`the brokers redirected it more than ${MAX_REDIRECTS} times`);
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
