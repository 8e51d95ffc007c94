import { describeError, type EncodedMessage, isPulsekitError, PulsekitError } from "@pulsekit/contracts";

export function invalidSchema(reason: string, cause?: unknown): PulsekitError {
  return new PulsekitError("INVALID_SCHEMA", `Invalid schema: ${reason}`, { cause });
}

export function invalidValue(format: string, cause: unknown): PulsekitError {
  return new PulsekitError("INVALID_VALUE", `The value does not fit the ${format} schema: ${describeError(cause)}`, {
    cause,
  });
}

export function decodeFailed(format: string, message: EncodedMessage, cause: unknown): PulsekitError {
  return new PulsekitError(
    "DECODE_FAILED",
    `A message on ${message.topic} cannot be read as ${format}: ${describeError(cause)}. Its bytes are in message.data`,
    { cause },
  );
}

/** Runs `build`, and turns whatever a parser throws into `INVALID_SCHEMA`. */
export function parsing<T>(what: string, build: () => T): T {
  try {
    return build();
  } catch (error) {
    throw isPulsekitError(error) ? error : invalidSchema(`${what}: ${describeError(error)}`, error);
  }
}
