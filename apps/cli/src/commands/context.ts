import type { Command } from "commander";
import { settingOptions } from "../connection/flags.ts";
import type { AddFlags } from "../contexts/edit-contexts.ts";
import { UsageError } from "../failure.ts";
import { type FormatFlags, formatOption } from "../terminal/listing.ts";

const editing = (): Promise<typeof import("../contexts/edit-contexts.ts")> => import("../contexts/edit-contexts.ts");

export function registerContext(program: Command): void {
  const context = program
    .command("context")
    .description("save a cluster's URLs, credentials and TLS settings under a name");

  const add = context
    .command("add")
    .description("save a context, from flags or from Pulsar's client.conf")
    .argument("<name>")
    .option("--from <file>", "import a client.conf; other flags go over it")
    .option("--from-env", "also take the PULSAR_ variables, which keeps secrets off the command line")
    .option("--confirm", "ask before each change on this cluster")
    .option("--no-confirm", "with --replace, stop asking")
    .option("--replace", "replace the context of that name");
  const settings = settingOptions();
  for (const option of settings) add.addOption(option);
  add.action(async (name: string, flags: AddFlags & Record<string, unknown>) => {
    const isGiven = (each: string): boolean =>
      Boolean(flags[each] && (flags.fromEnv || add.getOptionValueSource(each) === "cli"));
    const given = settings.map((option) => option.attributeName()).filter(isGiven);
    await (await editing()).addContext(name, Object.fromEntries(given.map((each) => [each, flags[each]])), flags);
  });

  context
    .command("use")
    .description("choose the context of commands that name no cluster")
    .argument("[context]")
    .option("--none", "go back to the local defaults")
    .action(async (name: string | undefined, { none = false }: { none?: boolean }) => {
      if (none === (name !== undefined)) throw new UsageError("Give a context's name, or --none");
      await (await editing()).useContext(name);
    });

  context
    .command("list")
    .description("print the contexts, without their secrets")
    .addOption(formatOption())
    .action(async (flags: FormatFlags) => (await editing()).listContexts(flags));

  context
    .command("remove")
    .description("forget a context")
    .argument("<context>")
    .action(async (name: string) => (await editing()).removeContext(name));
}
