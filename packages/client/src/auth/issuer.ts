import { systemClock, withTimeout } from "@pulsekit/support";
import { type HttpRequest, type HttpResponse, httpRequest, jsonField, jsonText } from "../connection/http.ts";
import { causedError, clientError } from "../errors.ts";

const REQUEST_TIMEOUT_MS = 10_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** A client as its OAuth2 issuer knows it. */
export interface Registration {
  readonly issuerUrl: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly audience?: string | undefined;
  readonly scope?: string | undefined;
  readonly ca?: string | Buffer | undefined;
}

export interface Grant {
  readonly token: string;
  readonly askedAt: number;
  /** 0 if the issuer does not say. */
  readonly lifetimeMs: number;
}

interface Answer extends HttpResponse {
  readonly url: URL;
}

/** Finds the issuer's token endpoint, and asks it for a token by the client credentials grant. */
export async function requestGrant(client: Registration, signal: AbortSignal): Promise<Grant> {
  const issuer = new URL(client.issuerUrl);
  const request = { tls: { ca: client.ca }, signal };
  const discovery = await discover(issuer, request);
  const metadata = bodyOf(discovery);
  const endpoint = nextUrl(jsonText(metadata, "token_endpoint"), discovery.url);
  if (!endpoint) throw failure(issuer, "names no token endpoint that is safe to send a secret to");

  const methods = jsonField(metadata, "token_endpoint_auth_methods_supported");
  const listed = Array.isArray(methods);
  const basicOnly = listed && methods.includes("client_secret_basic") && !methods.includes("client_secret_post");
  const askedAt = Date.now();
  let answer = await ask(endpoint, { ...request, ...tokenRequest(client, basicOnly) });
  // The form is what Pulsar's own clients use, but Basic is the only way that RFC 6749 makes every issuer take.
  if (!listed && (answer.status === 401 || errorOf(answer) === "invalid_client"))
    answer = await ask(endpoint, { ...request, ...tokenRequest(client, true) });

  const grant = bodyOf(answer);
  const token = jsonText(grant, "access_token")?.trim();
  if (!token) throw failure(issuer, "gave no access token");
  return { token, askedAt, lifetimeMs: (Number(jsonField(grant, "expires_in")) || 0) * 1000 };
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** OpenID Connect puts its document after the issuer's path, and RFC 8414 before it. */
async function discover(issuer: URL, request: HttpRequest): Promise<Answer> {
  const { origin, pathname, search } = issuer;
  const path = pathname.replace(/\/$/, "");
  const openId = await follow(new URL(`${origin}${path}/.well-known/openid-configuration${search}`), request);
  if (openId.status !== 404) return openId;
  const oauth = await follow(new URL(`${origin}/.well-known/oauth-authorization-server${path}${search}`), request);
  return oauth.status === 404 ? openId : oauth;
}

async function follow(first: URL, request: HttpRequest): Promise<Answer> {
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const answer = await ask(url, request);
    if (!REDIRECTS.has(answer.status)) return answer;
    const next = nextUrl(answer.location, url);
    if (!next) throw failure(url, "redirects to a URL that is invalid or less secure than its own");
    url = next;
  }
  throw failure(first, `redirects more than ${MAX_REDIRECTS} times`);
}

/** What comes over plain text can be forged, and would choose where the secret goes. So TLS is never left. */
function nextUrl(text: string | undefined, from: URL): URL | undefined {
  const url = text !== undefined && URL.canParse(text, from.href) ? new URL(text, from) : undefined;
  return url?.protocol === "https:" || url?.protocol === from.protocol ? url : undefined;
}

function tokenRequest(client: Registration, basic: boolean): Pick<HttpRequest, "form" | "headers"> {
  const { clientId, clientSecret, audience, scope } = client;
  const form = new URLSearchParams({ grant_type: "client_credentials" });
  if (audience) form.set("audience", audience);
  if (scope) form.set("scope", scope);
  if (basic) {
    const login = Buffer.from(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
    return { form, headers: { authorization: `Basic ${login.toString("base64")}` } };
  }
  form.set("client_id", clientId);
  form.set("client_secret", clientSecret);
  return { form };
}

async function ask(url: URL, request: HttpRequest): Promise<Answer> {
  try {
    const timedOut = (): Error => new Error(`no answer within ${REQUEST_TIMEOUT_MS} ms`);
    const limit = { clock: systemClock, timeoutMs: REQUEST_TIMEOUT_MS, timedOut, signal: request.signal };
    return { ...(await withTimeout(limit, (signal) => httpRequest(url, { ...request, signal }))), url };
  } catch (error) {
    throw causedError("AUTHENTICATION_FAILED", `Cannot reach the OAuth2 issuer ${url.origin}`, error, true);
  }
}

function bodyOf(answer: Answer): unknown {
  const { status, json, url } = answer;
  if (status === 200) return json;
  const reason = errorOf(answer);
  const message = `The OAuth2 issuer answered ${status}${reason ? ` (${reason})` : ""} at ${url.origin}${url.pathname}. Check auth.oauth2`;
  throw clientError("AUTHENTICATION_FAILED", message, { retriable: status >= 500 || status === 429 });
}

/** Only the standard error code is passed on: an issuer's free text may echo the secret. */
function errorOf({ json }: Answer): string | undefined {
  return /^(invalid|unauthorized|unsupported|access)_[a-z_]+$/.exec(jsonText(json, "error") ?? "")?.[0];
}

function failure(issuer: URL, what: string): Error {
  return clientError("AUTHENTICATION_FAILED", `The OAuth2 issuer ${issuer.origin} ${what}`);
}
