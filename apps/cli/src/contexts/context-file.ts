import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { isRecord } from "@pulsekit/support";
import type { ConnectionSettings } from "../connection/settings.ts";
import { UsageError } from "../failure.ts";

const VERSION = 1;

/** The saved settings of one cluster. */
export interface Context extends ConnectionSettings {
  /** Whether each change must be confirmed. */
  readonly confirm?: boolean;
}

export interface Contexts {
  readonly current: string | undefined;
  readonly byName: ReadonlyMap<string, Context>;
}

const SWITCHES = new Set(["confirm", "tlsSkipHostnameCheck", "tlsAllowInsecure"]);

export function contextFilePath(env: NodeJS.ProcessEnv = process.env): string {
  return env.PULSEKIT_CONTEXTS || join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "pulsekit", "contexts.json");
}

/** A missing file means no contexts. A damaged file is an error, or the command would go to the wrong cluster. */
export async function loadContexts(file: string = contextFilePath()): Promise<Contexts> {
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return "";
    throw unreadable(file, describeError(error));
  });
  if (text.trim() === "") return { current: undefined, byName: new Map() };
  let stored: unknown;
  try {
    stored = JSON.parse(text.trim());
  } catch {
    // The parser's own message quotes the text, which may be a secret.
    throw unreadable(file, "it is not JSON");
  }
  if (!isRecord(stored) || typeof stored.version !== "number") throw unreadable(file, "it has no version");
  if (stored.version !== VERSION) throw unreadable(file, `version ${stored.version} needs a later pulsekit`);
  const { current, contexts } = stored;
  if (!isRecord(contexts)) throw unreadable(file, '"contexts" must be an object');
  if (current !== undefined && typeof current !== "string") throw unreadable(file, '"current" must be a name');
  const entries = Object.entries(contexts).map(([name, context]) => [name, checked(file, name, context)] as const);
  return { current, byName: new Map(entries) };
}

function checked(file: string, name: string, context: unknown): Context {
  if (!isRecord(context) || !(context.url || context.adminUrl)) throw unreadable(file, `${name} has no URL`);
  for (const [setting, value] of Object.entries(context)) {
    const type = SWITCHES.has(setting) ? "boolean" : "string";
    if (typeof value !== type) throw unreadable(file, `${setting} of ${name} must be a ${type}`);
  }
  return context;
}

function unreadable(file: string, problem: string): PulsekitError {
  return new PulsekitError("BAD_CONTEXT_FILE", `Could not read the contexts in ${file}: ${problem}`);
}

/** The file holds secrets, so only its owner may read it. It is replaced whole, so a crash cannot leave half of it. */
export async function saveContexts({ current, byName }: Contexts, file: string = contextFilePath()): Promise<void> {
  const text = JSON.stringify({ version: VERSION, current, contexts: Object.fromEntries(byName) }, null, 2);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  try {
    await writeFile(draft, `${text}\n`, { mode: 0o600, flag: "wx" });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export function findContext({ byName }: Contexts, name: string): Context {
  const context = byName.get(name);
  if (context !== undefined) return context;
  const known =
    byName.size === 0 ? "Add one with `pulsekit context add`" : `There are: ${[...byName.keys()].join(", ")}`;
  // Do not print a name that looks like a URL, because it may contain a password.
  throw new UsageError(`There is no context ${/[@/]/.test(name) ? "of that name" : JSON.stringify(name)}. ${known}`);
}
