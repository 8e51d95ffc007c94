import {
  type DecryptionKeys,
  PulsekitError,
  parseTopicName,
  type Schema,
  type Store,
  type TableSource,
} from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import { checkInteger, readOptions, warnOfUnknownOptions } from "@pulsekit/support";
import { Indexes } from "./indexes.ts";
import type { TableChangesOptions, TableListener, TableViewOptions } from "./types.ts";

/** The options of a view, checked and complete. */
export interface ViewSettings<Row> {
  /** The full name. */
  readonly topic: string;
  readonly schema: Schema<unknown> | undefined;
  readonly decryption: DecryptionKeys | undefined;
  /** It is called only with values of the schema's type. */
  readonly map: TableViewOptions<unknown, Row>["map"];
  readonly indexes: Indexes<Row>;
  readonly store: Store | undefined;
  readonly version: string | undefined;
  readonly messageListeners: readonly TableListener<Row>[];
  readonly existingMessageListeners: readonly TableListener<Row>[];
  readonly onError: TableViewOptions["onError"];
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

function isObjectOfFunctions(value: unknown): boolean {
  return (
    Object.prototype.toString.call(value) === "[object Object]" && Object.values(value as object).every(isFunction)
  );
}

export function checkListener(listener: unknown): void {
  if (!isFunction(listener)) throw invalid("a listener must be a function");
}

export function readViewOptions<T, Row, Index extends string>(
  source: TableSource,
  options: TableViewOptions<T, Row, Index>,
): ViewSettings<Row> {
  if (typeof source?.getPartitions !== "function")
    throw invalid("the first argument must be a client, as from await connect()");
  const { fullName, persistent } = parseTopicName(options?.topic);
  if (!persistent) throw invalid(`${fullName} keeps no messages to build a table from; use a persistent topic`);
  return readOptions(
    "createTableView",
    options,
    (reader) => {
      const listeners = (name: "messageListeners" | "existingMessageListeners"): readonly TableListener<Row>[] =>
        reader.checked(name, "a list of functions", (list) => Array.isArray(list) && list.every(isFunction)) ?? [];
      reader.raw("topic");
      const map = reader.callback("map") as ViewSettings<Row>["map"];
      const indexes = new Indexes<Row>(reader.checked("indexes", "an object of functions", isObjectOfFunctions));
      const store = reader.checked("store", "a store, as from lmdbStore(folder)", (given) =>
        isFunction(Reflect.get(Object(given), "open")),
      );
      const version = reader.text("version");
      if (store && version === undefined && (map || !indexes.isEmpty))
        throw invalid(
          'a store with map or indexes needs a version, such as "1". Change it whenever you change them, so that the store is rebuilt',
        );
      return {
        topic: fullName,
        schema: reader.schema("schema", "decode"),
        decryption: readDecryption(reader),
        map,
        indexes,
        store,
        version,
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

/** Checks the options of `changes`, and returns `maxQueued`. */
export function checkChangesOptions(options: TableChangesOptions): number {
  warnOfUnknownOptions("view.changes", options, { signal: true, maxQueued: true });
  const { maxQueued = 100_000 } = options;
  return checkInteger("maxQueued", maxQueued, 1);
}
