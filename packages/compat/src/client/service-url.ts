import { invalidOption } from "../errors.ts";

export interface ServiceUrl {
  /** The URL in the form that `@pulsekit/client` accepts. It is absent if the URL has no usable host. */
  readonly url: string | undefined;
  readonly secure: boolean;
}

/**
 * For HTTP, the C++ client defaults to Pulsar's ports (8080 and 8081). The standard HTTP ports are tried after them.
 */
const DEFAULT_PORTS = new Map([
  ["pulsar", [6650]],
  ["pulsar+ssl", [6651]],
  ["http", [8080, 80]],
  ["https", [8081, 443]],
]);
const HOST = /^(\[[\da-f:.]+\]|[\w.-]+)$/i;
const HOST_AND_PORT = /^(?<host>\[[\da-f:.]+\]|[^:]*)(?::(?<port>[^:]*))?$/i;
const MAX_PORT = 65_535;

/**
 * Parses a URL as the C++ client does, and throws the same errors. A path, and anything after the digits of a port, is
 * ignored. This also accepts IPv6 addresses, semicolons between hosts, and a scheme before each host.
 */
export function parseServiceUrl(given: string): ServiceUrl {
  const invalid = (problem: string, part: string): Error => invalidOption(`${problem}: ${quotable(part, given)}`);
  const schemeEnd = given.indexOf("://");
  if (schemeEnd < 0) throw invalid("The scheme part is missing", given);
  if (schemeEnd === 0) throw invalid("Expected scheme name at index 0", given);
  const scheme = given.slice(0, schemeEnd);
  const defaultPorts = DEFAULT_PORTS.get(scheme);
  if (!defaultPorts) throw invalid("Invalid scheme", scheme);
  const authority = given.slice(schemeEnd + "://".length);
  if (authority.startsWith("/")) throw invalid("authority component is missing in service uri", given);
  if (authority === "") throw invalidOption("No service url is provided yet");

  const addresses = authority
    .split(",")
    .flatMap((entry) => entry.replaceAll(`${scheme}://`, "").replace(/\/.*/s, "").split(";"))
    .flatMap((address) => {
      const { host, port } = HOST_AND_PORT.exec(address.trim())?.groups ?? {};
      const ports = port === undefined ? defaultPorts : [Number.parseInt(port, 10)];
      if (ports.some((each) => Math.abs(each) >= 2 ** 31)) throw invalidOption("stoi");
      if (host === undefined || !ports.every((each) => each >= 0 && each <= MAX_PORT))
        throw invalid("invalid hostname", address);
      return HOST.test(host) ? ports.filter((each) => each > 0).map((each) => `${host}:${each}`) : [];
    });
  // In user:1234@host, the user's name would pass for the host, and the password for the port.
  const usable = addresses.length > 0 && !authority.includes("@");
  return { url: usable ? `${scheme}://${addresses.join()}` : undefined, secure: /^(pulsar\+ssl|https)$/.test(scheme) };
}

/** A URL with user information or a query may hold a secret, so no part of such a URL is quoted. */
function quotable(part: string, url: string): string {
  return /[@?]/.test(url) ? "(not shown, as the URL may hold a secret)" : part;
}
