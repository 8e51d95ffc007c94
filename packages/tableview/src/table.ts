import {
  abortable,
  describeError,
  isPromise,
  isPulsekitError,
  type Message,
  PulsekitError,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { encryptedBatchesWarning, isHiddenFromCompaction } from "@pulsekit/scan";
import { asWritten, isRetriable, noop, onAbort, sleep, systemClock } from "@pulsekit/support";
import type { Listeners } from "./listeners.ts";
import { ownCopy } from "./memory-rows.ts";
import type { ViewSettings } from "./options.ts";
import type { Report } from "./reporter.ts";
import type { Rows } from "./rows.ts";
import type { TableReader } from "./table-reader.ts";

/** The delays between attempts to decode a message after a retriable failure, such as an unreachable registry. */
const RETRY_DELAYS_MS = [100, 400, 1600, 6400];
/**
 * A message that fails with one of these codes may be readable in another run, which may have the decryption key, the
 * codec, a higher size limit or the permission.
 */
const DEPENDS_ON_CLIENT = ["DECRYPTION_FAILED", "UNSUPPORTED", "MESSAGE_TOO_LARGE", "NOT_AUTHORIZED"];

interface TableParts<Row> extends Pick<ViewSettings<Row>, "topic" | "schema" | "decryption" | "map" | "indexes"> {
  readonly rows: Rows<Row>;
  readonly registry: SchemaRegistry;
  readonly report: Report;
  /** Aborts when the view closes, or the log is replaced. */
  readonly signal: AbortSignal;
}

/** Turns the messages of one log into rows. */
export class Table<Row> {
  readonly rows: Rows<Row>;
  /** Absent while the table is being built to replace another. */
  listeners: Listeners<Row> | undefined;
  readonly #parts: TableParts<Row>;
  readonly #hasIndexes: boolean;
  /** Set when the signal aborts. Checking the signal itself for each message would be too slow. */
  #isStopped = false;
  /**
   * The last key of each partition, to detect encrypted batches with several keys. Kept only with `decryption`, and
   * only until the warning has been given.
   */
  #lastKeys: Map<number, string | undefined> | undefined;

  constructor(parts: TableParts<Row>) {
    this.#parts = parts;
    this.rows = parts.rows;
    this.#hasIndexes = !parts.indexes.isEmpty;
    this.#lastKeys = parts.decryption && new Map();
    onAbort(parts.signal, () => (this.#isStopped = true));
  }

  /** Returns a promise only if decoding has to wait. Throws once the signal has aborted. */
  apply(message: Message, reader: TableReader): Promise<void> | undefined {
    const { key, data, error } = message;
    const { schema, map, signal } = this.#parts;
    if (this.#isStopped) throw signal.reason;
    if (this.#lastKeys) this.#watchBatches(message, this.#lastKeys);
    if (error) this.#skip(message, error);
    else if (key === undefined) this.rows.progress?.passed(message);
    else if (data.length === 0) this.#store(key, null, message, reader);
    else if (schema) return this.#decode(key, message, reader, 0);
    else if (map) this.#map(key, ownCopy(data), message, reader);
    // Without a schema and a map, Row is Buffer.
    else this.#store(key, data as Row, message, reader);
    return undefined;
  }

  #watchBatches(message: Message, lastKeys: Map<number, string | undefined>): void {
    const { partition } = message.id;
    const isHidden = lastKeys.has(partition) && isHiddenFromCompaction(message, lastKeys.get(partition));
    lastKeys.set(partition, message.key);
    if (!isHidden) return;
    const { topic, report } = this.#parts;
    this.#lastKeys = undefined;
    report(encryptedBatchesWarning(topic), { topic });
  }

  #decode(key: string, message: Message, reader: TableReader, retries: number): Promise<void> | undefined {
    const { schema, registry, signal } = this.#parts;
    let value: unknown;
    try {
      const { topic, keyIsBase64, schemaVersion } = asWritten(message);
      const data = schema?.detaches ? message.data : ownCopy(message.data);
      value = schema?.decode({ topic, key, keyIsBase64, schemaVersion, data }, registry);
    } catch (cause) {
      return this.#decodeFailed(cause, key, message, reader, retries);
    }
    if (isPromise(value)) {
      return abortable(value, signal).then(
        (decoded) => this.#map(key, decoded, message, reader),
        (cause: unknown) => this.#decodeFailed(cause, key, message, reader, retries),
      );
    }
    this.#map(key, value, message, reader);
    return undefined;
  }

  #decodeFailed(
    cause: unknown,
    key: string,
    message: Message,
    reader: TableReader,
    retries: number,
  ): Promise<void> | undefined {
    const { signal } = this.#parts;
    signal.throwIfAborted();
    const delay = isRetriable(cause) ? RETRY_DELAYS_MS[retries] : undefined;
    if (delay !== undefined)
      return sleep(systemClock, delay, signal).then(() => this.#decode(key, message, reader, retries + 1));
    this.#skip(message, cause);
    return undefined;
  }

  #map(key: string, value: unknown, message: Message, reader: TableReader): void {
    const { map } = this.#parts;
    // Without a map, Row is the schema's type.
    let row = value as Row | null;
    if (map && value !== null) {
      try {
        row = map({ ...message, key, value, sequenceId: message.sequenceId }) ?? null;
        if (isPromise(row)) {
          row.then(undefined, noop);
          throw new TypeError("It must give the row, and not a promise");
        }
      } catch (cause) {
        return this.#skip(message, new PulsekitError("MAP_FAILED", `map failed: ${describeError(cause)}`), cause);
      }
    }
    this.#store(key, row, message, reader);
  }

  #store(key: string, row: Row | null, message: Message, reader: TableReader): void {
    const { rows } = this;
    const { progress } = rows;
    const indexed = this.#hasIndexes && row !== null ? this.#index(key, row, message) : undefined;
    const listeners = this.listeners?.isEmpty === false ? this.listeners : undefined;
    const previous = listeners && rows.get(key);
    const size = progress ? 0 : rows.size;
    try {
      if (row === null) rows.delete(key);
      else rows.set(key, row, indexed?.terms);
    } catch (error) {
      if (isPulsekitError(error, "ROW_NOT_STORABLE")) return this.#skip(message, error);
      throw error;
    }
    if (indexed?.failure) progress?.skipped(message, indexed.failure);
    if (progress) progress.passed(message);
    // A compacted ledger has each key once and no tombstones, so a repeated key or a tombstone shows that the reader is
    // past it. A new key that `map` leaves out adds no row either, but can still come from the compacted ledger.
    else if (rows.size <= size && (row !== null || rows.size < size || message.data.length === 0)) reader.enterTail();
    listeners?.tell(key, rows.get(key) ?? null, previous);
  }

  /** Computes the row's index terms. It reports each index function that fails, and returns the last such error. */
  #index(key: string, row: Row, { topic, id }: Message): { terms: string[]; failure: PulsekitError | undefined } {
    let failure: PulsekitError | undefined;
    const terms = this.#parts.indexes.termsOf(row, key, (index, cause) => {
      const text = `The row of key ${JSON.stringify(key)} on ${topic} is left out of the index ${JSON.stringify(index)}, whose function failed: ${describeError(cause)}`;
      failure = new PulsekitError("INDEX_FAILED", text, { cause });
      this.#parts.report(failure, { topic, key, id });
    });
    return { terms, failure };
  }

  #skip(message: Message, problem: unknown, cause: unknown = problem): void {
    const { topic, key, id } = message;
    const subject = key === undefined ? `Message ${id.toString()}` : `The value of key ${JSON.stringify(key)}`;
    const code = isPulsekitError(problem) ? problem.code : "DECODE_FAILED";
    const dependsOnClient = DEPENDS_ON_CLIENT.includes(code);
    const advice = dependsOnClient || code === "MAP_FAILED" || code === "ROW_NOT_STORABLE" ? "" : "; send it again";
    const text = `${subject} on ${topic} was not applied to the table view${advice}. ${describeError(problem)}`;
    const error = new PulsekitError(code, text, { cause });
    const { progress } = this.rows;
    if (isRetriable(problem) || dependsOnClient)
      progress?.doubt({ reason: "unreadable", explanation: `An earlier run could not read a message, with ${code}` });
    else progress?.skipped(message, error);
    progress?.passed(message);
    this.#parts.report(error, { topic, key, id });
  }
}
