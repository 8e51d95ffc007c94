import { randomUUID } from "node:crypto";
import { copyFile, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { describeError, PulsekitError, type TopicCatalog } from "@pulsekit/contracts";
import { onAbort, WorkSet } from "@pulsekit/support";
import { SharedTables } from "./cache/shared-table.ts";
import { TopicCache } from "./cache/topic-cache.ts";
import { explainQuery, parseExplain } from "./explain/explain-query.ts";
import { MESSAGE_ID_MACROS } from "./ids/spellings.ts";
import { PAYLOAD_MACROS } from "./load/payloads/macros.ts";
import type { QueryContext } from "./load/topic-scan.ts";
import { checkQueryOptions, type ResolvedOptions, resolveOptions, resolveWatchOptions } from "./options.ts";
import { parse, split } from "./plan/parser.ts";
import { prepareQuery } from "./prepare-query.ts";
import { quoteText } from "./quote.ts";
import { parquetWarnings } from "./result/parquet-warnings.ts";
import { StreamedResult } from "./result/streamed-result.ts";
import { Session } from "./session.ts";
import { applyChange } from "./temporary/apply-change.ts";
import { parseChange } from "./temporary/parse-change.ts";
import { type PreparedQuery, resolveQuery, type TemporaryContext } from "./temporary/resolve-query.ts";
import { TemporaryObjects } from "./temporary/temporary-objects.ts";
import type {
  LiveSql,
  QueryOptions,
  QueryReport,
  QueryResult,
  SplitScript,
  SqlOptions,
  WatchedRows,
  WatchOptions,
} from "./types.ts";
import { Watch, type WatchSource } from "./watch/watch.ts";

/** Each thread of a sort holds memory that cannot spill, so a low limit has room for only a few. */
const BYTES_PER_THREAD = 64 * 1024 * 1024;

/**
 * Starts DuckDB in this process, with the topics that `client` can read as its tables. Closing the engine leaves the
 * client open.
 */
export async function openSql(client: TopicCatalog, options: SqlOptions = {}): Promise<LiveSql> {
  const settings = resolveOptions(client, options);
  const { namespace, memoryLimitBytes, tempDirectory = tmpdir(), fileAccess, decryption } = settings;
  const folder = await mkdtemp(join(resolve(tempDirectory), "pulsekit-sql-")).catch((cause: unknown) => {
    throw new PulsekitError("INVALID_OPTION", `The temporary folder cannot be used: ${describeError(cause)}`, {
      cause,
    });
  });
  const threads = Math.floor(memoryLimitBytes / BYTES_PER_THREAD);
  try {
    const database = await DuckDBInstance.create(":memory:", {
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      // In DuckDB 2.0, this optimiser fails an assertion on ORDER BY with LIMIT over rows that are selected by rowid,
      // as cached rows are.
      disabled_optimizers: "late_materialization",
      memory_limit: `${memoryLimitBytes}B`,
      temp_directory: join(folder, "spill"),
      ...(threads < availableParallelism() && { threads: String(threads) }),
    });
    const setup = await database.connect();
    await setup.run(`
      SET GLOBAL TimeZone = 'UTC';
      ${PAYLOAD_MACROS}
      SET allowed_directories = [${quoteText(folder + sep)}];
      ${fileAccess ? "" : "SET enable_external_access = false;"}
      ${MESSAGE_ID_MACROS}
      SET lock_configuration = true`);
    setup.closeSync();
    return new SqlEngine({ catalog: client, namespace, decryption }, database, folder, settings);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}

type Topics = Pick<QueryContext, "catalog" | "namespace" | "decryption">;

class SqlEngine implements LiveSql {
  readonly #topics: Topics;
  readonly #database: DuckDBInstance;
  readonly #folder: string;
  readonly #tables: SharedTables;
  readonly #cache: TopicCache;
  /** Whether every query uses the cache. A watch always does. */
  readonly #caches: boolean;
  readonly #sessions = new Set<Promise<Session>>();
  readonly #objects = new TemporaryObjects();
  readonly #lifetime = new AbortController();
  readonly #closingWatches = new WorkSet();
  #closing: Promise<void> | undefined;

  constructor(topics: Topics, database: DuckDBInstance, folder: string, settings: ResolvedOptions) {
    this.#tables = new SharedTables(database);
    this.#cache = new TopicCache(this.#tables, settings);
    this.#caches = settings.cache;
    if (settings.cache) this.#cache.hold();
    this.#topics = topics;
    this.#database = database;
    this.#folder = folder;
  }

  async query(statement: string, options: QueryOptions = {}): Promise<QueryResult> {
    checkQueryOptions("sql.query", options);
    const session = await this.#openSession(options);
    try {
      const change = await parseChange(session, statement);
      if (change) return await applyChange(this.#contextOf(session, options), change, options.params);
      const { sql, report } = await this.#prepare(session, statement, options);
      return new StreamedResult(session, await session.stream(sql, options.params), report);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  watch(query: string, options: WatchOptions = {}): AsyncIterableIterator<WatchedRows> {
    const settings = resolveWatchOptions(options);
    if (this.#closing) throw closed();
    let releaseCache: (() => void) | undefined;
    const run: WatchSource["run"] = async (signal) => {
      releaseCache ??= this.#cache.hold();
      const session = await this.#openSession({ signal });
      try {
        const { sql, report } = await this.#prepare(session, query, options, true);
        const statement = await parse(session, sql);
        return { statement, result: new StreamedResult(session, await session.stream(sql, options.params), report) };
      } catch (error) {
        await session.close();
        throw error;
      }
    };
    const source: WatchSource = {
      run,
      catalog: this.#topics.catalog,
      closed: this.#lifetime.signal,
      version: () => this.#objects.version,
      onClosing: (closing) => {
        releaseCache?.();
        void this.#closingWatches.add(closing);
      },
    };
    return new Watch(source, settings).answers();
  }

  async writeParquet(
    statement: string,
    path: string,
    options: QueryOptions = {},
  ): Promise<QueryReport & { rows: number }> {
    if (typeof path !== "string" || path === "")
      throw new PulsekitError("INVALID_OPTION", "The Parquet file needs a path");
    checkQueryOptions("sql.writeParquet", options);
    const session = await this.#openSession(options);
    // DuckDB may write only in its own folder. The copy beside the target makes the last step a rename.
    const written = join(this.#folder, `${randomUUID()}.parquet`);
    const beside = `${path}.${randomUUID()}.tmp`;
    const unwritable = (cause: unknown): never => {
      throw new PulsekitError("OUTPUT_FAILED", `Could not write ${path}: ${describeError(cause)}`, { cause });
    };
    try {
      // A bad path should fail before a long scan.
      await writeFile(beside, "", { flag: "wx" }).catch(unwritable);
      const { sql, report } = await this.#prepare(session, statement, options);
      const { statements, rest } = await split(session, sql);
      const query = `FROM (${statements[0] ?? rest}\n)`;
      const copy = `COPY (${query}) TO ${quoteText(written)} (FORMAT parquet, ROW_GROUP_SIZE 65536)`;
      const [count] = await session.rows(copy, options.params);
      const warnings = [...report.warnings, ...(await parquetWarnings(session, query, options.params, written))];
      await session.guard(async () => {
        await rename(written, beside).catch(() => copyFile(written, beside).catch(unwritable));
        await rename(beside, path).catch(unwritable);
      });
      return { ...report, warnings, rows: Number(count?.[0]) };
    } finally {
      await session.close();
      await Promise.allSettled([rm(written, { force: true }), rm(beside, { force: true })]);
    }
  }

  async split(script: string): Promise<SplitScript> {
    const session = await this.#openSession({});
    try {
      return await split(session, script);
    } finally {
      await session.close();
    }
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      this.#lifetime.abort(closed());
      await Promise.allSettled([...this.#sessions].map(async (session) => (await session).close(closed())));
      await this.#closingWatches.settled();
      await this.#tables.close();
      this.#cache.clear();
      this.#database.closeSync();
      await rm(this.#folder, { recursive: true, force: true });
    })();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #prepare(session: Session, statement: string, options: QueryOptions, repeats = false): Promise<PreparedQuery> {
    const explained = await parseExplain(session, statement);
    const explain: typeof prepareQuery | undefined =
      explained && ((context, text) => explainQuery(context, text, explained.analyze));
    return resolveQuery(this.#contextOf(session, options, explain, repeats), explained?.query ?? statement);
  }

  #contextOf(session: Session, options: QueryOptions, prepare = prepareQuery, repeats = false): TemporaryContext {
    const cache = this.#caches || repeats ? this.#cache : undefined;
    const context = { ...this.#topics, session, options, cache, repeats };
    const readTopics = (text: string): Promise<PreparedQuery> => session.guard(() => prepare(context, text));
    return { ...context, objects: this.#objects, readTopics };
  }

  async #openSession(options: QueryOptions): Promise<Session> {
    const { signal } = options;
    signal?.throwIfAborted();
    if (this.#closing) throw closed();
    const cancel = (): void => void opening.then((session) => session.close(signal?.reason), forget);
    const forget = (): void => {
      this.#sessions.delete(opening);
      forgetSignal();
    };
    const opening = this.#database.connect().then((connection) => new Session(connection, forget));
    this.#sessions.add(opening);
    const forgetSignal = onAbort(signal, cancel);
    return opening;
  }
}

function closed(): PulsekitError {
  return new PulsekitError("CLOSED", "This SQL engine is closed. Open another with openSql.");
}
