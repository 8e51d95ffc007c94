import { describeError, PulsekitError } from "@pulsekit/contracts";
import { systemClock, withTimeout } from "../index.ts";
import { HttpClient, type HttpRequest, REDIRECT_STATUSES, safeUrl } from "./http-client.ts";
import { HttpFailure } from "./http-failure.ts";
import { type ProxyOption, proxyInEnvironment } from "./http-proxy.ts";
import { jsonField, jsonText, parseJson } from "./json.ts";

const REQUEST_TIMEOUT_MS = 10_000;
const MAX_BODY_BYTES = 16 * 1024 * 1024;
const DISCOVERY = { redirects: { statuses: REDIRECT_STATUSES, max: 5 } };

/** A client as its OAuth2 issuer knows it. */
export interface Registration {
  readonly issuerUrl: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly audience?: string | undefined;
  readonly scope?: string | undefined;
  readonly ca?: string | Buffer | undefined;
  readonly proxy?: ProxyOption;
}

export interface Grant {
  readonly token: string;
  readonly askedAt: number;
  /** 0 if the issuer does not say. */
  readonly lifetimeMs: number;
}

interface Answer {
  readonly url: URL;
  readonly status: number;
  readonly json: unknown;
}

type Question = Omit<HttpRequest, "signal">;
type Ask = (url: URL, question: Question) => Promise<Answer>;

/** Finds the issuer's token endpoint, and asks it for a token by the client credentials grant. */
export async function requestGrant(client: Registration, signal: AbortSignal): Promise<Grant> {
  // Each token gets its own HTTP client, because an idle connection would end long before the next token is due.
  const http = new HttpClient({ tls: { ca: client.ca }, proxy: client.proxy, maxBodyBytes: MAX_BODY_BYTES });
  try {
    return await negotiate(client, (url, question) => askIssuer(http, url, question, signal, client.proxy));
  } finally {
    http.close();
  }
}

async function negotiate(client: Registration, ask: Ask): Promise<Grant> {
  const issuer = new URL(client.issuerUrl);
  const discovery = await discover(issuer, ask);
  const metadata = bodyOf(discovery);
  const endpoint = safeUrl(jsonText(metadata, "token_endpoint"), discovery.url);
  if (!endpoint) throw failure(issuer, "names no token endpoint that is safe to send a secret to");

  const methods = jsonField(metadata, "token_endpoint_auth_methods_supported");
  const listed = Array.isArray(methods);
  const basicOnly = listed && methods.includes("client_secret_basic") && !methods.includes("client_secret_post");
  const askedAt = Date.now();
  let answer = await ask(endpoint, tokenRequest(client, basicOnly));
  // Pulsar's own clients send the secret in the form body, so that is tried first. HTTP Basic is the fallback, as it is
  // the only method that RFC 6749 requires every issuer to accept.
  if (!listed && (answer.status === 401 || errorOf(answer) === "invalid_client"))
    answer = await ask(endpoint, tokenRequest(client, true));

  const grant = bodyOf(answer);
  const token = jsonText(grant, "access_token")?.trim();
  if (!token) throw failure(issuer, "gave no access token");
  return { token, askedAt, lifetimeMs: (Number(jsonField(grant, "expires_in")) || 0) * 1000 };
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** OpenID Connect puts its document after the issuer's path, and RFC 8414 before it. */
async function discover(issuer: URL, ask: Ask): Promise<Answer> {
  const { origin, pathname, search } = issuer;
  const path = pathname.replace(/\/$/, "");
  const openId = await ask(new URL(`${origin}${path}/.well-known/openid-configuration${search}`), DISCOVERY);
  if (openId.status !== 404) return openId;
  const oauth = await ask(new URL(`${origin}/.well-known/oauth-authorization-server${path}${search}`), DISCOVERY);
  return oauth.status === 404 ? openId : oauth;
}

function tokenRequest(client: Registration, basic: boolean): Question {
  const { clientId, clientSecret, audience, scope } = client;
  const form = new URLSearchParams({ grant_type: "client_credentials" });
  if (audience) form.set("audience", audience);
  if (scope) form.set("scope", scope);
  const headers: Record<string, string> = { "content-type": "application/x-www-form-urlencoded" };
  if (basic) {
    const login = Buffer.from(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
    headers.authorization = `Basic ${login.toString("base64")}`;
  } else {
    form.set("client_id", clientId);
    form.set("client_secret", clientSecret);
  }
  return { method: "POST", headers, body: form.toString() };
}

async function askIssuer(
  http: HttpClient,
  first: URL,
  question: Question,
  stop: AbortSignal,
  proxy: ProxyOption,
): Promise<Answer> {
  const timedOut = (): Error => new Error(`no answer within ${REQUEST_TIMEOUT_MS} ms`);
  const limit = { clock: systemClock, timeoutMs: REQUEST_TIMEOUT_MS, timedOut, signal: stop };
  try {
    const { url, status, text } = await withTimeout(limit, (signal) => http.send(first, { ...question, signal }));
    return { url, status, json: parseJson(text) };
  } catch (error) {
    const known = error instanceof HttpFailure ? error : undefined;
    if (known && known.kind !== "unreachable") throw failure(known.url, known.message);
    const url = known?.url ?? first;
    const hasUnusedProxy = proxy === undefined && proxyInEnvironment(url) !== undefined;
    const advice = hasUnusedProxy ? ". The environment names an HTTP proxy, which oauth2.proxy: true would use" : "";
    const message = `Cannot reach the OAuth2 issuer ${url.origin}: ${describeError(error)}${advice}`;
    throw new PulsekitError("AUTHENTICATION_FAILED", message, { cause: known?.cause ?? error, retriable: true });
  }
}

function bodyOf(answer: Answer): unknown {
  const { status, json, url } = answer;
  if (status === 200) return json;
  const reason = errorOf(answer);
  const message = `The OAuth2 issuer answered ${status}${reason ? ` (${reason})` : ""} at ${url.origin}${url.pathname}. Check auth.oauth2`;
  throw new PulsekitError("AUTHENTICATION_FAILED", message, { retriable: status >= 500 || status === 429 });
}

/** Only the standard error code is passed on: an issuer's free text may echo the secret. */
function errorOf({ json }: Answer): string | undefined {
  return /^(invalid|unauthorized|unsupported|access)_[a-z_]+$/.exec(jsonText(json, "error") ?? "")?.[0];
}

function failure(issuer: URL, what: string): Error {
  return new PulsekitError("AUTHENTICATION_FAILED", `The OAuth2 issuer ${issuer.origin} ${what}`);
}
