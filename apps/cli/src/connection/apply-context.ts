import type { Command } from "commander";
import { findContext, loadContexts } from "../contexts/context-file.ts";
import { UsageError } from "../failure.ts";
import { withOverrides } from "./settings.ts";

/**
 * Decides which cluster a command is for, and overwrites the command's options with that cluster's settings. The order
 * of precedence is: `--context`, a typed URL, PULSAR_CONTEXT, a URL in the environment, the current context.
 */
export async function applyContext(command: Command, names: readonly string[], usesCurrent: boolean): Promise<void> {
  const given = command.opts<Record<string, unknown>>();
  const isTyped = (name: string): boolean => command.getOptionValueSource(name) === "cli";
  const hasTypedUrl = isTyped("url") || isTyped("adminUrl");
  if (isTyped("context") && hasTypedUrl)
    throw new UsageError("Give --context or URLs, not both: a context's credentials are for its own cluster");
  if (isTyped("context") && !given.context) throw new UsageError("--context is empty");

  const named = hasTypedUrl ? "" : (given.context as string | undefined);
  // A typed URL counts even if it is empty, as after an unset shell variable. The user did not mean the current
  // context.
  const hasUrl = hasTypedUrl || given.url || given.adminUrl;
  const contexts = named || (usesCurrent && !hasUrl) ? await loadContexts() : undefined;
  const name = named || contexts?.current;
  command.setOptionValue("context", name);
  if (contexts === undefined || name === undefined) {
    if (given.url && given.adminUrl && isTyped("url") !== isTyped("adminUrl"))
      command.setOptionValue("typedAlone", isTyped("url") ? "url" : "adminUrl");
    return;
  }

  const { confirm, ...saved } = findContext(contexts, name);
  const typed = Object.fromEntries(names.filter(isTyped).map((each) => [each, given[each]]));
  const settings: Record<string, unknown> = { ...withOverrides(saved, typed) };
  // A setting that the context lacks stays unset, because credentials in the environment belong to another cluster.
  for (const each of names) command.setOptionValueWithSource(each, settings[each], "config");
  command.setOptionValue("needsConfirmation", confirm);
}
