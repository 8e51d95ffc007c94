import { createHmac, randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LOOPBACK } from "./ports.ts";
import { requireProgram, run } from "./process.ts";

const ROLES = ["admin", "app", "guest"] as const;

/** `admin` may do anything, `app` may produce and consume in public/default, and `guest` may only log in. */
export type Role = (typeof ROLES)[number];

export interface KeyPairFiles {
  readonly certFile: string;
  readonly keyFile: string;
}

/** Throw-away certificates, tokens and passwords. */
export interface Credentials {
  readonly caFile: string;
  /** A PEM pair with this common name. The broker's names only 127.0.0.1, so "localhost" is a wrong host name. */
  certificate(name: Role | "broker"): KeyPairFiles;
  /** A JWT. It never expires by default; with negative seconds it has expired already. */
  token(role: Role, expiresInSeconds?: number): string;
  /** The user name is the role. */
  password(role: Role): string;
}

/** Writes a new authority's files into `directory`, with `secret` and `htpasswd` for the broker. */
export async function createCredentials(directory: string): Promise<Credentials> {
  const program = requireProgram("openssl", "Install OpenSSL 3 (`apt install openssl`, `brew install openssl`).");
  const openssl = (args: string[], input?: string) => run([program, ...args], { cwd: directory, input });
  const issue = (name: string, ...more: string[]) =>
    openssl([
      ...["req", "-x509", "-days", "365", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${name}`],
      ...["-keyout", `${name}.key`, "-out", `${name}.crt`, ...more],
    ]);
  const signed = ["-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"];
  await issue("ca", "-addext", "keyUsage=keyCertSign");
  await issue("broker", ...signed, "-addext", `subjectAltName=IP:${LOOPBACK}`);

  const secret = randomBytes(32).toString("hex");
  const sign = (text: string) => createHmac("sha256", secret).update(text).digest("base64url");
  const password = (role: Role) => sign(role).slice(0, 24);
  const htpasswd = ROLES.map(async (role) => {
    await issue(role, ...signed);
    return `${role}:${await openssl(["passwd", "-apr1", "-stdin"], password(role))}`;
  });
  await writeFile(join(directory, "htpasswd"), await Promise.all(htpasswd));
  await writeFile(join(directory, "secret"), secret);

  return {
    caFile: join(directory, "ca.crt"),
    certificate: (name) => ({ certFile: join(directory, `${name}.crt`), keyFile: join(directory, `${name}.key`) }),
    token(role, expiresInSeconds) {
      const exp = expiresInSeconds === undefined ? undefined : Math.floor(Date.now() / 1000) + expiresInSeconds;
      const parts = [{ alg: "HS256" }, { sub: role, exp }];
      const body = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
      return `${body}.${sign(body)}`;
    },
    password,
  };
}
