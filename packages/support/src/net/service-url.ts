import { domainToASCII } from "node:url";

const DEFAULT_PORTS: Readonly<Record<string, number>> = { pulsar: 6650, "pulsar+ssl": 6651, http: 80, https: 443 };
const BEFORE_NEXT_URL = /[,;]\s*(?=[a-z+]+:\/\/)/i;
const URL_PARTS = /^([a-z+]+):\/\/([^/?#]*)([^?#]*)/i;
const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([^\s:[\]]+))(?::(\d*))?$/i;

/** One host of a service URL. */
export interface ServiceHost {
  /** An IPv6 address has no brackets. */
  readonly host: string;
  readonly port: number;
  /** The path after the host, or after the list of hosts, without a trailing slash. */
  readonly path: string;
}

/** A Pulsar service URL, which may name several hosts. */
export interface ParsedServiceUrl {
  /** In lower case. */
  readonly scheme: string;
  /** At least one. */
  readonly hosts: readonly ServiceHost[];
  /** Whether the URL held a user or a password. They are ignored, as in Java's client and admin client. */
  readonly hadCredentials: boolean;
}

/** What one kind of URL may be, and how to refuse it. */
export interface ServiceUrlRules {
  readonly schemes: readonly string[];
  /** Completes "must look like ...". */
  readonly example: string;
  /** `problem` completes "The URL ...", and quotes nothing that could be a secret. */
  invalid(problem: string): Error;
}

/** Reads `scheme://host[:port][,host[:port]...][/path]`, or a list of such URLs. A semicolon may stand for a comma. */
export function readServiceUrl(text: string, rules: ServiceUrlRules): ParsedServiceUrl {
  const hosts: ServiceHost[] = [];
  let scheme: string | undefined;
  let hadCredentials = false;
  for (const url of text.trim().split(BEFORE_NEXT_URL)) {
    const [, written = "", authority = "", path = ""] = URL_PARTS.exec(url.trim()) ?? [];
    scheme ??= written.toLowerCase();
    if (!rules.schemes.includes(scheme)) throw rules.invalid(`must look like ${rules.example}`);
    // Otherwise a client that is meant to use TLS could go on to a host without it.
    if (written.toLowerCase() !== scheme) throw rules.invalid(`must have the scheme ${scheme}:// for all of its hosts`);
    hadCredentials ||= authority.includes("@");
    if (hasStraySign(url, authority))
      throw rules.invalid("has an @ that may be part of a password. Pass credentials in the `auth` option");
    for (const item of authority.slice(authority.indexOf("@") + 1).split(/[,;]/)) {
      if (item.trim() === "") continue;
      const host = readHost(item.slice(item.lastIndexOf("@") + 1).trim(), DEFAULT_PORTS[scheme]);
      // The error does not quote the item: in a URL that lacks its host, the item is the user and the password.
      if (!host) throw rules.invalid(`has a bad host or port in place ${hosts.length + 1} of its list`);
      hosts.push({ ...host, path: path.replace(/(?<!\/)\/+$/, "") });
    }
  }
  if (scheme === undefined || hosts.length === 0) throw rules.invalid(`must look like ${rules.example}`);
  return { scheme, hosts, hadCredentials };
}

/** `host:port`, with brackets around an IPv6 address. */
export function formatHost({ host, port }: Pick<ServiceHost, "host" | "port">): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/**
 * In `user:a@b,c@host` or `user:a@b/c@host`, a part of the password would be mistaken for a host. The client would
 * connect to it and show it in errors.
 */
function hasStraySign(url: string, authority: string): boolean {
  if (!authority.includes("@")) return false;
  if (url.includes("@", url.indexOf("://") + "://".length + authority.length)) return true;
  const userOf = (text: string): string | undefined => text.trim().split(/[:@]/, 1)[0];
  const laterHosts = authority.slice(authority.indexOf("@")).split(/[,;]/).slice(1);
  return laterHosts.some((item) => item.includes("@") && userOf(item) !== userOf(authority));
}

function readHost(text: string, defaultPort: number | undefined): Omit<ServiceHost, "path"> | undefined {
  const [, ipv6, name = "", portText] = HOST_AND_PORT.exec(text.replace(/%3a/gi, ":")) ?? [];
  // An ASCII name keeps its exact spelling, because a proxy identifies its broker by that spelling.
  const host = ipv6 ?? (/^[\w.-]+$/.test(name) ? name : domainToASCII(name));
  const port = Number(portText || defaultPort);
  return host !== "" && port >= 1 && port <= 65_535 ? { host, port } : undefined;
}
