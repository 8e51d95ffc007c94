import { Argument, type Command } from "commander";

export function registerCompletion(program: Command): void {
  program
    .command("completion")
    .description("print the script that makes a shell complete commands, flags and topic names")
    .addArgument(new Argument("<shell>").choices(["bash", "zsh", "fish"]))
    .action(async (shell: string) => (await import("../completion/complete.ts")).printScript(shell));

  // The completion scripts call this command. They pass `--` and then the words typed so far.
  program
    .command("complete", { hidden: true })
    .argument("[words...]")
    .action(async (words: string[]) => (await import("../completion/complete.ts")).complete(program, words));
}
