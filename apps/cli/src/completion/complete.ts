import { type Command as Completer, RootCommand, ShellCompDirective, script } from "@bomb.sh/tab";
import type { Command } from "commander";
import { writeOut } from "../terminal/output.ts";
import { isNameKind, namesOf } from "./names.ts";

/** The names that are safe to offer. Shells expand a completion, so a name with any other character is left out. */
const PLAIN = /^(topic:\/\/)?[\p{L}\p{N}_][\p{L}\p{N}_./-]*$/u;

/**
 * The completion library's bash script passes the command line to `eval`, where a redirection would overwrite its file
 * and a command substitution would run. This ending skips the script for such a line, and completes file names instead.
 * The library's script never falls back to file names by itself.
 */
const BASH_ENDING = `__pulsekit_complete_safely() {
    [[ $COMP_LINE == *['<>(\`']* ]] || __pulsekit_complete
    # Bash replaces only what follows the colon of a topic:// name.
    [[ $COMP_WORDBREAKS == *:* && \${COMP_LINE:0:COMP_POINT} =~ topic:[^[:space:]]*$ ]] && COMPREPLY=("\${COMPREPLY[@]#topic:}")
    return 0
}
complete -o default -F __pulsekit_complete_safely pulsekit
`;

export async function printScript(shell: string): Promise<void> {
  script(shell, "pulsekit", "pulsekit");
  if (shell === "bash") await writeOut(BASH_ENDING);
}

/**
 * Prints the completions of the last of `words`. The completion library supplies commands, flags and choices. Names of
 * topics, namespaces and subscriptions come from the cluster.
 */
export async function complete(program: Command, words: readonly string[]): Promise<void> {
  const [last = ""] = words.slice(-1);
  const before = words.slice(0, -1);
  const { kind, operands } = expectation(program, before);
  if (last.startsWith("-") || !(isNameKind(kind) || /file|folder|config/.test(kind))) {
    const root = new RootCommand();
    root.optionLookupMode = "local";
    describe(program, root, root, []);
    return root.parse([...words]);
  }
  if (!isNameKind(kind)) return writeOut(`:${ShellCompDirective.ShellCompDirectiveDefault}\n`);
  // A cluster that is down or refuses must not print errors into the line that is being typed.
  const names = await namesOf(kind, last, operands, before).catch(() => []);
  const lines = names.filter((name) => name.startsWith(last) && PLAIN.test(name)).map((name) => `${name}\t\n`);
  return writeOut(`${lines.join("")}:${ShellCompDirective.ShellCompDirectiveNoFileComp}\n`);
}

/**
 * Finds what is expected after `words`. `kind` is the name of the next argument, or of a flag's value, as the usage
 * text spells it.
 */
function expectation(program: Command, words: readonly string[]): { kind: string; operands: string[] } {
  let command = program;
  const operands: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const option = command.options.find(({ long }) => long === word);
    const subcommand = command.commands.find((each) => each.name() === word);
    if (option?.required && ++at === words.length) {
      const value = /<(.*)>/.exec(option.flags)?.[1] ?? "";
      return { kind: value === "name" ? option.name() : value, operands };
    }
    if (subcommand) command = subcommand;
    else if (!word.startsWith("-")) operands.push(word);
  }
  return { kind: command.registeredArguments[operands.length]?.name() ?? "", operands };
}

function describe(command: Command, completer: Completer, root: RootCommand, path: readonly string[]): void {
  const help = command.createHelp();
  const offer =
    (choices: readonly string[] = []) =>
    (add: (value: string, description: string) => void): void => {
      for (const choice of choices) add(choice, "");
    };
  for (const { long = "", description, required, argChoices } of help.visibleOptions(command))
    completer.option(long.slice(2), description, required ? offer(argChoices) : undefined);
  for (const argument of command.registeredArguments) completer.argument(argument.name(), offer(argument.argChoices));
  for (const subcommand of help.visibleCommands(command)) {
    const names = [...path, subcommand.name()];
    describe(subcommand, root.command(names.join(" "), subcommand.description()), root, names);
  }
}
