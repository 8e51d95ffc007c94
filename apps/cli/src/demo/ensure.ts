import { PulsekitError } from "@pulsekit/contracts";

/** The demo says only what has happened. */
export function ensure(holds: boolean, claim: string): void {
  if (!holds) throw new PulsekitError("DEMO_FAILED", `The demo expected that ${claim}, but it is not so`);
}
