import type { Network } from "../src/chaos/network.ts";
import { PLANTED_SUBSCRIPTION } from "../src/chaos/plan.ts";
import { addressee, entryIdOf, entryOf, subscriber } from "../src/chaos/wire.ts";

const OVERTAKERS = 10;

/** Keeps the second entry of each of the table's partitions from every reader, which takes that for a gap of compaction. */
export function hideRows(network: Network): void {
  network.intercept("to-client", (frame) =>
    frame.type === "MESSAGE" && network.isForReader(frame, "table") && entryIdOf(frame) === 1 ? "drop" : undefined,
  );
}

/**
 * Takes one entry off the wire on its way to an exclusive consumer: for good, or until ten others have passed it.
 * It is taken again if a reconnect brings it back.
 */
export function plant(network: Network, fault: "loss" | "reordering"): void {
  const victims = new Set<string | undefined>();
  let chosen: Buffer | undefined;
  let held: { bytes: Buffer; consumer: string; overtakers: number } | undefined;
  network.intercept("to-broker", (frame) => void victims.add(subscriber(frame, PLANTED_SUBSCRIPTION)));
  network.intercept("to-client", (frame) => {
    const consumer = addressee(frame);
    if (!consumer || !victims.has(consumer)) return undefined;
    chosen ??= entryOf(frame);
    if (chosen.equals(entryOf(frame))) {
      held = { bytes: frame.bytes, consumer, overtakers: 0 };
      return "drop";
    }
    if (fault === "loss" || held?.consumer !== consumer || ++held.overtakers !== OVERTAKERS) return undefined;
    return Buffer.concat([frame.bytes, held.bytes]);
  });
}
