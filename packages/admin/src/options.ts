import type { WaitOptions } from "@pulsekit/contracts";
import { AdminError } from "./error.ts";

/** How to log in. For OAuth2, pass what `createAuthentication` of `@pulsekit/client` returns. */
export type AdminAuth =
  | { readonly token: string | (() => string | Promise<string>) }
  | { readonly tokenFile: string }
  | { readonly username: string; readonly password: string }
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
  /** Such as `http://127.0.0.1:8080`. A path is kept as a prefix. */
  readonly url: string;
  /** Default: no login. */
  readonly auth?: AdminAuth | undefined;
  readonly tls?: AdminTlsOptions | undefined;
  /** How long one request may take, redirects included. Default 30,000. */
  readonly timeoutMs?: number | undefined;
}

export function parseAdminUrl(text: string): URL {
  const url = typeof text === "string" && URL.canParse(text) ? new URL(text) : undefined;
  // The text is not repeated, as it may hold a password.
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new AdminError("INVALID_OPTION", "The admin URL must look like http://host:8080 or https://host:8443");
  }
  if (url.username !== "" || url.password !== "") {
    throw new AdminError("INVALID_OPTION", "The admin URL must not hold a login: give a username and password instead");
  }
  return url;
}

export function requireInteger(name: string, value: number, least: number, most: number = 2 ** 31 - 1): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new AdminError("INVALID_OPTION", `${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
