import type { Command } from "commander";

/** The flag of the commands that print decoded values. */
export interface LogicalTypesFlags {
  readonly logicalTypes?: boolean;
}

export function addLogicalTypesFlags(command: Command): Command {
  return command
    .option("--logical-types", "print decimals, dates and times as text (default: on a terminal)")
    .option("--no-logical-types", "print the bytes and counts that Avro stores for them");
}

/** Text is the default only on a terminal, because scripts rely on the bytes and counts that Avro stores. */
export function showsLogicalTypes({ logicalTypes }: LogicalTypesFlags): boolean {
  return logicalTypes ?? process.stdout.isTTY === true;
}
