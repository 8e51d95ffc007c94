import { clientError } from "../errors.ts";

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
}

export interface ServiceUrl {
  readonly protocol: "pulsar" | "http";
  readonly addresses: readonly Address[];
}

const DEFAULT_PORTS: Readonly<Record<string, number>> = { pulsar: 6650, "pulsar+ssl": 6651, http: 80, https: 443 };
const URL_PARTS = /^([a-z+]+):\/\/([^/?#]+)\/?$/;
const HOST_AND_PORT = /^(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/;

/** Reads `scheme://host[:port][,host[:port]...]`. Throws `INVALID_OPTION`. */
export function parseServiceUrl(url: string): ServiceUrl {
  // Checked first, so that the errors below can quote the URL.
  if (/[@?]/.test(url))
    throw clientError(
      "INVALID_OPTION",
      "A service URL takes no credentials or query. Pass credentials in the `auth` option",
    );
  const invalid = (problem: string): Error =>
    clientError("INVALID_OPTION", `The service URL ${JSON.stringify(url)} ${problem}`);
  const [, scheme = "", hosts = ""] = URL_PARTS.exec(url.trim()) ?? [];
  if (!Object.hasOwn(DEFAULT_PORTS, scheme))
    throw invalid("must look like pulsar://host:6650, or start with pulsar+ssl://, http:// or https://");
  const addresses = hosts.split(/[,;]/).map((text) => {
    const [, ipv6, name, portText] = HOST_AND_PORT.exec(text.trim().replace(`${scheme}://`, "")) ?? [];
    const host = ipv6 ?? name;
    const port = Number(portText ?? DEFAULT_PORTS[scheme]);
    if (host === undefined || port < 1 || port > 65_535)
      throw invalid(`has a bad host or port in ${JSON.stringify(text)}`);
    return { host, port, tls: scheme === "pulsar+ssl" || scheme === "https" };
  });
  return { protocol: scheme.startsWith("http") ? "http" : "pulsar", addresses };
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
