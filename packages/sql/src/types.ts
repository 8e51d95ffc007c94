import type { DecryptionKeys, PulsekitError, Resource, WaitOptions } from "@pulsekit/contracts";

/** How a SQL engine is set up. */
export interface SqlOptions {
  /** The namespace of the topics that a query names without one. Default "public/default". */
  readonly namespace?: string | undefined;
  /** How much memory DuckDB may use before it spills to disk; at least 64 MiB. Default 512 MiB. */
  readonly memoryLimitBytes?: number | undefined;
  /** Where a private folder for spilled data is made, until `close()`. Default: the system's temporary folder. */
  readonly tempDirectory?: string | undefined;
  /** Lets queries read local files, as with `read_csv` and `read_parquet`. Default false. */
  readonly fileAccess?: boolean | undefined;
  /** The decryption keys. Default: none, so encrypted messages give the warning `UNDECODABLE_MESSAGES`. */
  readonly decryption?: DecryptionKeys | undefined;
  /** Keeps the topics that queries have loaded, so that a later query reads only the new messages. Default false. */
  readonly cache?: boolean | undefined;
  /**
   * The maximum size of the cache, in memory and on disk together. The least recently used topics are evicted first.
   * Default 4 GiB.
   */
  readonly cacheLimitBytes?: number | undefined;
}

/** A value for a `?`, `$1` or `$name` in a query. */
export type SqlParameter = string | number | bigint | boolean | Date | Uint8Array | null;

/** The parameters and limits of one query. */
export interface QueryOptions extends WaitOptions {
  /** A list for `?` and `$1`, or an object for `$name`. */
  readonly params?: readonly SqlParameter[] | Readonly<Record<string, SqlParameter>> | undefined;
  /**
   * How far the producers' clocks can differ. Setting it lets a query skip messages when it has bounds on
   * `__publish_time__`, or orders by that column with a limit. Rows are lost if a message's publish time is more than
   * this far behind that of an earlier message in its partition. Default: nothing is skipped.
   */
  readonly clockSkewMs?: number | undefined;
  /** Called a few times a second while a topic is being read. */
  readonly onProgress?: ((progress: ScanProgress) => void) | undefined;
}

/** How far the read of one topic has come. */
export interface ScanProgress {
  /** The topic's full name. */
  readonly topic: string;
  /** How many messages have been read so far, over all passes. */
  readonly messages: number;
}

/** One read of a topic that a query needed. */
export interface ScanSummary {
  /** The topic's full name. */
  readonly topic: string;
  readonly compacted: boolean;
  /** How many partitions, or segments of a scalable topic, were read. */
  readonly partitions: number;
  /** How many rows were handed to DuckDB. */
  readonly rows: number;
  /** Whether the query needed the messages' values. */
  readonly payloads: boolean;
  /** Present if the rows came from the cache. `messages` is the number of messages read to update the cache. */
  readonly cache?: { readonly messages: number };
}

/** Something about the data that makes an answer differ from what one may expect. */
export interface QueryWarning {
  readonly code:
    | "EMPTY_TOPIC"
    | "UNDECODABLE_MESSAGES"
    | "TOPIC_TRIMMED"
    | "OPEN_TRANSACTION"
    | "ENCRYPTED_BATCHES"
    | "NO_CLOCK_SKEW"
    | "SEGMENT_ORDER"
    | "HIDDEN_TOPIC"
    | "HIDDEN_FIELDS"
    | "MIXED_TYPES"
    | "ROUNDED_NUMBERS"
    | "PARQUET_TYPE";
  /** The topic's full name. It is empty in a warning about a Parquet file. */
  readonly topic: string;
  readonly message: string;
}

/** How a query came by its data. */
export interface QueryReport {
  readonly scans: readonly ScanSummary[];
  readonly warnings: readonly QueryWarning[];
}

/** One column of a result. */
export interface ResultColumn {
  /** Unique in its result: a repeated name gets a suffix. */
  readonly name: string;
  /** As DuckDB spells it, such as `BIGINT` or `VARCHAR[]`. */
  readonly type: string;
}

