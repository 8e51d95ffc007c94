import { formatHost, readServiceUrl, type ServiceUrlRules } from "@pulsekit/support/net";
import { clientError } from "../errors.ts";

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
}

export interface ServiceUrl {
  readonly protocol: "pulsar" | "http";
  readonly addresses: readonly Address[];
  /** The URL without the parts that could be secret: a user, a password or a query. */
  readonly shown: string;
  readonly hadCredentials: boolean;
}

const RULES: ServiceUrlRules = {
  schemes: ["pulsar", "pulsar+ssl", "http", "https"],
  example: "pulsar://host:6650, or start with pulsar+ssl://, http:// or https://",
  invalid: (problem) => clientError("INVALID_OPTION", `The service URL ${problem}`),
};

/** Throws `INVALID_OPTION`. A path and a query are ignored, as in Java's client. */
export function parseServiceUrl(url: string): ServiceUrl {
  const { scheme, hosts, hadCredentials } = readServiceUrl(url, RULES);
  // In `user:12/34@host`, a part of the password would be taken for a port, and then appear in errors.
  if (url.split("://").some((part) => part.includes("@", part.search(/[/?#]|$/))))
    throw RULES.invalid("has an @ after its hosts. Pass credentials in the `auth` option");
  return {
    protocol: scheme.startsWith("http") ? "http" : "pulsar",
    addresses: hosts.map(({ host, port }) => ({ host, port, tls: scheme === "pulsar+ssl" || scheme === "https" })),
    shown: /[@?#]/.test(url) ? `${scheme}://${hosts.map(formatHost).join(",")}` : url,
    hadCredentials,
  };
}

export function formatAddress(address: Address): string {
  return formatHost(address);
}
