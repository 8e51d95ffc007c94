import type { IncomingMessage, ServerResponse } from "node:http";
import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { Failure } from "../protocol.ts";
import { shownError } from "../warnings.ts";

export const POLICY: string = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** A request that is turned down before any work is done. */
export class Refusal extends PulsekitError {
  readonly status: number;

  constructor(status: number, code: string, message: string) {
    super(code, message);
    this.status = status;
  }
}

export function setSecurityHeaders(response: ServerResponse): void {
  response.setHeader("content-security-policy", POLICY);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "no-referrer");
  response.setHeader("cross-origin-resource-policy", "same-origin");
  response.setHeader("cross-origin-opener-policy", "same-origin");
  // Compressing middleware would hold back the lines of a stream.
  response.setHeader("cache-control", "no-store, no-transform");
}

export function failureOf(error: unknown): Failure {
  return { code: isPulsekitError(error) ? error.code : "FAILED", message: shownError(error) };
}

/** Sends an error as JSON for the page's calls, and as text for a person who has opened a URL. */
export function sendRefusal(
  request: IncomingMessage,
  response: ServerResponse,
  error: unknown,
  status: number = error instanceof Refusal ? error.status : 500,
): void {
  if (response.headersSent) return void response.end();
  const failure = failureOf(error);
  const [type, body] =
    request.method === "POST"
      ? ["application/json", JSON.stringify({ error: failure })]
      : ["text/plain; charset=utf-8", failure.message];
  response.writeHead(status, { "content-type": type }).end(`${body}\n`);
}
