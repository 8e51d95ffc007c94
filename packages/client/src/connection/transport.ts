import { connect as connectTcp, isIP, type OnReadOpts, type Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { describeError, type PulsekitError } from "@pulsekit/contracts";
import type { OptionReader } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import { type Address, formatAddress } from "./address.ts";

/** For `pulsar+ssl://` and `https://` URLs. Certificates and keys are PEM contents, not paths. */
export interface TlsOptions {
  /** The authorities to trust. Default: Node's. */
  readonly ca?: string | Buffer | undefined;
  /** The client's certificate for mutual TLS. Without `auth`, it is also the login. */
  readonly cert?: string | Buffer | undefined;
  readonly key?: string | Buffer | undefined;
  /** Default true. */
  readonly verifyHostname?: boolean | undefined;
  /** Accepts any certificate, for tests. Default false. */
  readonly allowInsecure?: boolean | undefined;
}

export function readTlsOptions(options: OptionReader<TlsOptions>): ConnectionOptions {
  const pem = (name: "ca" | "cert" | "key"): string | Buffer | undefined =>
    options.checked(name, "the contents of a PEM file, not its path", (value) => String(value).includes("-----BEGIN"));
  const [ca, cert, key] = [pem("ca"), pem("cert"), pem("key")];
  if ((cert === undefined) !== (key === undefined)) throw options.invalid("cert", "and key must be given together");
  const rejectUnauthorized = !options.boolean("allowInsecure", false);
  return {
    ca,
    cert,
    key,
    rejectUnauthorized,
    ...(options.boolean("verifyHostname", true) ? {} : { checkServerIdentity: () => undefined }),
  };
}

/** Starts to connect. The socket takes writes at once, and sends them only after the certificate has been checked. */
export async function dial(address: Address, tls: ConnectionOptions | undefined, onread: OnReadOpts): Promise<Socket> {
  const { host, port } = address;
  if (!address.tls) return connectTcp({ host, port, noDelay: true, onread });
  const { connect } = await import("node:tls");
  const options = { ...tls, host, port, servername: isIP(host) ? undefined : host, onread };
  return connect(options).setNoDelay(true);
}

const TLS_FAULT = /CERT|SSL|TLS|SIGNATURE|EPROTO/;

/** Explains why a connection could not be made. A certificate that fails now will fail next time too. */
export function dialError(address: Address, cause: unknown): PulsekitError {
  const code = typeof cause === "object" && cause !== null && "code" in cause ? String(cause.code) : "";
  const what = `Cannot connect to Pulsar at ${formatAddress(address)}: ${describeError(cause)}`;
  if (address.tls && TLS_FAULT.test(code)) {
    const remedy =
      code === "ERR_TLS_CERT_ALTNAME_INVALID"
        ? "Use a host name that the certificate names"
        : "Check tls.ca, tls.cert and tls.key";
    return clientError("TLS_FAILED", `${what}. ${remedy}`, { cause });
  }
  return clientError(
    "CONNECTION_FAILED",
    `${what}. Check that a broker listens there, ${address.tls ? "with" : "without"} TLS`,
    { cause, retriable: true },
  );
}
