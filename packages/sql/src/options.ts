import { PulsekitError, type TopicCatalog } from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import { MAX_DELAY_MS, type OptionReader, readOptions, warnOnce } from "@pulsekit/support";
import type { QueryOptions, SqlOptions, WatchOptions } from "./types.ts";

const MIB = 1024 * 1024;

export interface ResolvedOptions extends SqlOptions {
  readonly namespace: string;
  readonly memoryLimitBytes: number;
  readonly fileAccess: boolean;
  readonly cache: boolean;
  readonly cacheLimitBytes: number;
}

export function resolveOptions(client: TopicCatalog, options: SqlOptions): ResolvedOptions {
  if (typeof client?.listTopics !== "function")
    throw new PulsekitError("INVALID_OPTION", "The first argument of openSql must be a connected client");
  const read = (reader: OptionReader<SqlOptions>): ResolvedOptions => ({
    namespace:
      reader.checked("namespace", 'like "tenant/namespace"', (name) => /^[-=:.\w]+\/[-=:.\w]+$/.test(name)) ??
      "public/default",
    memoryLimitBytes:
      reader.checked(
        "memoryLimitBytes",
        "a whole number, and at least 64 MiB",
        (bytes) => Number.isSafeInteger(bytes) && bytes >= 64 * MIB,
      ) ?? 512 * MIB,
    fileAccess: reader.boolean("fileAccess", false),
    tempDirectory: reader.checked("tempDirectory", "a path", (path) => typeof path === "string"),
    decryption: readDecryption(reader),
    cache: reader.boolean("cache", false),
    cacheLimitBytes:
      reader.checked("cacheLimitBytes", "a whole number from 1", (bytes) => Number.isSafeInteger(bytes) && bytes > 0) ??
      4096 * MIB,
  });
  return readLoosely("openSql", options, read);
}

/** `method` names the call in errors and warnings. */
export function checkQueryOptions(method: string, options: QueryOptions): void {
  readLoosely(method, options, readQueryOptions);
}

export interface WatchSettings extends Pick<WatchOptions, "signal" | "refreshMs" | "onStale"> {
  readonly maxRows: number;
  readonly intervalMs: number;
}

export function resolveWatchOptions(options: WatchOptions): WatchSettings {
  return readOptions("sql.watch", options, (reader) => {
    readQueryOptions(reader);
    return {
      signal: options.signal,
      maxRows: reader.integer("maxRows", 10_000, 1, 1_000_000),
      intervalMs: reader.integer("intervalMs", 200, 0, MAX_DELAY_MS),
      refreshMs:
        options.refreshMs === undefined ? reader.raw("refreshMs") : reader.integer("refreshMs", 0, 1, MAX_DELAY_MS),
      onStale: reader.callback("onStale"),
    };
  });
}

function readQueryOptions(reader: OptionReader<QueryOptions>): void {
  reader.raw("signal");
  reader.checked("clockSkewMs", "a number from 0", (ms) => Number.isFinite(ms) && ms >= 0);
  reader.callback("onProgress");
  reader.checked(
    "params",
    "a list or an object of strings, numbers, bigints, booleans, valid dates, bytes and nulls",
    (params) => typeof params === "object" && Object.values(params).every(isParameter),
  );
}

/** Reads options leniently: an unknown option, or a value that is not an object of options, only causes a warning. */
function readLoosely<Options extends object, Settings>(
  owner: string,
  options: Options,
  read: (reader: OptionReader<Options>) => Settings,
): Settings {
  if (typeof options === "object" && !Array.isArray(options))
    return readOptions(owner, options, read, { unknown: "warn" });
  warnOnce(`${owner} takes its options as an object, and ignores anything else`, undefined);
  return readOptions(owner, {} as Options, read);
}

function isParameter(value: unknown): boolean {
  if (value instanceof Date) return !Number.isNaN(value.getTime());
  return (
    value === null || value instanceof Uint8Array || ["string", "number", "bigint", "boolean"].includes(typeof value)
  );
}
