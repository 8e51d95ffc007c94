import { PulsekitError } from "@pulsekit/contracts";

/**
 * Shorter credentials are not masked, because they are likely to occur in an answer by chance, as a word or a number.
 */
const MIN_MASKED_LENGTH = 8;

/**
 * The headers that carry credentials to Pulsar's HTTP port. A custom method's credentials are sent as a bearer token.
 */
export function authHeaders(method: string, credentials: Buffer): Record<string, string> {
  const named = { "x-pulsar-auth-method-name": method };
  if (method === "tls") return named;
  if (method === "basic") return { ...named, authorization: `Basic ${credentials.toString("base64")}` };
  const token = credentials.toString().trim();
  if (!/^[\t -~\x80-\xff]+$/.test(token))
    throw new PulsekitError("AUTHENTICATION_FAILED", "The token must be one line of plain text, and not empty");
  return { ...named, authorization: `Bearer ${token}` };
}

/**
 * Masks the credentials in an answer. Some gateways repeat them when they refuse a request, and our errors quote the
 * answer.
 */
export function withoutCredentials(answer: string, sent: Readonly<Record<string, string>> | undefined): string {
  const credentials = sent?.authorization?.replace(/^\S+ /, "") ?? "";
  if (credentials.length < MIN_MASKED_LENGTH) return answer;
  return answer.replaceAll(JSON.stringify(credentials).slice(1, -1), "***").replaceAll(credentials, "***");
}
