import { basename } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../failure.ts";
import type { RunFlags } from "../run/flags.ts";
import { addTransportFlags } from "../services/open-bus.ts";

export function registerRun(program: Command): void {
  const run = program
    .command("run")
    .description("host the microservlets of a config file, on Pulsar or (--url amqp://...) RabbitMQ")
    .argument("<config>", "an msbConfig { ... } file, or its JSON form")
    .option("--watch", "restart when the file, or a module that it loads, changes")
    .addOption(
      new Option("--log-format <format>", "json writes one object a line, with correlation and trace ids")
        .choices(["text", "json"])
        .default("text")
        .env("MSB_LOG_FORMAT"),
    )
    .addOption(
      new Option("--log-level <level>", "the lowest level that is logged")
        .choices(["debug", "info", "warn", "error"])
        .default("info")
        .env("MSB_LOG_LEVEL"),
    );
  addTransportFlags(run, { onlyTypedContext: true }).action(async (file: string, flags: RunFlags) => {
    if (/\.[cm]?[jt]s$/.test(file)) {
      throw new UsageError(
        `run takes a config file, not the class. Write one beside it:\nmsbConfig {\n  microservletClass = ./${basename(file)}\n  microservletNamespace = orders:v1\n}`,
      );
    }
    const { runCommand } = await import("../run/run-command.ts");
    // A typed `--url` or `--context` overrides the config file. PULSAR_URL also sets `flags.url`, but it must not
    // override a file that is for RabbitMQ.
    const override = run.getOptionValueSource("url") === "cli" || flags.context ? { MSB_BROKER_URL: flags.url } : {};
    await runCommand(file, flags, override);
  });
}
