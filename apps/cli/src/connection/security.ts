import { readFile } from "node:fs/promises";
import type { Authentication, AuthOptions, TlsOptions } from "@pulsekit/client";
import { describeError } from "@pulsekit/contracts";
import { UsageError } from "../failure.ts";
import type { ConnectionFlags } from "./flags.ts";

/** The security options that the client and the admin client have in common. */
export interface Security {
  readonly auth: Authentication | undefined;
  readonly tls: TlsOptions | undefined;
}

export async function securityOf(flags: ConnectionFlags): Promise<Security> {
  const tls = await tlsOf(flags);
  const login = loginOf(flags);
  if (login === undefined) return { auth: undefined, tls };
  const { createAuthentication } = await import("@pulsekit/support/net");
  return { auth: createAuthentication(login), tls };
}

function loginOf(flags: ConnectionFlags): AuthOptions | undefined {
  const { token, tokenFile, username, password } = flags;
  const oauth2 = {
    issuerUrl: flags.oauth2IssuerUrl || undefined,
    clientId: flags.oauth2ClientId || undefined,
    clientSecret: flags.oauth2ClientSecret || undefined,
    keyFile: flags.oauth2KeyFile || undefined,
    audience: flags.oauth2Audience || undefined,
    scope: flags.oauth2Scope || undefined,
    proxy: flags.oauth2Proxy || undefined,
  };
  if (Boolean(username) !== Boolean(password)) throw new UsageError("Give --username and --password together");
  const logins: AuthOptions[] = [];
  if (token) logins.push({ token });
  if (tokenFile) logins.push({ tokenFile });
  if (username && password) logins.push({ username, password });
  if (Object.values(oauth2).some(Boolean)) logins.push({ oauth2 });
  if (logins.length <= 1) return logins[0];
  throw new UsageError(
    "Give one login only: --token, --token-file, --username or the --oauth2 flags. Their PULSAR_ variables count too",
  );
}

async function tlsOf(flags: ConnectionFlags): Promise<TlsOptions | undefined> {
  const { tlsCa, tlsCert, tlsKey, tlsSkipHostnameCheck, tlsAllowInsecure } = flags;
  if (!(tlsCa || tlsCert || tlsKey || tlsSkipHostnameCheck || tlsAllowInsecure)) return undefined;
  if (Boolean(tlsCert) !== Boolean(tlsKey)) throw new UsageError("Give --tls-cert and --tls-key together");
  return {
    ca: await readPem("--tls-ca", tlsCa),
    cert: await readPem("--tls-cert", tlsCert),
    key: await readPem("--tls-key", tlsKey),
    verifyHostname: !tlsSkipHostnameCheck,
    allowInsecure: tlsAllowInsecure,
  };
}

export async function readPem(flag: string, path: string | undefined): Promise<string | undefined> {
  if (!path) return undefined;
  if (path.includes("-----BEGIN")) throw new UsageError(`${flag} takes the path of a file, not its contents`);
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    // Remove the path from the end of Node's message, because the user may have pasted the key instead of a path.
    throw new UsageError(`Could not read ${flag}: ${describeError(error).replace(/, \w+ '.*/s, "")}`);
  });
  if (!text.includes("-----BEGIN")) throw new UsageError(`${flag} must be a PEM file, and ${path} is not`);
  return text;
}
