import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command, Option } from "commander";
import type { Check } from "./check.ts";
import { releases } from "./releases.ts";

/** By command, such as "pulsekit topics list": what a caller may use, and what a caller must give. */
type CommandLine = Record<string, { offers: string[]; needs: string[] }>;

function* usesOf(option: Option): Iterable<string> {
  const values = option.argChoices ?? (option.required || option.optional ? ["VALUE"] : []);
  for (const flag of [option.long, option.short].filter((each) => each !== undefined)) {
    if (!option.required) yield flag;
    yield* values.map((value) => `${flag} ${value}`);
  }
  if (option.envVar) yield `${option.long} from ${option.envVar}`;
  if (option.defaultValue !== undefined) yield `${option.long} with the default ${JSON.stringify(option.defaultValue)}`;
}

function describe(command: Command, path: string): CommandLine {
  const positions = command.registeredArguments.map(({ required }, index) => ({
    required,
    name: `argument ${index + 1}`,
  }));
  const offers = [...positions.map(({ name }) => name), ...command.options.flatMap((option) => [...usesOf(option)])];
  const needs = [
    ...positions.filter(({ required }) => required).map(({ name }) => name),
    ...command.options.filter(({ mandatory }) => mandatory).map((option) => `--${option.name()}`),
  ];
  const inner = command.commands.flatMap((each) =>
    [each.name(), ...each.aliases()].flatMap((name) => Object.entries(describe(each, `${path} ${name}`))),
  );
  return { [path]: { offers, needs }, ...Object.fromEntries(inner) };
}

/** Asks the built `pulsekit` command. */
export async function describeCommandLine(root: string): Promise<CommandLine> {
  const entry = pathToFileURL(join(root, "apps/cli/dist/program.js"));
  const { createProgram }: { createProgram: () => Command } = await import(entry.href);
  return describe(createProgram(), "pulsekit");
}

/** Each released command still takes its arguments, flags, choices and variables, and demands no new ones. */
export const releasedCommands: Check = async ({ root }) => {
  const present = await describeCommandLine(root);
  return releases(root).flatMap((release) => {
    const released: CommandLine = JSON.parse(readFileSync(join(release, "commands.json"), "utf8"));
    const losses = Object.entries(released).flatMap(([command, old]) => {
      const now = present[command];
      if (!now) return [`${command} is gone`];
      // A flag that takes any value takes each of its former choices.
      const isOffered = (use: string) =>
        [use, use.replace(/^(-\S+) \S+$/, "$1 VALUE")].some((each) => now.offers.includes(each));
      return [
        ...old.offers.filter((use) => !isOffered(use)).map((use) => `${command} no longer takes ${use}`),
        ...now.needs.filter((need) => !old.needs.includes(need)).map((need) => `${command} now needs ${need}`),
      ];
    });
    return losses.map((loss) => `Since release ${basename(release)}, ${loss}.`);
  });
};
