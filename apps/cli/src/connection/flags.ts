import { type Command, Option } from "commander";
import { addText } from "../arguments.ts";
import { applyContext } from "./apply-context.ts";
import type { ConnectionSettings } from "./settings.ts";

/** The flags that every command with a broker takes, once a context has been applied. */
export interface ConnectionFlags extends ConnectionSettings {
  /** The context that the settings come from. */
  readonly context?: string;
  /** Whether that context wants each change confirmed. */
  readonly needsConfirmation?: boolean;
  readonly yes?: boolean;
  /**
   * Which URL the user typed, if the other URL comes from the environment. The user may have forgotten that it is set.
   */
  readonly typedAlone?: "url" | "adminUrl" | undefined;
}

export const DEFAULT_URL = "pulsar://127.0.0.1:6650";
export const DEFAULT_ADMIN_URL = "http://127.0.0.1:8080";

const VALUE_FLAGS = [
  ["url <url>", `the broker, pulsar:// or pulsar+ssl:// (default: ${DEFAULT_URL})`],
  ["admin-url <url>", `its admin API (default, without --url: ${DEFAULT_ADMIN_URL})`],
  ["broker-version <release>", "the release of the brokers behind a Pulsar proxy, such as 4.0.7"],
  ["token <token>", "authenticate with a token"],
  ["token-file <file>", "authenticate with the token in a file"],
  ["username <name>", "authenticate with a name and a password"],
  ["password <password>", "the password of --username"],
  ["oauth2-issuer-url <url>", "authenticate with OAuth2 client credentials"],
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

/**
 * The flags of the `ConnectionSettings`. A flag that takes a value can also be set by an environment variable, such as
 * PULSAR_ADMIN_URL for `--admin-url`.
 */
export function settingOptions(): Option[] {
  return [
    ...VALUE_FLAGS.map(([flag, description]) => {
      const option = new Option(`--${flag}`, description);
      return option.env(`PULSAR_${option.name().toUpperCase().replaceAll("-", "_")}`);
    }),
    new Option("--tls-skip-hostname-check", "accept a trusted certificate made for another host"),
    new Option("--tls-allow-insecure", "accept any certificate"),
  ].map((option) => option.helpGroup("Connection:"));
}

export interface FlagRules {
  /** For a command that has its own default cluster. Only a typed `--context` applies, never the current context. */
  readonly onlyTypedContext?: boolean;
}

/** Adds the `ConnectionFlags`. The action gets them with the context already applied. */
export function addConnectionFlags(command: Command, { onlyTypedContext = false }: FlagRules = {}): Command {
  const context = new Option("--context <name>", "a cluster that `pulsekit context add` has saved");
  if (!onlyTypedContext) context.env("PULSAR_CONTEXT");
  const settings = settingOptions();
  for (const option of [context.helpGroup("Connection:"), ...settings]) command.addOption(option);
  const names = settings.map((option) => option.attributeName());
  return command.hook("preAction", () => applyContext(command, names, !onlyTypedContext));
}

/** `addConnectionFlags` and `--yes`, for a command that changes something. */
export function addChangeFlags(command: Command, rules?: FlagRules): Command {
  return addConnectionFlags(addYesFlag(command), rules);
}

export function addYesFlag(command: Command): Command {
  return command.option("--yes", "do not ask, where the context wants changes confirmed");
}

/** The flag of the commands that read messages' values. */
export interface DecryptionFlags {
  readonly decryptionKey?: readonly string[];
}

/** The flag takes a file and never the key itself, because the process list would show the key. */
export function decryptionOption(): Option {
  return new Option(
    "--decryption-key <[name=]file>",
    "the private key of an encrypted topic, as PEM; repeat it for several names",
  ).argParser(addText);
}

/** The admin URL to use. The default applies only without a broker URL, because it is right only for a local broker. */
export function adminUrlOf({ url, adminUrl }: ConnectionFlags): string | undefined {
  return adminUrl || (url ? undefined : DEFAULT_ADMIN_URL);
}
