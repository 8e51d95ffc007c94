import { PulsekitError, parseTopicName, type Schema, type TableSource } from "@pulsekit/contracts";
import { checkInteger, readOptions, warnOfUnknownOptions } from "@pulsekit/support";
import type { TableChangesOptions, TableListener, TableViewOptions } from "./types.ts";

/** The options of a view, checked and complete. */
export interface ViewSettings<T> {
  /** The full name. */
  readonly topic: string;
  readonly schema: Schema<T> | undefined;
  readonly messageListeners: readonly TableListener<T>[];
  readonly existingMessageListeners: readonly TableListener<T>[];
  readonly onError: TableViewOptions<T>["onError"];
  readonly refreshIntervalMs: number;
  readonly createTopic: boolean;
  readonly signal: AbortSignal | undefined;
}

function invalid(problem: string): PulsekitError {
  return new PulsekitError("INVALID_OPTION", `Invalid table view option: ${problem}`);
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}

export function checkListener(listener: unknown): void {
  if (!isFunction(listener)) throw invalid("a listener must be a function");
}

export function readViewOptions<T>(source: TableSource, options: TableViewOptions<T>): ViewSettings<T> {
  if (typeof source?.getPartitions !== "function")
    throw invalid("the first argument must be a client, as from await connect()");
  const { fullName, persistent } = parseTopicName(options?.topic);
  if (!persistent) throw invalid(`${fullName} keeps no messages to build a table from; use a persistent topic`);
  return readOptions(
    "createTableView",
    options,
    (reader) => {
      const listeners = (name: "messageListeners" | "existingMessageListeners"): readonly TableListener<T>[] =>
        reader.checked(name, "a list of functions", (list) => Array.isArray(list) && list.every(isFunction)) ?? [];
      reader.raw("topic");
      return {
        topic: fullName,
        schema: reader.schema("schema", "decode"),
        messageListeners: listeners("messageListeners"),
        existingMessageListeners: listeners("existingMessageListeners"),
        onError: reader.callback("onError"),
        refreshIntervalMs: reader.integer("refreshIntervalMs", 60_000, 1),
        createTopic: reader.boolean("createTopic", true),
        signal: reader.raw("signal"),
      };
    },
    { nullIsAbsent: true },
  );
}

/** Gives `maxQueued`. */
export function checkChangesOptions(options: TableChangesOptions): number {
  warnOfUnknownOptions("view.changes", options, { signal: true, maxQueued: true });
  const { maxQueued = 100_000 } = options;
  return checkInteger("maxQueued", maxQueued, 1);
}
