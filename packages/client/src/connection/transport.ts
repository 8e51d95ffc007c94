import { connect as connectTcp, isIP, type OnReadOpts, type Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { describeError, type PulsekitError } from "@pulsekit/contracts";
import { type Dialer, tlsFaultOf } from "@pulsekit/support/net";
import { clientError } from "../errors.ts";
import { type Address, formatAddress } from "./address.ts";

/** Connects by TCP. A TLS socket takes writes at once, and sends them only after the certificate has been checked. */
export async function dial(
  address: Address,
  { dialer, tls }: { readonly dialer: Dialer; readonly tls: ConnectionOptions | undefined },
  onread: OnReadOpts,
  signal: AbortSignal,
): Promise<Socket> {
  const { host, port } = address;
  if (!address.tls) return dialer.dial(host, (ip) => connectTcp({ host: ip, port, noDelay: true, onread }), { signal });
  const { connect } = await import("node:tls");
  const options = { ...tls, port, servername: isIP(host) ? undefined : host, onread };
  return dialer.dial(host, (ip) => connect({ ...options, host: ip }).setNoDelay(true), { signal });
}

/** Explains why a connection could not be made. A certificate that fails now will fail next time too. */
export function dialError(address: Address, cause: unknown): PulsekitError {
  const fault = address.tls ? tlsFaultOf(cause) : undefined;
  const what = `Cannot connect to Pulsar at ${formatAddress(address)}: ${describeError(cause)}`;
  if (fault) {
    const remedy =
      fault === "hostname" ? "Use a host name that the certificate names" : "Check tls.ca, tls.cert and tls.key";
    return clientError("TLS_FAILED", `${what}. ${remedy}`, { cause });
  }
  return clientError(
    "CONNECTION_FAILED",
    `${what}. Check that a broker listens there, ${address.tls ? "with" : "without"} TLS`,
    { cause, retriable: true },
  );
}
