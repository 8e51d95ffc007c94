import { readFile } from "node:fs/promises";
import { type HttpRequest, httpRequest, jsonField, jsonText, parseJson } from "../connection/http.ts";
import { causedError, clientError } from "../errors.ts";
import type { OptionReader } from "../support/option-reader.ts";

const REQUEST_TIMEOUT_MS = 10_000;
const RENEW_AT_SHARE_OF_LIFETIME = 0.9;

/** OAuth2 client credentials. Give `clientId` and `clientSecret`, or a `keyFile`. */
export interface OAuth2Options {
  /** Default: the key file's `issuer_url`. */
  readonly issuerUrl?: string | undefined;
  readonly clientId?: string | undefined;
  readonly clientSecret?: string | undefined;
  /** The path of a JSON file with `client_id` and `client_secret`. */
  readonly keyFile?: string | undefined;
  readonly audience?: string | undefined;
  readonly scope?: string | undefined;
  /** PEM: the authorities to trust for the issuer. Default: Node's. */
  readonly ca?: string | Buffer | undefined;
}

/** Fetches a token when first asked, and again once most of its lifetime has passed. Callers share a fetch. */
export function oauth2TokenSupplier(options: OptionReader<OAuth2Options>): () => Promise<string> {
  const settings: OAuth2Options = {
    issuerUrl: options.checked("issuerUrl", "an http or https URL", isHttpUrl),
    clientId: options.text("clientId"),
    clientSecret: options.text("clientSecret"),
    keyFile: options.text("keyFile"),
    audience: options.text("audience"),
    scope: options.text("scope"),
    ca: options.raw("ca"),
  };
  if (!settings.keyFile && !(settings.issuerUrl && settings.clientId && settings.clientSecret)) {
    throw options.invalid("keyFile", "or else issuerUrl, clientId and clientSecret are required");
  }
  let current: { token: string; renewAt: number } | undefined;
  let fetching: Promise<string> | undefined;
  const renew = async (): Promise<string> => {
    current = await fetchToken(settings);
    return current.token;
  };
  return async () => {
    if (current && Date.now() < current.renewAt) return current.token;
    fetching ??= renew().finally(() => (fetching = undefined));
    return fetching;
  };
}

async function fetchToken(settings: OAuth2Options): Promise<{ token: string; renewAt: number }> {
  const keys = settings.keyFile === undefined ? undefined : parseJson(await readFile(settings.keyFile, "utf8"));
  const issuerUrl = settings.issuerUrl ?? jsonText(keys, "issuer_url");
  const clientId = settings.clientId ?? jsonText(keys, "client_id");
  const clientSecret = settings.clientSecret ?? jsonText(keys, "client_secret");
  if (!issuerUrl || !isHttpUrl(issuerUrl) || !clientId || !clientSecret) {
    throw clientError(
      "AUTHENTICATION_FAILED",
      `The OAuth2 key file ${settings.keyFile} must be JSON with client_id, client_secret and issuer_url`,
    );
  }
  const tls = { ca: settings.ca };
  const discoveryUrl = new URL(`${issuerUrl.replace(/\/$/, "")}/.well-known/openid-configuration`);
  const endpoint = jsonText(await ask(discoveryUrl, { tls }), "token_endpoint");
  if (!endpoint || !isHttpUrl(endpoint) || (discoveryUrl.protocol === "https:" && !endpoint.startsWith("https:"))) {
    throw clientError(
      "AUTHENTICATION_FAILED",
      `The OAuth2 issuer ${discoveryUrl.origin} names no token endpoint that is safe to send a secret to`,
    );
  }

  const form = new URLSearchParams({
    grant_type: "client_credentials",
    client_id: clientId,
    client_secret: clientSecret,
  });
  if (settings.audience) form.set("audience", settings.audience);
  if (settings.scope) form.set("scope", settings.scope);
  const askedAt = Date.now();
  const grant = await ask(new URL(endpoint), { tls, form });
  const token = jsonText(grant, "access_token");
  if (!token)
    throw clientError("AUTHENTICATION_FAILED", `The OAuth2 issuer ${discoveryUrl.origin} gave no access token`);
  // A token of unknown lifetime is not kept.
  return {
    token,
    renewAt: askedAt + (Number(jsonField(grant, "expires_in")) || 0) * 1000 * RENEW_AT_SHARE_OF_LIFETIME,
  };
}

async function ask(url: URL, request: Omit<HttpRequest, "signal">): Promise<unknown> {
  const { status, json } = await httpRequest(url, {
    ...request,
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw causedError("AUTHENTICATION_FAILED", `Cannot reach the OAuth2 issuer ${url.origin}`, error, true);
  });
  if (status === 200) return json;
  // Only the standard error code is passed on: an issuer's free text may echo the secret.
  const [reason] = /^(invalid|unauthorized|unsupported|access)_[a-z_]+$/.exec(jsonText(json, "error") ?? "") ?? [];
  const message = `The OAuth2 issuer answered ${status}${reason ? ` (${reason})` : ""} at ${url.origin}${url.pathname}. Check auth.oauth2`;
  throw clientError("AUTHENTICATION_FAILED", message, { retriable: status >= 500 || status === 429 });
}

function isHttpUrl(text: string): boolean {
  return /^https?:\/\//.test(text) && URL.canParse(text);
}
