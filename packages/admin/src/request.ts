import type { WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { invalidOption } from "./options.ts";
import { parseAnswer, type Rest } from "./rest.ts";

/** What `request` sends besides the path. */
export interface RawRequestOptions extends WaitOptions {
  /** The query parameters. Their names and values are escaped for you. */
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Sent as JSON. */
  readonly body?: unknown;
}

/** A successful answer to `request`. */
export interface RawAnswer {
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly bytes: Uint8Array;
  readonly text: string;
  /** The parsed body, or `undefined` if it is empty. Throws `BAD_RESPONSE` if it is not JSON. */
  json<T = unknown>(): T;
}

/** Access to the admin routes that have no method of their own. */
export interface RawRequests {
  /**
   * Sends one request with this client's authentication, hosts, time limit and errors. `path` is as in Pulsar's REST
   * reference, such as "/admin/v2/clusters", with the names in it already escaped.
   */
  request(method: "GET" | "PUT" | "POST" | "DELETE", path: string, options?: RawRequestOptions): Promise<RawAnswer>;
}

const METHODS = ["GET", "PUT", "POST", "DELETE"];
/** A URL parser would drop or resolve these, and the request would go to another route than the one that is written. */
const REWRITTEN = /[#\\\p{Cc}]|^[^?]*\/(\.|%2e){1,2}([/?]|$)/iu;

export function rawRequests(rest: Rest): RawRequests {
  return {
    async request(method, path, options = {}) {
      warnOfUnknownOptions("request", options, { query: true, body: true, signal: true });
      const { query = {}, body, signal } = options;
      if (!METHODS.includes(method)) throw invalidOption(`The method of a request is one of ${METHODS.join(", ")}`);
      if (typeof path !== "string" || !path.startsWith("/") || REWRITTEN.test(path))
        throw invalidOption('The path of a request is like "/admin/v2/clusters": no host, no ".." and no "#"');
      if (method === "GET" && body !== undefined) throw invalidOption("A GET request takes no body");
      const pairs = Object.entries(query).flatMap(([name, value]) =>
        value === undefined ? [] : `${encodeURIComponent(name)}=${encodeURIComponent(value)}`,
      );
      const search = pairs.length === 0 ? "" : `${path.includes("?") ? "&" : "?"}${pairs.join("&")}`;
      const action = `${method} ${path.replace(/\?.*/, "")}`;
      const call = { action, body, headers: { accept: "application/json, */*;q=0.5" }, signal };
      // `exchange` takes paths relative to /admin/v2, so go up two levels.
      const { status, headers, bytes, text } = await rest.exchange(method, `/../..${path}${search}`, call);
      return { status, headers, bytes, text, json: <T>() => (text === "" ? undefined : parseAnswer(text, call)) as T };
    },
  };
}