/** 64-bit integers are bigints. Decimals with a fraction, times of day, intervals and `JSON` values are text. */
export type SqlValue =
  string | number | bigint | boolean | Date | Uint8Array | null | SqlValue[] | { [name: string]: SqlValue };

/** One row of a result, by column name. */
export type SqlRow = Record<string, SqlValue>;

/** What a statement did to a temporary table or view. */
export interface SqlChange {
  /** "none" if `IF EXISTS` or `IF NOT EXISTS` left nothing to do. */
  readonly action: "create" | "drop" | "alter" | "insert" | "update" | "delete" | "none";
  readonly kind: "table" | "view";
  readonly name: string;
  /** How many rows it stored, changed or deleted, for the statements that count them. */
  readonly rows: number | undefined;
}

/** The rows of a query, which can be read once. Reading to the end, or leaving the loop, closes it. */
export interface QueryResult extends QueryReport, Resource, AsyncIterable<SqlRow> {
  readonly columns: readonly ResultColumn[];
  /** What the statement changed; absent for a query. A change gives no columns or rows, unless it has `RETURNING`. */
  readonly change?: SqlChange | undefined;
  /** Every row, in memory. */
  toArray(): Promise<SqlRow[]>;
  /** The rows for printing, up to 2,048 at a time. A cell is exact plain text or JSON text, or `null` for NULL. */
  cells(format: "text" | "json"): AsyncIterable<(string | null)[][]>;
}

/** The parameters of a watched query, and how often it runs. */
export interface WatchOptions extends QueryOptions {
  /**
   * The maximum number of rows in an answer. A larger answer ends the watch with `ANSWER_TOO_LARGE`. Default 10,000.
   */
  readonly maxRows?: number | undefined;
  /**
   * The minimum pause between two runs of the query. All the messages that arrive during the pause lead to one new
   * answer. Default 200.
   */
  readonly intervalMs?: number | undefined;
  /**
   * How soon the query runs again when no message arrives. These runs notice trimmed messages, new partitions and the
   * passing of time. Default 10,000, or 1,000 if the query reads the clock. The default is never less than ten times
   * the duration of the last run.
   */
  readonly refreshMs?: number | undefined;
  /**
   * Called with the cause when the last answer can no longer be kept up to date, for example while the broker is
   * unreachable. Called with `undefined` when the watch recovers. Default: a process warning with the code
   * `STALE_ANSWER`.
   */
  readonly onStale?: ((cause: PulsekitError | undefined) => void) | undefined;
}

/** One answer of a watched query: an array of its rows, which also has the columns and warnings. */
export interface WatchedRows extends Array<SqlRow>, QueryReport {
  readonly columns: readonly ResultColumn[];
  /** The rows for printing, as a result's `cells` gives them. It can be called more than once. */
  cells(format: "text" | "json"): AsyncIterable<(string | null)[][]>;
}

/** A script, cut into its complete statements and what follows them. */
export interface SplitScript {
  /** Those that a semicolon ends, without it. */
  readonly statements: string[];
  /** What follows the last semicolon; empty if that is only space and comments. */
  readonly rest: string;
}

/** Answers queries over the topics of one cluster. Queries may run at the same time. */
export interface Sql extends Resource {
  /** Reads the topics that one statement names, and resolves when its rows can be streamed. */
  query(statement: string, options?: QueryOptions): Promise<QueryResult>;
  /** Runs one statement into a Parquet file, which is replaced only on success. */
  writeParquet(
    statement: string,
    path: string,
    options?: QueryOptions,
  ): Promise<QueryReport & { readonly rows: number }>;
  /** Cuts text at the semicolons that are outside strings, quoted names and comments. */
  split(script: string): Promise<SplitScript>;
}

/**
 * The engine that `openSql` returns. `watch` is not part of `Sql`, so that a stand-in for an engine need not implement
 * it.
 */
export interface LiveSql extends Sql {
  /**
   * Yields the answer of a query, and then a new answer whenever it changes. The iteration ends when you leave the loop
   * or the engine closes. If `signal` aborts, it throws the signal's reason.
   */
  watch(query: string, options?: WatchOptions): AsyncIterableIterator<WatchedRows>;
}
