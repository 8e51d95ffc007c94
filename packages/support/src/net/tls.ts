import type { ConnectionOptions } from "node:tls";
import type { OptionReader } from "../index.ts";

/** For `pulsar+ssl://` and `https://` URLs. Certificates and keys are PEM contents, not paths. */
export interface TlsOptions {
  /** The authorities to trust. Default: Node's. */
  readonly ca?: string | Buffer | undefined;
  /** The client's certificate for mutual TLS. Without `auth`, the client also authenticates with it. */
  readonly cert?: string | Buffer | undefined;
  readonly key?: string | Buffer | undefined;
  /** Default true. */
  readonly verifyHostname?: boolean | undefined;
  /** Accepts any certificate, for tests. Default false. */
  readonly allowInsecure?: boolean | undefined;
}

/** Checks the `tls` option, and gives Node's settings for it. */
export function readTlsOptions(options: OptionReader<TlsOptions>): ConnectionOptions {
  const pem = (name: "ca" | "cert" | "key"): string | Buffer | undefined =>
    options.checked(name, "the contents of a PEM file, not its path", (value) => String(value).includes("-----BEGIN"));
  const [ca, cert, key] = [pem("ca"), pem("cert"), pem("key")];
  if ((cert === undefined) !== (key === undefined)) throw options.invalid("cert", "and key must be given together");
  const allowInsecure = options.boolean("allowInsecure", false);
  return tlsSettings({ ca, cert, key, allowInsecure, verifyHostname: options.boolean("verifyHostname", true) });
}

/** Node's TLS settings for options that have not been validated. Only a real boolean turns a protection off. */
export function tlsSettings(
  options: Omit<TlsOptions, "ca"> & { readonly ca?: TlsOptions["ca"] | readonly (string | Buffer)[] },
): ConnectionOptions {
  const { ca, cert, key, verifyHostname, allowInsecure } = options;
  return {
    ca: ca ? [ca].flat() : undefined,
    cert,
    key,
    rejectUnauthorized: allowInsecure !== true,
    ...(verifyHostname === false && { checkServerIdentity: () => undefined }),
  };
}

/**
 * Whether a connection failed because of the host name check, or because of another TLS problem. Retrying helps with
 * neither.
 */
export function tlsFaultOf(cause: unknown): "hostname" | "other" | undefined {
  const code = systemCodeOf(cause);
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") return "hostname";
  return /CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code) ? "other" : undefined;
}

/**
 * An error's code, such as "ECONNRESET". It avoids `instanceof`, because under Jest, Node's own errors are not
 * instances of the global `Error`.
 */
export function systemCodeOf(error: unknown): string {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : "";
}
