import { setTimeout as sleep } from "node:timers/promises";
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
import type { Feed } from "./feed.ts";
import { guard, type Report } from "./reporter.ts";
import { ownCopy, Rows } from "./rows.ts";
import type { TableListener } from "./types.ts";

/** The pauses before a decode that failed for a passing reason, such as an unreachable registry, is tried again. */
const RETRY_DELAYS_MS = [100, 400, 1600, 6400];

interface TableParts<T> {
  readonly topic: string;
  readonly schema: Schema<T> | undefined;
  readonly registry: SchemaRegistry;
  readonly report: Report;
  /** Aborts when the view closes. */
  readonly signal: AbortSignal;
}

/** The rows and their listeners. */
export class Table<T> {
  readonly rows: Rows<T>;
  readonly #parts: TableParts<T>;
  // Replaced, never changed, so a listener that is added during a message does not hear that message.
  #listeners: readonly { readonly listener: TableListener<T> }[] = [];

  constructor(parts: TableParts<T>) {
    this.#parts = parts;
    this.rows = new Rows(parts.schema === undefined);
  }

  listen(listener: TableListener<T>): () => void {
    const entry = { listener };
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  call(listener: TableListener<T>, key: string, value: T | null): void {
    guard(
      () => listener(key, value),
      (cause) => {
        const { topic, report } = this.#parts;
        const text = `A listener of the table view of ${topic} failed on key ${JSON.stringify(key)}: ${describeError(cause)}`;
        report(new PulsekitError("LISTENER_FAILED", text, { cause }), { topic, key });
      },
    );
  }

  /** Returns a promise only if the schema has to wait. Throws once the view is closed. */
  apply(message: Message, feed: Feed): Promise<void> | undefined {
    const { key, data, error } = message;
    const { schema, signal } = this.#parts;
    signal.throwIfAborted();
    if (error) this.#reportUnreadable(message, error);
    else if (key === undefined) return undefined;
    else if (data.length === 0) this.#store(key, null, feed);
    // Without a schema, T is Buffer.
    else if (!schema) this.#store(key, data as T, feed);
    else return this.#decode(schema, key, message, feed, 0);
    return undefined;
  }

  #decode(schema: Schema<T>, key: string, message: Message, feed: Feed, retries: number): Promise<void> | undefined {
    const { registry, signal } = this.#parts;
    const failed = (cause: unknown): Promise<void> | undefined => {
      signal.throwIfAborted();
      const delay = isPulsekitError(cause) && cause.retriable ? RETRY_DELAYS_MS[retries] : undefined;
      if (delay !== undefined) {
        return sleep(delay, undefined, { signal }).then(() => this.#decode(schema, key, message, feed, retries + 1));
      }
      this.#reportUnreadable(message, cause);
      return undefined;
    };
    try {
      const { topic, keyIsBase64, schemaVersion } = message;
      const data = schema.detaches ? message.data : ownCopy(message.data);
      const value = schema.decode({ topic, key, keyIsBase64, schemaVersion, data }, registry);
      if (isPromise(value)) {
        return abortable(value, signal).then((decoded) => this.#store(key, decoded as T, feed), failed);
      }
      this.#store(key, value, feed);
      return undefined;
    } catch (cause) {
      return failed(cause);
    }
  }

  #store(key: string, value: T | null, feed: Feed): void {
    const { rows } = this;
    const size = rows.size;
    if (value === null) rows.delete(key);
    else rows.set(key, value);
    // A compacted ledger has each key once and no tombstone.
    if (rows.size <= size) feed.enterTail();
    if (this.#listeners.length === 0) return;
    const kept = rows.get(key) ?? null;
    for (const { listener } of this.#listeners) this.call(listener, key, kept);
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
