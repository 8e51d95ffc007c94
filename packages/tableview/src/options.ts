import { isSchema, PulsekitError, parseTopicName, type TableSource } from "@pulsekit/contracts";
import type { TableViewOptions } from "./types.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;
const OPTION_NAMES: readonly string[] = [
  "topic",
  "schema",
  "messageListeners",
  "existingMessageListeners",
  "onError",
  "refreshIntervalMs",
  "createTopic",
  "signal",
] satisfies (keyof TableViewOptions<unknown>)[];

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
export function checkOptions<T>(source: TableSource, options: TableViewOptions<T>): string {
  if (typeof source?.getPartitions !== "function")
    refuse("the first argument must be a client, as from await connect()");
  const { fullName, persistent } = parseTopicName(options?.topic);
  if (!persistent) refuse(`${fullName} keeps no messages to build a table from; use a persistent topic`);
  for (const name of ["messageListeners", "existingMessageListeners"] as const) {
    const listeners: unknown = options[name] ?? [];
    if (!Array.isArray(listeners)) refuse(`${name} must be a list of functions`);
    for (const listener of listeners) checkFunction(`each of ${name}`, listener);
  }
  if (options.schema !== undefined && !isSchema(options.schema, "decode"))
    refuse("schema must be a schema, such as jsonSchema({ validator })");
  for (const [name, value] of Object.entries(options))
    if (value !== undefined && !OPTION_NAMES.includes(name)) refuse(`${name} is none of ${OPTION_NAMES.join(", ")}`);
  if (options.onError !== undefined) checkFunction("onError", options.onError);
  if (options.refreshIntervalMs !== undefined) checkCount("refreshIntervalMs", options.refreshIntervalMs);
  return fullName;
}
