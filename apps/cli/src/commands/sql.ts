import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { addConnectionFlags, decryptionOption } from "../connection/flags.ts";
import { UsageError } from "../failure.ts";
import type { SqlFlags } from "../sql/statement.ts";

export function registerSql(program: Command): void {
  const command = program
    .command("sql")
    .description("query topics with SQL; with no query, open a shell or run the statements on stdin")
    .argument("[query]", "such as: select * from orders where __compacted_query__ = true")
    .addOption(
      new Option("--format <format>", "how rows are printed")
        .choices(["table", "csv", "json", "ndjson"])
        .default("table"),
    )
    .addOption(
      new Option("--output <file>", "write the rows to a Parquet file").argParser(parquetPath).conflicts("format"),
    )
    .option("--namespace <tenant/namespace>", "where bare table names are looked up (default: public/default)")
    .option(
      "--clock-skew <ms>",
      "skip by __publish_time__, if producers' clocks differ by at most this",
      wholeNumber(0),
    )
    .option("--memory-limit <MiB>", "spill to disk beyond this (default: 512)", wholeNumber(64, 2 ** 30))
    .option("--temp-dir <folder>", "where to spill (default: the system's temporary folder)")
    .addOption(decryptionOption());

  addConnectionFlags(command).action(async (query: string | undefined, flags: SqlFlags) => {
    if (flags.output !== undefined && query === undefined && process.stdin.isTTY)
      throw new UsageError("--output needs a query");
    const { runSql } = await import("../sql/run-sql.ts");
    await runSql(query, flags);
  });
}

function parquetPath(path: string): string {
  if (/\.parquet$/i.test(path)) return path;
  throw new InvalidArgumentError("It must end in .parquet. For CSV or JSON, use --format and redirect the output.");
}
