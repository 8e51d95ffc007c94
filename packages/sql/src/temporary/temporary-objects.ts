import { PulsekitError } from "@pulsekit/contracts";
import { Condition } from "@pulsekit/support";
import type { Statement } from "../plan/ast.ts";
import { quoteName } from "../quote.ts";
import type { QueryWarning } from "../types.ts";

/** Where DuckDB keeps the rows. Its own temporary schema would not do, as that belongs to one connection. */
export const TABLE_PATH: readonly [catalog: string, schema: string] = ["memory", "temporary_tables"];
export const TABLE_SCHEMA: string = TABLE_PATH.join(".");
const MAX_OBJECTS = 1000;

export interface TemporaryTable {
  readonly kind: "table";
  readonly name: string;
  /** The warnings of the reads that filled the table. */
  readonly warnings: readonly QueryWarning[];
}

export interface TemporaryView {
  readonly kind: "view";
  readonly name: string;
  readonly definition: Statement;
  /** The tables and views that it names, in lower case. Its other names mean topics, whatever is created later. */
  readonly uses: ReadonlySet<string>;
}

export type TemporaryObject = TemporaryTable | TemporaryView;

/** The temporary tables and views of one engine. Their names ignore case, as DuckDB's do. */
export class TemporaryObjects {
  readonly #objects = new Map<string, TemporaryObject>();
  readonly #released = new Condition();
  #busy = false;
  #version = 0;

  /** Rises with each statement that may have changed a table or a view. */
  get version(): number {
    return this.#version;
  }

  get names(): string[] {
    return [...this.#objects.values()].map(({ name }) => name);
  }

  get(name: string): TemporaryObject | undefined {
    return this.#objects.get(name.toLowerCase());
  }

  set(object: TemporaryObject): void {
    this.#objects.set(object.name.toLowerCase(), object);
  }

  delete(name: string): void {
    this.#objects.delete(name.toLowerCase());
  }

  checkRoom(): void {
    if (this.#objects.size < MAX_OBJECTS) return;
    throw new PulsekitError("INVALID_QUERY", `An engine holds at most ${MAX_OBJECTS} tables and views. Drop one.`);
  }

  /** Runs changes one at a time, so that a change's checks still hold when it is applied. */
  async change<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    while (this.#busy) await this.#released.changed(signal);
    this.#busy = true;
    try {
      return await work();
    } finally {
      this.#version++;
      this.#busy = false;
      this.#released.notify();
    }
  }
}

export function storedName(name: string): string {
  return `${TABLE_SCHEMA}.${quoteName(name)}`;
}

/** Whether qualifiers such as `temp` say that a name is not a topic's. */
export function isTemporaryQualifier(qualifiers: readonly string[]): boolean {
  const joined = qualifiers.join(".").toLowerCase();
  return ["temp", "temp.main", "main", "memory", "memory.main", TABLE_PATH[1], TABLE_SCHEMA].includes(joined);
}

export function notTemporary(name: string): PulsekitError {
  return new PulsekitError(
    "UNSUPPORTED_STATEMENT",
    `${quoteName(name)} is not a temporary table or view. Only queries can run on a topic: SQL never changes or deletes one.`,
  );
}
