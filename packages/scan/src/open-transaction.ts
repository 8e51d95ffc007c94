import { PulsekitError } from "@pulsekit/contracts";
import { describePartition } from "./list-partitions.ts";

const MAX_NAMED = 5;

/** The warning for a read that has stopped at an open transaction on these partitions. */
export function openTransactionWarning(partitions: readonly string[]): PulsekitError {
  const more = partitions.length > MAX_NAMED ? ` and ${partitions.length - MAX_NAMED} more` : "";
  return new PulsekitError(
    "OPEN_TRANSACTION",
    `A transaction is open on ${partitions.slice(0, MAX_NAMED).map(describePartition).join(", ")}${more}. Its messages are left out, and so is everything that was stored after the first of them. Read again once it has ended.`,
    { retriable: true },
  );
}
