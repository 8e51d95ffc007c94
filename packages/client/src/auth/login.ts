import type { PulsekitError } from "@pulsekit/contracts";
import type { Command } from "@pulsekit/proto";
import { isRetriable } from "@pulsekit/support";
import { type Authentication, authHeaders, jsonField, parseJson } from "@pulsekit/support/net";
import { causedError, clientError, serverError } from "../errors.ts";

const REFRESH_CHALLENGE = "PulsarAuthRefresh";

/** Authenticates one connection. It keeps no credentials, only a token's expiry time. */
export class Login {
  readonly #auth: Authentication | undefined;
  readonly #peer: string;
  #expiresAt: Date | undefined;

  constructor(auth: Authentication | undefined, peer: string) {
    this.#auth = auth;
    this.#peer = peer;
  }

  get method(): string {
    return this.#auth?.method ?? "none";
  }

  async credentials(challenge?: Uint8Array): Promise<Buffer | undefined> {
    if (!this.#auth) return undefined;
    const isStep = challenge !== undefined && Buffer.from(challenge).toString() !== REFRESH_CHALLENGE;
    try {
      const credentials = Buffer.from(await this.#auth.credentials(isStep ? challenge : undefined));
      this.#expiresAt = this.method === "token" ? expiryOf(credentials.toString()) : undefined;
      return credentials;
    } catch (error) {
      throw causedError(
        "AUTHENTICATION_FAILED",
        `Cannot get the credentials for ${this.#peer}`,
        error,
        isRetriable(error),
      );
    }
  }

  async httpHeaders(): Promise<Record<string, string>> {
    const credentials = await this.credentials();
    return credentials?.length ? authHeaders(this.method, credentials) : {};
  }

  /** The broker gives the same answer to every authentication failure, so this adds the likely reason. */
  refusal({ error, message }: Pick<Command<"error">, "error" | "message">): PulsekitError {
    if (error !== "AuthenticationError") return serverError(`take a connection at ${this.#peer}`, error, message);
    return clientError(
      "AUTHENTICATION_FAILED",
      `The broker at ${this.#peer} refused the login: ${this.#likelyReason()}`,
    );
  }

  #likelyReason(): string {
    if (!this.#auth) return "it requires authentication. Pass the `auth` option";
    if (this.#expiresAt && this.#expiresAt.getTime() <= Date.now())
      return `the token expired at ${this.#expiresAt.toISOString()}. Supply a fresh one`;
    return `it does not accept these "${this.method}" credentials. Check the \`auth\` option`;
  }
}

function expiryOf(token: string): Date | undefined {
  const seconds = jsonField(parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()), "exp");
  return typeof seconds === "number" ? new Date(seconds * 1000) : undefined;
}
