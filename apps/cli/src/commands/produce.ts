import { type Command, Option } from "commander";
import { addNameAndValue, wholeNumber } from "../arguments.ts";
import { addChangeFlags } from "../connection/flags.ts";
import { interruptible } from "../interrupt.ts";
import type { ProduceFlags } from "../produce/produce.ts";

export function registerProduce(program: Command): void {
  const command = program
    .command("produce")
    .description("publish the rows of a CSV, TSV, JSON, JSON Lines or Parquet file, or plain lines")
    .argument("<topic>")
    .showHelpAfterError(
      "Rows come from --file or stdin, as in: echo hello | pulsekit produce TOPIC. Add --help for more.",
    )
    .option("--file <file>", "what to read, gzipped or not (default: stdin)")
    .option(
      "--key <column>",
      "the column that holds each message's key, in any letter case, or a path such as customer.id",
    )
    .addOption(new Option("--literal-key <key>", "the key of every message").conflicts("key"))
    .option("--event-time <column>", "the column that holds each message's event time")
    .addOption(
      new Option("--event-time-unit <unit>", "what a number there counts (default: ms)").choices([
        "s",
        "ms",
        "us",
        "ns",
      ]),
    )
    .option("--utc", "take a time without an offset as UTC")
    .option("--tombstones", "send each row as a tombstone, which deletes its key")
    .addOption(
      new Option(
        "--tombstone-if <column[=value]>",
        "the same for rows whose column is true, or has this value",
      ).conflicts("tombstones"),
    )
    .option("--no-schema", "do not check the rows against the topic's JSON schema")
    .option("--keep", "add a subscription that keeps the messages, whatever the retention")
    .option("--property <name=value>", "add a property to each message; can be repeated", addNameAndValue)
    .option("--property-from <[name=]column>", "add a property from a column; can be repeated", addPropertyColumn)
    .addOption(new Option("--compression <codec>", "default: none").choices(["lz4", "zlib", "zstd", "snappy"]))
    .option("--dry-run", "print the messages instead; needs no broker, and so knows no schema")
    .addOption(
      new Option("--check", "check the rows against the topic's schema, and publish nothing").conflicts("dryRun"),
    )
    .optionsGroup("Input (detected by default):")
    .addOption(
      new Option("--format <format>", "what the input is").choices([
        "csv",
        "tsv",
        "json",
        "jsonl",
        "ndjson",
        "lines",
        "parquet",
      ]),
    )
    .option("--encoding <name>", "such as windows-1250 or shift_jis (default: UTF-8 or UTF-16, else windows-1252)")
    .option("--delimiter <character>", "what separates the cells")
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--header-line <line>", "the line with the column names", wholeNumber(1))
    .option("--no-header", "the first line is data; the columns are column1, column2 and so on")
    .option("--columns <names>", "the same, with these names, such as name,city", (names) =>
      names.split(",").map((name) => name.trim()),
    )
    .option("--text <column>", "keep a column as text; can be repeated", (name, names?: string[]) => [
      ...(names ?? []),
      name,
    ]);

  addChangeFlags(command).action(async (topic: string, flags: ProduceFlags) => {
    const { produce } = await import("../produce/produce.ts");
    await interruptible((signal) => produce(topic, flags, signal));
  });
}

/** Parses `name=column`. If only a column is given, the property gets the column's name. */
function addPropertyColumn(text: string, earlier?: Record<string, string>): Record<string, string> {
  return addNameAndValue(text.includes("=") ? text : `${text}=${text}`, earlier);
}
