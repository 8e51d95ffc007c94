import type { WaitOptions } from "@pulsekit/contracts";
import { checkInteger, looseBoolean, warnOfUnknownOptions, warnOnce } from "@pulsekit/support";
import type { OAuth2Options } from "@pulsekit/support/net";
import { AdminError } from "./error.ts";

/**
 * How to authenticate. The result of `createAuthentication` from `@pulsekit/client` is accepted too, so that a client
 * and an admin client can share their tokens.
 */
export type AdminAuth =
  | { readonly token: string | (() => string | Promise<string>) }
  | { readonly tokenFile: string }
  | { readonly username: string; readonly password: string }
  | { readonly oauth2: OAuth2Options }
  | {
      readonly method: string;
      credentials(challenge?: undefined, options?: WaitOptions): Uint8Array | string | Promise<Uint8Array | string>;
    };

/** TLS settings for an `https://` URL. Certificates and keys are PEM contents, not paths. */
export interface AdminTlsOptions {
  /** The authorities to trust. Default: Node's. */
  readonly ca?: string | Buffer | readonly (string | Buffer)[] | undefined;
  /** The client's certificate, for mutual TLS. */
  readonly cert?: string | Buffer | undefined;
  /** The private key of `cert`. */
  readonly key?: string | Buffer | undefined;
  /** Default true. */
  readonly verifyHostname?: boolean | undefined;
  /** Accepts any certificate. Default false. */
  readonly allowInsecure?: boolean | undefined;
}

/** Where the admin API is, and how to reach it. */
export interface AdminOptions {
  /**
   * Such as `http://127.0.0.1:8080`. With several hosts, as in `http://a:8080,b:8080`, the next host is tried when one
   * is down. A path in the URL is kept as a prefix of every request.
   */
  readonly url: string;
  /** Default: no authentication. */
  readonly auth?: AdminAuth | undefined;
  readonly tls?: AdminTlsOptions | undefined;
  /** How long one request may take, redirects included. Default 30,000. */
  readonly timeoutMs?: number | undefined;
}

/** Options of a deletion. */
export interface DeleteOptions extends WaitOptions {
  /** Deletes the resource even while it is in use. Default false. */
  readonly force?: boolean | undefined;
}

const UNDER_AUTH = "It belongs under auth";
const HINTS = {
  token: "It belongs under auth, as in { url, auth: { token } }",
  tokenFile: UNDER_AUTH,
  username: UNDER_AUTH,
  password: UNDER_AUTH,
  oauth2: UNDER_AUTH,
  ca: "It belongs under tls",
  cert: "It belongs under tls",
  key: "It belongs under tls",
  allowInsecure: "It belongs under tls",
  verifyHostname: "It belongs under tls",
};

/** Warns of options that will have no effect. */
export function reviewAdminOptions(options: AdminOptions): void {
  warnOfUnknownOptions("createAdmin", options, { url: true, auth: true, tls: true, timeoutMs: true }, { hints: HINTS });
  // The client takes `tls: true` for the defaults, which is also what it means here.
  const tls = typeof options.tls === "boolean" ? undefined : options.tls;
  const known = { ca: true, cert: true, key: true, verifyHostname: true, allowInsecure: true } as const;
  warnOfUnknownOptions("createAdmin.tls", tls, known);
  for (const name of ["verifyHostname", "allowInsecure"] as const) {
    if (typeof (tls?.[name] ?? false) !== "boolean")
      warnOnce(`createAdmin.tls.${name} must be true or false. The value given is ignored, and the check stays on`);
  }
}

/** The signal of a call that has no other option. */
export function signalOf(call: string, options: WaitOptions | undefined): AbortSignal | undefined {
  warnOfUnknownOptions(call, options, { signal: true });
  return options?.signal;
}

/** Reads the options of a deletion. `query` is the URL query that forces the deletion, or else empty. */
export function readDeleteOptions(call: string, options: DeleteOptions = {}): WaitOptions & { readonly query: string } {
  warnOfUnknownOptions(call, options, { force: true, signal: true });
  return { query: looseBoolean(`${call}.force`, options.force, false) ? "?force=true" : "", signal: options.signal };
}

export function invalidOption(message: string): AdminError {
  return new AdminError("INVALID_OPTION", message);
}

export function requireInteger(name: string, value: number, least: number, most?: number): number {
  return checkInteger(name, value, least, most, invalidOption);
}
