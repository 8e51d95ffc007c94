import { PulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { TableViewOptions } from "./types.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;

export function refuse(problem: string): never {
  throw new PulsekitError("INVALID_OPTION", `Invalid table view option: ${problem}`);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") refuse(`${name} must be a function`);
}

export function checkCount(name: string, value: number): number {
  if (!Number.isInteger(value) || value < 1 || value > MAX_TIMER_MS) {
    refuse(`${name} must be an integer from 1 to ${MAX_TIMER_MS}`);
  }
  return value;
}

/** Returns the topic's full name. */
export function checkOptions<T>(options: TableViewOptions<T>): string {
  const { fullName, persistent } = parseTopicName(options?.topic);
  if (!persistent) refuse(`${fullName} keeps no messages to build a table from; use a persistent topic`);
  for (const name of ["messageListeners", "existingMessageListeners"] as const) {
    const listeners: unknown = options[name] ?? [];
    if (!Array.isArray(listeners)) refuse(`${name} must be a list of functions`);
    for (const listener of listeners) checkFunction(`each of ${name}`, listener);
  }
  if (options.schema !== undefined && typeof options.schema?.decode !== "function") {
    refuse("schema must be a schema, such as jsonSchema()");
  }
  if (options.onError !== undefined) checkFunction("onError", options.onError);
  if (options.refreshIntervalMs !== undefined) checkCount("refreshIntervalMs", options.refreshIntervalMs);
  return fullName;
}
