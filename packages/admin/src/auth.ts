import { readFile } from "node:fs/promises";
import { describeError } from "@pulsekit/contracts";
import { AdminError } from "./error.ts";
import type { AdminAuth } from "./options.ts";

export type HeaderSource = (signal: AbortSignal) => Promise<Record<string, string>>;

type Login = Extract<AdminAuth, { method: string }>;

/** Asks for the credentials at each request, so that a rotated token is picked up. */
export function authHeaders(auth: AdminAuth | undefined): HeaderSource {
  if (auth === undefined) return () => Promise.resolve({});
  const login = toLogin(auth);
  return async (signal) => {
    const headers = { "x-pulsar-auth-method-name": login.method };
    if (login.method === "tls") return headers;
    const secret = await credentialsOf(login, signal);
    if (login.method === "basic") return { ...headers, authorization: `Basic ${secret.toString("base64")}` };
    const token = secret.toString().trim();
    if (!/^[ -~]+$/.test(token)) {
      throw new AdminError("AUTHENTICATION_FAILED", "The token must be one line of ASCII text, and not empty");
    }
    return { ...headers, authorization: `Bearer ${token}` };
  };
}

async function credentialsOf(login: Login, signal: AbortSignal): Promise<Buffer> {
  try {
    return Buffer.from(await login.credentials(undefined, { signal }));
  } catch (cause) {
    const message = `Could not get the ${login.method} credentials: ${describeError(cause)}`;
    throw new AdminError("AUTHENTICATION_FAILED", message, { cause });
  }
}

function toLogin(auth: AdminAuth): Login {
  if (typeof auth === "object" && auth !== null) {
    if ("method" in auth) return auth;
    if ("tokenFile" in auth) return { method: "token", credentials: () => readFile(auth.tokenFile) };
    if ("username" in auth) return { method: "basic", credentials: () => `${auth.username}:${auth.password}` };
    if ("token" in auth) {
      const { token } = auth;
      return { method: "token", credentials: () => (typeof token === "function" ? token() : token) };
    }
  }
  throw new AdminError(
    "INVALID_OPTION",
    "auth must be { token }, { tokenFile }, { username, password } or { method, credentials }; for OAuth2, pass createAuthentication({ oauth2 }) from @pulsekit/client",
  );
}
