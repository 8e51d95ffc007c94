import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { addConnectionFlags, decryptionOption } from "../connection/flags.ts";
import type { ConsumeFlags } from "../consume/consume.ts";
import { untilInterrupted } from "../interrupt.ts";

export function registerConsume(program: Command): void {
  const command = program
    .command("consume")
    .description("print a topic's messages, one a line")
    .argument("<topic>")
    .option("--from <start>", "earliest, latest, a message id or an ISO time (default: latest)")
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
      new Option("--type <type>", "the subscription's type (default: exclusive)").choices([
        "exclusive",
        "failover",
        "shared",
        "key-shared",
      ]),
    )
    .addOption(decryptionOption());

  addConnectionFlags(command).action(async (topic: string, flags: ConsumeFlags) => {
    const { consume } = await import("../consume/consume.ts");
    await untilInterrupted((signal) => consume(topic, flags, signal));
    // A write that was given up on, to a pipe that nobody reads, would keep the process alive.
    if (process.stdout.writableLength > 0) process.exit(0);
  });
}
