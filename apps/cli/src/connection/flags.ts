import { type Command, Option } from "commander";
import { addText } from "../arguments.ts";

/** The flags that every command with a broker takes. */
export interface ConnectionFlags {
  readonly url?: string;
  readonly adminUrl?: string;
  readonly brokerVersion?: string;
  readonly token?: string;
  readonly tokenFile?: string;
  readonly username?: string;
  readonly password?: string;
  readonly oauth2IssuerUrl?: string;
  readonly oauth2ClientId?: string;
  readonly oauth2ClientSecret?: string;
  readonly oauth2KeyFile?: string;
  readonly oauth2Audience?: string;
  readonly oauth2Scope?: string;
  readonly oauth2Proxy?: string;
  readonly subscriptionPrefix?: string;
  readonly tlsCa?: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly tlsSkipHostnameCheck?: boolean;
  readonly tlsAllowInsecure?: boolean;
}

export const DEFAULT_URL = "pulsar://127.0.0.1:6650";
export const DEFAULT_ADMIN_URL = "http://127.0.0.1:8080";

const VALUE_FLAGS = [
  ["url <url>", `the broker, pulsar:// or pulsar+ssl:// (default: ${DEFAULT_URL})`],
  ["admin-url <url>", `its admin API (default, without --url: ${DEFAULT_ADMIN_URL})`],
  ["broker-version <release>", "the release of the brokers behind a Pulsar proxy, such as 4.0.7"],
  ["token <token>", "log in with a token"],
  ["token-file <file>", "log in with the token in a file"],
  ["username <name>", "log in with a name and a password"],
  ["password <password>", "the password of --username"],
  ["oauth2-issuer-url <url>", "log in with OAuth2 client credentials"],
  ["oauth2-client-id <id>", "the OAuth2 client"],
  ["oauth2-client-secret <secret>", "its secret"],
  ["oauth2-key-file <file>", "a JSON file with the client's id and secret"],
  ["oauth2-audience <audience>", "the audience to ask for"],
  ["oauth2-scope <scope>", "the scope to ask for"],
  ["oauth2-proxy <url>", "the HTTP proxy through which the issuer is reached"],
  ["subscription-prefix <role>", "begins the subscription names that pulsekit makes up"],
  ["tls-ca <file>", "the authorities to trust, as PEM"],
  ["tls-cert <file>", "the client certificate, as PEM"],
  ["tls-key <file>", "its private key, as PEM"],
] as const;

/** Adds the `ConnectionFlags`. Each one with a value can also come from the environment, as `PULSAR_` and its name. */
export function addConnectionFlags(command: Command): Command {
  const options = [
    ...VALUE_FLAGS.map(([flag, description]) => {
      const option = new Option(`--${flag}`, description);
      return option.env(`PULSAR_${option.name().toUpperCase().replaceAll("-", "_")}`);
    }),
    new Option("--tls-skip-hostname-check", "accept a trusted certificate made for another host"),
    new Option("--tls-allow-insecure", "accept any certificate"),
  ];
  for (const option of options) command.addOption(option.helpGroup("Connection:"));
  return command;
}

/** The flag of the commands that read messages' values. */
export interface DecryptionFlags {
  readonly decryptionKey?: readonly string[];
}

/** It takes files and never a key itself, which the process list would show. */
export function decryptionOption(): Option {
  return new Option(
    "--decryption-key <[name=]file>",
    "the private key of an encrypted topic, as PEM; repeat it for several names",
  ).argParser(addText);
}

/** The default is for a local broker, so it would be the wrong admin API for any other. */
export function adminUrlOf({ url, adminUrl }: ConnectionFlags): string | undefined {
  return adminUrl || (url ? undefined : DEFAULT_ADMIN_URL);
}
