import { PulsekitError } from "@pulsekit/contracts";
import { checkInteger } from "@pulsekit/support";
import { isRoutingKey } from "./envelope/routing-key.ts";

/** The largest ttl or count that Java's MSB reads. */
export const MAX_INT32: number = 2 ** 31 - 1;

export function invalidOption(name: string, expectation: string): PulsekitError {
  return refusal(`${name} must be ${expectation}`);
}

export function integerOption(name: string, value: number, min: number, max: number = MAX_INT32): number {
  return checkInteger(name, value, min, max, refusal);
}

function refusal(problem: string): PulsekitError {
  return new PulsekitError("INVALID_OPTION", `The option ${problem}`);
}

export function stringsOption(name: string, value: readonly string[] | undefined): readonly string[] | undefined {
  if (value === undefined || (Array.isArray(value) && value.every((item) => typeof item === "string"))) return value;
  throw invalidOption(name, "a list of strings");
}

export function routingKeyOption(value: string | undefined): string | undefined {
  if (value === undefined || isRoutingKey(value)) return value;
  throw invalidOption("routingKey", "a string of at most 255 bytes");
}
