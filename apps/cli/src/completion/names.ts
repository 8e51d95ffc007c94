import { Command } from "commander";
import { addConnectionFlags, type ConnectionFlags } from "../connection/flags.ts";
import { openAdmin } from "../connection/open-admin.ts";
import { withClient } from "../connection/open-client.ts";
import { loadContexts } from "../contexts/context-file.ts";

/** Short, because the user has pressed Tab and is waiting. */
const TIMEOUT_MS = 3000;
const SCALABLE = "topic://";
const KINDS = ["topic", "topic|namespace", "namespace", "subscription", "context"] as const;

type NameKind = (typeof KINDS)[number];

export function isNameKind(kind: string): kind is NameKind {
  return KINDS.some((each) => each === kind);
}

/**
 * Lists the candidate names for the prefix `start`. The `words` typed so far and the environment select the cluster.
 */
export async function namesOf(
  kind: NameKind,
  start: string,
  [topic = ""]: readonly string[],
  words: readonly string[],
): Promise<string[]> {
  if (kind === "context") return [...(await loadContexts()).byName.keys()];
  const flags = await connectionOf(words);
  const admin = flags.typedAlone === "url" ? undefined : await openAdmin(flags);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  if (kind === "subscription") return (await admin?.subscriptions.list(topic, { signal })) ?? [];

  const list = async (namespace: string): Promise<string[]> =>
    admin?.topics.list(namespace, { scalable: true, signal }) ??
    withClient(flags, (client) => client.listTopics(namespace, { scalable: true, signal }), { signal });
  const isScalable = kind !== "namespace" && start.startsWith(SCALABLE);
  const parts = start.slice(isScalable ? SCALABLE.length : 0).split("/");
  // A scalable topic has no short name.
  const without = (prefix: string) => (name: string) => (name.startsWith(SCALABLE) ? name : name.slice(prefix.length));
  if (kind === "namespace" || parts.length === 2) {
    const namespaces = await admin?.namespaces.list(parts.length > 1 ? (parts[0] ?? "") : "public", { signal });
    if (kind !== "topic" && !isScalable) return namespaces ?? [];
    // The shell adds a space after a single match, so offer the topics inside each namespace instead of its name.
    const lists = (namespaces ?? []).filter((each) => each.startsWith(parts.join("/"))).map(list);
    return (await Promise.all(lists)).flat().map(without("persistent://"));
  }
  const namespace = parts.length > 2 ? parts.slice(0, 2).join("/") : "public/default";
  return (await list(namespace)).map(without(`persistent://${parts.length > 2 ? "" : `${namespace}/`}`));
}

async function connectionOf(words: readonly string[]): Promise<ConnectionFlags> {
  const silent = { writeOut() {}, writeErr() {} };
  const command = new Command().helpOption(false).allowUnknownOption().allowExcessArguments();
  addConnectionFlags(command.exitOverride().configureOutput(silent)).action(() => {});
  return (await command.parseAsync(words, { from: "user" })).opts<ConnectionFlags>();
}
