import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";

export function malformed(reason: string): PulsekitError {
  return new PulsekitError("MALFORMED_FRAME", `Malformed Pulsar frame: ${reason}`);
}

/** Gives what protobufjs threw the type of our own errors. */
export function asMalformed(error: unknown): PulsekitError {
  return isPulsekitError(error) ? error : malformed(describeError(error));
}
