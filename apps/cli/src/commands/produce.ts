import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { addConnectionFlags } from "../connection/flags.ts";
import { interruptible } from "../interrupt.ts";
import type { ProduceFlags } from "../produce/produce.ts";

export function registerProduce(program: Command): void {
  const command = program
    .command("produce")
    .description("publish the rows of a CSV, TSV, JSON or JSON Lines file, or plain lines")
    .argument("<topic>")
    .showHelpAfterError(
      "Rows come from --file or stdin, as in: echo hello | pulsekit produce TOPIC. Add --help for more.",
    )
    .option("--file <file>", "what to read (default: stdin)")
    .option("--key <column>", "the column that holds each message's key, in any letter case")
    .option("--keep", "add a subscription that keeps the messages, whatever the retention")
    .option("--property <name=value>", "add a property to each message; can be repeated", addProperty)
    .addOption(new Option("--compression <codec>", "default: none").choices(["lz4", "zlib", "zstd", "snappy"]))
    .option("--dry-run", "print the messages instead; needs no broker")
    .optionsGroup("Input (detected by default):")
    .addOption(
      new Option("--format <format>", "what the input is").choices(["csv", "tsv", "json", "jsonl", "ndjson", "lines"]),
    )
    .option("--encoding <name>", "such as windows-1250 or shift_jis (default: UTF-8 or UTF-16, else windows-1252)")
    .option("--delimiter <character>", "what separates the cells")
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--header-line <line>", "the line with the column names", wholeNumber(1))
    .option("--text <column>", "keep a column as text; can be repeated", (name, names?: string[]) => [
      ...(names ?? []),
      name,
    ]);

  addConnectionFlags(command).action(async (topic: string, flags: ProduceFlags) => {
    const { produce } = await import("../produce/produce.ts");
    await interruptible((signal) => produce(topic, flags, signal));
  });
}

function addProperty(text: string, properties: Record<string, string> = {}): Record<string, string> {
  const split = text.indexOf("=");
  if (split < 1) throw new InvalidArgumentError("Write it as name=value.");
  return { ...properties, [text.slice(0, split)]: text.slice(split + 1) };
}
