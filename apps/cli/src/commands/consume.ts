import { type Command, Option } from "commander";
import { addNameAndValue, addText, wholeNumber } from "../arguments.ts";
import { addChangeFlags, decryptionOption } from "../connection/flags.ts";
import type { ConsumeFlags } from "../consume/consume.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addLogicalTypesFlags } from "../table/logical-types.ts";

export function registerConsume(program: Command): void {
  const command = program
    .command("consume")
    .description("print a topic's messages, one a line")
    .argument("<topic>")
    .option("--from <start>", "earliest, latest, a message id, an ISO time, or a time ago such as 1h (default: latest)")
    .addOption(
      new Option("--last <count>", "print the latest messages, and stop")
        .argParser(wholeNumber(1, 100_000))
        .conflicts(["from", "count", "subscription"]),
    )
    .addOption(
      new Option("--key <key>", "only messages with this key; repeat it for any of several")
        .argParser(addText)
        .conflicts("subscription"),
    )
    .addOption(
      new Option("--property <name=value>", "only messages with this property; repeat it for all of several")
        .argParser(addNameAndValue)
        .conflicts("subscription"),
    )
    .option("--count <count>", "stop after this many", wholeNumber(1))
    .addOption(
      new Option("--to-end", "stop when there is no more; --from is then earliest by default").conflicts(
        "subscription",
      ),
    )
    .addOption(
      new Option("--format <format>", "whole messages, or only their values")
        .choices(["ndjson", "value"])
        .default("ndjson"),
    )
    .option("--subscription <name>", "ack what is printed on this subscription (default: read without one)")
    .addOption(
      new Option(
        "--type <type>",
        "the subscription's type (default: exclusive, or key-shared on a scalable topic)",
      ).choices(["exclusive", "failover", "shared", "key-shared"]),
    )
    .addOption(decryptionOption());

  addChangeFlags(addLogicalTypesFlags(command)).action(async (topic: string, flags: ConsumeFlags) => {
    const { consume } = await import("../consume/consume.ts");
    await untilInterrupted((signal) => consume(topic, flags, signal));
    // An abandoned write to a pipe that nobody reads would keep the process alive.
    if (process.stdout.writableLength > 0) process.exit(0);
  });
}
