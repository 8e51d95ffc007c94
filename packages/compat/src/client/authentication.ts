import { fileURLToPath } from "node:url";
import type { AuthOptions, OAuth2Options } from "@pulsekit/client";
import { checkConfig } from "../config-check.ts";
import { compatError, invalidOption } from "../errors.ts";

/** Any of the login methods. */
export type Authentication =
  AuthenticationTls | AuthenticationToken | AuthenticationBasic | AuthenticationOauth2 | AuthenticationAthenz;

/** The OAuth2 client credentials flow. Give `client_id` and `client_secret`, or `private_key`. */
export interface Oauth2Config {
  /** "client_credentials", the only flow. */
  type: string;
  issuer_url: string;
  client_id?: string;
  client_secret?: string;
  /** JSON with `client_id` and `client_secret`: a path, a `file://` URL or a `data:application/json;base64,` URL. */
  private_key?: string;
  audience?: string;
  scope?: string;
}

/** An Athenz login by service key. Not supported. */
export interface AthenzConfig {
  tenantDomain: string;
  tenantService: string;
  providerDomain: string;
  privateKey: string;
  ztsUrl: string;
  keyId?: string;
  principalHeader?: string;
  roleHeader?: string;
  caCert?: string;
  tokenExpirationTime?: string;
}

/** An Athenz login by certificate. Not supported. */
export interface AthenzX509Config
  extends Pick<AthenzConfig, "providerDomain" | "privateKey" | "ztsUrl" | "roleHeader" | "caCert"> {
  x509CertChain: string;
}

export interface Login {
  readonly auth: AuthOptions;
  readonly certificate?: { readonly certificatePath: string; readonly privateKeyPath: string };
}

/** Kept off the objects, so that printing a configuration shows no secret. */
const logins = new WeakMap<object, Login>();
const INLINE_JSON = "data:application/json;base64,";

/** Logs in with a client certificate. */
export class AuthenticationTls {
  constructor(params: { certificatePath: string; privateKeyPath: string }) {
    requireStrings(params, ["certificatePath", "privateKeyPath"]);
    checkConfig("AuthenticationTls", params, { certificatePath: "string", privateKeyPath: "string" });
    logins.set(this, { auth: { method: "tls", credentials: () => "" }, certificate: { ...params } });
  }
}

/** Logs in with a token. A function is asked again whenever the broker wants a fresh one. */
export class AuthenticationToken {
  constructor(params: { token: string | (() => string) | (() => Promise<string>) }) {
    requireStrings(params, typeof params?.token === "function" ? [] : ["token"]);
    checkConfig("AuthenticationToken", params, { token: "unchecked" });
    const { token } = params;
    // As a function, so that an empty token is for the broker to judge: an open one takes it.
    logins.set(this, { auth: { token: typeof token === "function" ? token : () => token } });
  }
}

/** Logs in with a user name and a password. */
export class AuthenticationBasic {
  constructor(params: { username: string; password: string }) {
    requireStrings(params, ["username", "password"]);
    checkConfig("AuthenticationBasic", params, { username: "string", password: "string" });
    logins.set(this, { auth: { username: params.username, password: params.password } });
  }
}

/** Logs in with tokens from an OAuth2 issuer. */
export class AuthenticationOauth2 {
  constructor(params: Oauth2Config | string) {
    const config = typeof params === "string" ? parseObject<Oauth2Config>(params) : params;
    checkConfig("AuthenticationOauth2", config, {
      type: ["client_credentials"],
      issuer_url: "string",
      client_id: "string",
      client_secret: "string",
      private_key: "string",
      audience: "string",
      scope: "string",
    });
    const { issuer_url: issuerUrl, audience, scope } = config;
    const oauth2 = { issuerUrl, audience: audience || undefined, scope: scope || undefined, ...credentialsOf(config) };
    logins.set(this, { auth: { oauth2 } });
  }
}

/** Not supported: the constructor throws. */
export class AuthenticationAthenz {
  constructor(_params: string | AthenzConfig | AthenzX509Config) {
    throw compatError(
      "UNSUPPORTED",
      'Athenz is not supported. Use @pulsekit/client with auth: { method: "athenz", credentials }, which gives a role token',
    );
  }
}

export function loginOf(authentication: Authentication | undefined, option: string): Login | undefined {
  const login = authentication && logins.get(authentication);
  if (authentication && !login) throw invalidOption(`${option} must be a Pulsar authentication object`);
  return login ?? undefined;
}

function requireStrings<Params extends object>(params: Params, names: readonly (keyof Params)[]): void {
  if (typeof params !== "object" || params === null) throw invalidOption("Authentication parameter must be a object");
  if (names.some((name) => typeof params[name] !== "string")) throw invalidOption("Missing required parameter");
}

function credentialsOf({ private_key: key, client_id, client_secret }: Partial<Oauth2Config>): OAuth2Options {
  if (!key) return { clientId: client_id, clientSecret: client_secret };
  if (!key.startsWith(INLINE_JSON))
    return { keyFile: key.startsWith("file:///") ? fileURLToPath(key) : key.replace(/^file:(\/\/)?/, "") };
  const inline = parseObject<Oauth2Config>(Buffer.from(key.slice(INLINE_JSON.length), "base64").toString());
  return { clientId: inline.client_id, clientSecret: inline.client_secret };
}

function parseObject<Parsed extends object>(json: string): Parsed {
  try {
    return { ...(JSON.parse(json) as Parsed) };
  } catch {
    // The parser's message would quote the secret.
    throw invalidOption("Authentication parameter must be a JSON string for oauth2");
  }
}
