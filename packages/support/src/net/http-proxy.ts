// Reaches a server through a company's HTTP proxy. Node has this built in only from 22.21. `https-proxy-agent` is not
// used, for two reasons: when a server is given by IP address it checks the certificate against the wrong name, and it
// logs the proxy's password.
import type { ClientRequestArgs, OutgoingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import type { Duplex } from "node:stream";
import type { ConnectionOptions } from "node:tls";
import { urlToHttpOptions } from "node:url";
import { Dialer } from "./dialer.ts";
import { HttpFailure } from "./http-failure.ts";

export const PROXY_WANTS_AUTHENTICATION = 407;

/** A proxy's URL, or true for the one that the environment names. */
export type ProxyOption = string | boolean | undefined;

/** As for curl, a proxy may be given as `host:port`. */
export function parseProxyUrl(text: string): URL | undefined {
  const whole = text.includes("://") ? text : `http://${text}`;
  // In `user:12/34@host`, a part of the password would be taken for a port, and then appear in errors.
  return /^http:\/\/[^/\\?#]*([/\\?#][^@]*)?$/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

/** The proxy that `HTTPS_PROXY` or `HTTP_PROXY` names for this URL, unless `NO_PROXY` exempts its host. */
export function proxyInEnvironment({ protocol, hostname, host }: URL): string | undefined {
  const variable = (name: string): string | undefined => process.env[name] || process.env[name.toUpperCase()];
  const isExempt = (variable("no_proxy") ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || [hostname, host].some((name) => `.${name}`.endsWith(`.${entry}`)));
  return isExempt ? undefined : variable(`${protocol.slice(0, -1)}_proxy`) || undefined;
}

/** The proxy to take for `url`, if any. */
export function proxyFor(option: ProxyOption, url: URL): URL | undefined {
  const text = option === true ? proxyInEnvironment(url) : option;
  if (!text) return undefined;
  const proxy = parseProxyUrl(text);
  if (!proxy) throw new HttpFailure("unreachable", url, "the proxy that the environment names is not an http:// URL");
  return proxy;
}

/** What Node's `request` needs to reach `url` through the proxy. */
export async function routeThrough(
  proxy: URL,
  url: URL,
  tls: ConnectionOptions | undefined,
  signal: AbortSignal,
): Promise<Omit<ClientRequestArgs, "headers"> & { headers?: OutgoingHttpHeaders }> {
  const { hostname, port = 80 } = urlToHttpOptions(new URL(proxy.origin));
  // As for curl, a percent sign that begins no escape stands for itself.
  const auth =
    (proxy.username || proxy.password) && `${percentDecode(proxy.username)}:${percentDecode(proxy.password)}`;
  const headers = auth ? { "proxy-authorization": `Basic ${Buffer.from(auth).toString("base64")}` } : {};
  if (url.protocol === "http:") {
    const path = `${url.origin}${url.pathname}${url.search}`;
    return { hostname, port, path, headers: { ...headers, host: url.host } };
  }
  const authority = `${url.hostname}:${url.port || 443}`;
  const socket = await openTunnel({
    hostname,
    port,
    path: authority,
    headers: { ...headers, host: authority },
    signal,
  });
  const { connect } = await import("node:tls");
  const host = urlToHttpOptions(url).hostname ?? "";
  const settings = { ...tls, socket, host, servername: isIP(host) ? "" : host };
  return { agent: undefined, defaultPort: 443, createConnection: () => connect(settings) };
}

/** The error for a status with which a proxy has turned a request down. */
export function proxyRefusal(status: number | undefined): Error {
  return new Error(
    `it answered ${status}${status === PROXY_WANTS_AUTHENTICATION ? ", and wants a user and password" : ""}`,
  );
}

async function openTunnel(options: ClientRequestArgs): Promise<Duplex> {
  const { Agent, request } = await import("node:http");
  const dialling = { agent: new Dialer().adopt(new Agent()), dialLimits: { signal: options.signal } };
  return new Promise((resolve, reject) => {
    const asked = request({ ...options, ...dialling, method: "CONNECT" });
    asked.on("error", reject).end();
    asked.on("connect", ({ statusCode }, socket) => {
      if (statusCode === 200) return resolve(socket);
      socket.destroy();
      reject(proxyRefusal(statusCode));
    });
  });
}
