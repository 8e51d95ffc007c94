import type { IncomingMessage } from "node:http";
import { Refusal } from "./responses.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** A host without its port, or `undefined` if the text is not a host. */
export function hostNameOf(host: string): string | undefined {
  return /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/i.exec(host)?.[1]?.toLowerCase();
}

/**
 * Refuses requests that another site makes a browser send here. That site's name is then in `Origin`, or in `Host` if
 * the site has pointed its DNS name at this address.
 */
export function checkHostAndOrigin({ headers }: IncomingMessage, hosts: readonly string[]): void {
  const host = String(headers.host ?? headers[":authority"] ?? "").toLowerCase();
  const name = hostNameOf(host);
  if (name === undefined || ![...LOOPBACK, ...hosts.map(hostNameOf)].includes(name)) {
    const advice = "Use localhost or 127.0.0.1. A mounted console takes other hosts in its option `hosts`.";
    throw new Refusal(403, "WRONG_HOST", `The console does not answer for the host in this request. ${advice}`);
  }
  if (headers.origin === undefined) return;
  const origin = /^https?:\/\/(.+)$/.exec(headers.origin.toLowerCase())?.[1];
  if (origin === undefined || (origin !== host && !hosts.includes(origin))) {
    const advice = "Behind a proxy, name the public host in the option `hosts`.";
    throw new Refusal(403, "WRONG_ORIGIN", `The console takes requests only from its own page. ${advice}`);
  }
}
