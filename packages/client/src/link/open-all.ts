import { withSignals } from "@pulsekit/support";

interface Openable {
  open(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** Opens all of the partitions or none: the first failure stops and closes them all, and is then thrown. */
export function openAll(partitions: readonly Openable[], signal: AbortSignal | undefined): Promise<void> {
  return withSignals([signal], async (stop, abort) => {
    await Promise.all(partitions.map((partition) => partition.open(stop).catch(abort)));
    if (!stop.aborted) return;
    await Promise.all(partitions.map((partition) => partition.close()));
    throw stop.reason;
  });
}
