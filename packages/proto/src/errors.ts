import { PulsekitError } from "@pulsekit/contracts";

export function malformed(reason: string): PulsekitError {
  return new PulsekitError("MALFORMED_FRAME", `Malformed Pulsar frame: ${reason}`);
}
