import type {
  DuckDBConnection,
  DuckDBMaterializedResult,
  DuckDBPreparedStatement,
  DuckDBResult,
  DuckDBValue,
} from "@duckdb/node-api";
import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { Alarm, systemClock, WorkSet } from "@pulsekit/support";
import { bind, type Parameters } from "./parameters.ts";
import { withAdvice } from "./result/error-advice.ts";

const INTERRUPT_INTERVAL_MS = 20;

/** One query's connection to DuckDB. Its temporary tables are its own, and go when it closes. */
export class Session {
  readonly connection: DuckDBConnection;
  /** Aborted when the session closes, with the reason why. */
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();
  readonly #running = new WorkSet();
  /**
   * Freeing a statement takes the connection's lock. Left to the collector, that would block the event loop behind a
   * running query, which nothing could then interrupt. Closing the connection frees them.
   */
  readonly #statements: DuckDBPreparedStatement[] = [];
  readonly #onClosed: () => void;
  #stream: DuckDBResult | undefined;
  #closing: Promise<void> | undefined;

  constructor(connection: DuckDBConnection, onClosed: () => void) {
    this.connection = connection;
    this.signal = this.#controller.signal;
    this.#onClosed = onClosed;
  }

  /** Runs work on the connection, which stays open until it ends. Closing interrupts it, and its errors are ours. */
  async guard<T>(call: () => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    const running = this.#running.add(call());
    try {
      const result = await running;
      // An interrupted stream can look like one that has ended.
      this.signal.throwIfAborted();
      return result;
    } catch (error) {
      this.signal.throwIfAborted();
      throw translate(error);
    }
  }

  /** All rows of a statement whose result is small. */
  rows(sql: string, params: Parameters = []): Promise<DuckDBValue[][]> {
    return this.guard(async () => (await (await this.#prepare(sql, params)).runAndReadAll()).getRows());
  }

  /** Throws if the statement names something that does not exist. */
  async check(sql: string, params: Parameters = []): Promise<void> {
    await this.guard(() => this.#prepare(sql, params));
  }

  stream(sql: string, params: Parameters = []): Promise<DuckDBResult> {
    return this.guard(async () => {
      this.#stream = await (await this.#prepare(sql, params)).stream();
      return this.#stream;
    });
  }

  /** Runs a statement that changes data, to its end. On success, calls `committed` even if the session has closed. */
  run(sql: string, params: Parameters, committed: () => void): Promise<DuckDBMaterializedResult> {
    return this.guard(async () => {
      const result = await (await this.#prepare(sql, params)).run();
      committed();
      return result;
    });
  }

  /** Ends the calls in flight with `reason`, and then frees the connection. */
  close(
    reason: unknown = new PulsekitError("RESULT_CLOSED", "The result is closed. Run the query again."),
  ): Promise<void> {
    this.#controller.abort(reason);
    this.#closing ??= this.#stopWork().then(() => {
      this.#stream?.closeSync();
      this.connection.closeSync();
      this.#onClosed();
    });
    return this.#closing;
  }

  async #stopWork(): Promise<void> {
    // DuckDB forgets an interrupt that comes before the statement starts, so it is repeated.
    const interrupt = (): void => {
      this.connection.interrupt();
      repeat.set(INTERRUPT_INTERVAL_MS);
    };
    const repeat = new Alarm(systemClock, interrupt);
    interrupt();
    await this.#running.settled();
    // A stream computes even when nobody reads it, and closing it would wait for that with the event loop blocked.
    do this.connection.interrupt();
    while ((await this.#stream?.fetchChunk().catch(() => null))?.rowCount);
    repeat.clear();
  }

  async #prepare(sql: string, params: Parameters): Promise<DuckDBPreparedStatement> {
    const statement = await this.connection.prepare(sql);
    this.#statements.push(statement);
    bind(statement, params);
    return statement;
  }
}

function translate(error: unknown): PulsekitError {
  if (isPulsekitError(error)) return error;
  const message = describeError(error).replace(/^Failed to extract statements: /, "");
  if (message.includes("Out of Memory Error")) {
    const [cause] = message.split("\n");
    const advice = "Raise the memory limit, or select less. A sort needs 64 MiB, and room for 125,000 of its rows";
    return new PulsekitError("QUERY_OUT_OF_MEMORY", `${cause}. ${advice}.`, { cause: error });
  }
  // The function message_id can raise its error only by a cast that fails.
  const noId = /string '(".*?" is not a message id[^']*)'/s.exec(message)?.[1];
  if (noId) return new PulsekitError("QUERY_FAILED", `${noId}.`, { cause: error });
  const invalid = /^(Parser|Binder|Catalog) Error/.test(message);
  return new PulsekitError(invalid ? "INVALID_QUERY" : "QUERY_FAILED", withAdvice(message), { cause: error });
}
