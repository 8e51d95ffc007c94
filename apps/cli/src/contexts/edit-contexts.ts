import { resolve } from "node:path";
import { shownUrl } from "@pulsekit/support";
import { readServiceUrl } from "@pulsekit/support/net";
import { securityOf } from "../connection/security.ts";
import { type ConnectionSettings, withOverrides } from "../connection/settings.ts";
import { UsageError } from "../failure.ts";
import { type FormatFlags, printRows } from "../terminal/listing.ts";
import { writeNote } from "../terminal/output.ts";
import { readClientConf } from "./client-conf.ts";
import { type Context, contextFilePath, findContext, loadContexts, saveContexts } from "./context-file.ts";

export interface AddFlags {
  readonly from?: string;
  readonly confirm?: boolean;
  readonly replace?: boolean;
}

const FILES = ["tokenFile", "oauth2KeyFile", "tlsCa", "tlsCert", "tlsKey"] as const;

export async function addContext(name: string, given: ConnectionSettings, flags: AddFlags): Promise<void> {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name))
    throw new UsageError("A context's name has up to 64 letters, digits, dots, dashes and underscores");
  const imported = flags.from === undefined ? undefined : await readClientConf(flags.from);
  const settings = withOverrides(imported?.settings ?? {}, given);
  checkUrls(settings);
  // Check the credentials and PEM files now, so that a mistake does not first show in the middle of an incident.
  await securityOf(settings);
  // Store absolute paths, because the context may be used from any folder.
  const paths = FILES.flatMap((setting) => (settings[setting] ? [[setting, resolve(settings[setting])] as const] : []));

  const { current, byName } = await loadContexts();
  if (byName.has(name) && !flags.replace) throw new UsageError(`The context ${name} exists. Add --replace`);
  const confirm = flags.confirm ?? byName.get(name)?.confirm;
  const context: Context = { ...settings, ...Object.fromEntries(paths), ...(confirm && { confirm }) };
  await saveContexts({ current, byName: new Map(byName).set(name, context) });
  for (const warning of imported?.warnings ?? []) writeNote(`warning: ${warning}`);
  writeNote(`Saved ${name} in ${contextFilePath()}`);
  if (current !== name) writeNote(`Give --context ${name} to a command, or run: pulsekit context use ${name}`);
}

function checkUrls({ url, adminUrl }: ConnectionSettings): void {
  if (!url && !adminUrl) throw new UsageError("Give --url and --admin-url, or --from client.conf, or --from-env");
  const check = (text: string | undefined, what: string, schemes: readonly string[], example: string): void => {
    const invalid = (problem: string): UsageError => new UsageError(`The ${what} URL ${problem}`);
    if (text) readServiceUrl(text, { schemes, example, invalid });
  };
  check(url, "broker", ["pulsar", "pulsar+ssl", "http", "https"], "pulsar://host:6650 or pulsar+ssl://host:6651");
  check(adminUrl, "admin", ["http", "https"], "http://host:8080 or https://host:8443");
}

/** Makes a context the current one. Without a name, clears the current context. */
export async function useContext(name: string | undefined): Promise<void> {
  const contexts = await loadContexts();
  if (name !== undefined) findContext(contexts, name);
  await saveContexts({ ...contexts, current: name });
  writeNote(name === undefined ? "No context is current" : `The current context is ${name}`);
  if (name !== undefined) warnOfEnvironment();
}

export async function removeContext(name: string): Promise<void> {
  const contexts = await loadContexts();
  findContext(contexts, name);
  const byName = new Map([...contexts.byName].filter(([each]) => each !== name));
  const wasCurrent = contexts.current === name;
  await saveContexts({ current: wasCurrent ? undefined : contexts.current, byName });
  writeNote(`Removed ${name}${wasCurrent ? ". No context is current" : ""}`);
}

/** Lists the contexts. It shows each one's authentication method, but never a secret. */
export async function listContexts(flags: FormatFlags): Promise<void> {
  const { current, byName } = await loadContexts();
  const rows = Array.from(byName, ([name, context]) => ({
    name,
    current: name === current,
    url: context.url ? shownUrl(context.url) : null,
    adminUrl: context.adminUrl ? shownUrl(context.adminUrl) : null,
    authentication: authenticationOf(context),
    confirm: context.confirm === true,
  }));
  await printRows(
    rows,
    {
      name: (row) => `${row.name}${row.current ? " (current)" : ""}`,
      url: (row) => row.url ?? "",
      "admin url": (row) => row.adminUrl ?? "",
      authentication: (row) => row.authentication,
      confirm: (row) => (row.confirm ? "yes" : "no"),
    },
    flags,
  );
  if (rows.length === 0) writeNote("There are no contexts. Add one with `pulsekit context add`");
  if (current !== undefined) warnOfEnvironment();
}

function authenticationOf(context: Context): string {
  if (context.token || context.tokenFile) return "token";
  if (context.username) return "basic";
  if (context.oauth2IssuerUrl || context.oauth2KeyFile) return "oauth2";
  return context.tlsCert ? "tls" : "none";
}

function warnOfEnvironment(): void {
  const names = ["PULSAR_CONTEXT", "PULSAR_URL", "PULSAR_ADMIN_URL"].filter((name) => process.env[name]);
  if (names.length > 0)
    writeNote(`warning: this shell sets ${names.join(" and ")}, which commands use in place of the current context`);
}
