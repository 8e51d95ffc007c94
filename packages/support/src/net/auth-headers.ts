import { PulsekitError } from "@pulsekit/contracts";

/** The headers that carry credentials to Pulsar's HTTP port. Those of a custom method go as a bearer token. */
export function authHeaders(method: string, credentials: Buffer): Record<string, string> {
  const named = { "x-pulsar-auth-method-name": method };
  if (method === "tls") return named;
  if (method === "basic") return { ...named, authorization: `Basic ${credentials.toString("base64")}` };
  const token = credentials.toString().trim();
  if (!/^[\t -~\x80-\xff]+$/.test(token))
    throw new PulsekitError("AUTHENTICATION_FAILED", "The token must be one line of plain text, and not empty");
  return { ...named, authorization: `Bearer ${token}` };
}
