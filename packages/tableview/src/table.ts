import {
  abortable,
  describeError,
  isPromise,
  isPulsekitError,
  type Message,
  PulsekitError,
  type Schema,
  type SchemaRegistry,
} from "@pulsekit/contracts";
import { sleep, systemClock } from "@pulsekit/support";
import type { Listeners } from "./listeners.ts";
import type { Report } from "./reporter.ts";
import { ownCopy, Rows } from "./rows.ts";
import type { TableReader } from "./table-reader.ts";

/** The pauses before a decode that failed for a passing reason, such as an unreachable registry, is tried again. */
const RETRY_DELAYS_MS = [100, 400, 1600, 6400];

interface TableParts<T> {
  readonly schema: Schema<T> | undefined;
  readonly registry: SchemaRegistry;
  readonly report: Report;
  /** Aborts when the view closes, or the log is replaced. */
  readonly signal: AbortSignal;
}

/** The rows that the messages of one log make. */
export class Table<T> {
  readonly rows: Rows<T>;
  /** Absent while the table is being built to replace another. */
  listeners: Listeners<T> | undefined;
  readonly #parts: TableParts<T>;

  constructor(parts: TableParts<T>) {
    this.#parts = parts;
    this.rows = new Rows(parts.schema === undefined);
  }

  /** Returns a promise only if the schema has to wait. Throws once the signal has aborted. */
  apply(message: Message, reader: TableReader): Promise<void> | undefined {
    const { key, data, error } = message;
    const { schema, signal } = this.#parts;
    signal.throwIfAborted();
    if (error) this.#reportUnreadable(message, error);
    else if (key === undefined) return undefined;
    else if (data.length === 0) this.#store(key, null, reader);
    // Without a schema, T is Buffer.
    else if (!schema) this.#store(key, data as T, reader);
    else return this.#decode(schema, key, message, reader, 0);
    return undefined;
  }

  #decode(
    schema: Schema<T>,
    key: string,
    message: Message,
    reader: TableReader,
    retries: number,
  ): Promise<void> | undefined {
    const { registry, signal } = this.#parts;
    const failed = (cause: unknown): Promise<void> | undefined => {
      signal.throwIfAborted();
      const delay = isPulsekitError(cause) && cause.retriable ? RETRY_DELAYS_MS[retries] : undefined;
      if (delay !== undefined) {
        return sleep(systemClock, delay, signal).then(() => this.#decode(schema, key, message, reader, retries + 1));
      }
      this.#reportUnreadable(message, cause);
      return undefined;
    };
    try {
      const { topic, keyIsBase64, schemaVersion } = message;
      const data = schema.detaches ? message.data : ownCopy(message.data);
      const value = schema.decode({ topic, key, keyIsBase64, schemaVersion, data }, registry);
      if (isPromise(value)) {
        return abortable(value, signal).then((decoded) => this.#store(key, decoded as T, reader), failed);
      }
      this.#store(key, value, reader);
      return undefined;
    } catch (cause) {
      return failed(cause);
    }
  }

  #store(key: string, value: T | null, reader: TableReader): void {
    const { rows, listeners } = this;
    const size = rows.size;
    if (value === null) rows.delete(key);
    else rows.set(key, value);
    // A compacted ledger has each key once and no tombstone.
    if (rows.size <= size) reader.enterTail();
    if (listeners && !listeners.isEmpty) listeners.tell(key, rows.get(key) ?? null);
  }

  #reportUnreadable({ topic, key, id }: Message, cause: unknown): void {
    const subject = key === undefined ? `Message ${id.toString()}` : `The value of key ${JSON.stringify(key)}`;
    const error = new PulsekitError(
      isPulsekitError(cause) ? cause.code : "DECODE_FAILED",
      `${subject} on ${topic} was not applied to the table view; send it again. ${describeError(cause)}`,
      { cause },
    );
    this.#parts.report(error, { topic, key, id });
  }
}
