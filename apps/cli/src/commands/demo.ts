import type { Command } from "commander";
import { addChangeFlags, type ConnectionFlags } from "../connection/flags.ts";
import { UsageError } from "../failure.ts";
import { interruptible, untilInterrupted } from "../interrupt.ts";

export function registerDemo(program: Command): void {
  const command = program
    .command("demo")
    .description(
      "show the whole product on sample data, on the embedded broker unless --url or PULSAR_URL names another",
    );
  command.option("--console", "open the web console on live sample data, on the embedded broker, until Ctrl-C");
  addChangeFlags(command, { onlyTypedContext: true }).action(async (flags: ConnectionFlags & { console?: boolean }) => {
    if (flags.console) {
      if (flags.context !== undefined || command.getOptionValueSource("url") === "cli")
        throw new UsageError(
          "--console shows sample data on the embedded broker. For a cluster, use `pulsekit console`",
        );
      const { runConsoleDemo } = await import("../demo/run-console-demo.ts");
      return untilInterrupted(runConsoleDemo);
    }
    const { runDemo } = await import("../demo/run-demo.ts");
    await interruptible((signal) => runDemo(flags, signal));
  });
}
