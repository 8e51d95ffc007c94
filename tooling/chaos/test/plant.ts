import type { Network } from "../src/chaos/network.ts";
import { PLANTED_SUBSCRIPTION } from "../src/chaos/plan.ts";
import { addressee, subscriber } from "../src/chaos/wire.ts";

const OVERTAKERS = 10;

/** Takes one entry off the wire on its way to an exclusive consumer: for good, or until ten others have passed it. */
export function plant(network: Network, fault: "loss" | "reordering"): void {
  let victim: string | undefined;
  let taken: Buffer | undefined;
  let passed = 0;
  network.intercept("to-broker", (frame) => {
    victim ??= subscriber(frame, PLANTED_SUBSCRIPTION);
  });
  network.intercept("to-client", (frame) => {
    if (victim === undefined || addressee(frame) !== victim) return undefined;
    if (!taken) {
      taken = frame.bytes;
      return "drop";
    }
    return fault === "reordering" && ++passed === OVERTAKERS ? Buffer.concat([frame.bytes, taken]) : undefined;
  });
}
