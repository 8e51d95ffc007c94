import { types } from "node:util";
import { isPromise, PulsekitError } from "@pulsekit/contracts";
import { noop, withNearName } from "@pulsekit/support";
import type { TableIndex } from "./types.ts";

const VALUES = "a string, number, bigint, boolean, Date or bytes";

/**
 * The index functions of a view, which turn a row into terms. A term is the text that stands for one value in one
 * index. No term is a prefix of another. Stores keep terms, so their spelling is part of the stored format.
 */
export class Indexes<Row> {
  readonly #indexes = new Map<string, { readonly prefix: string; readonly valuesOf: TableIndex<Row> }>();

  constructor(functions: Readonly<Record<string, TableIndex<Row>>> = {}) {
    for (const [name, valuesOf] of Object.entries(functions))
      this.#indexes.set(name, { prefix: JSON.stringify(name), valuesOf });
  }

  get names(): string[] {
    return [...this.#indexes.keys()].sort();
  }

  get isEmpty(): boolean {
    return this.#indexes.size === 0;
  }

  /** An index whose function fails adds no term. */
  termsOf(row: Row, key: string, onFailure: (index: string, cause: unknown) => void): string[] {
    const terms: string[] = [];
    for (const [name, { prefix, valuesOf }] of this.#indexes) {
      const count = terms.length;
      try {
        const given: unknown = valuesOf(row, key);
        if (isPromise(given)) given.then(undefined, noop);
        for (const value of Array.isArray(given) ? given : [given]) {
          if (value === null || value === undefined) continue;
          const text = spell(value);
          if (text === undefined) throw new TypeError(`It must give ${VALUES}, or a list of those`);
          terms.push(prefix + text);
        }
      } catch (cause) {
        terms.length = count;
        onFailure(name, cause);
      }
    }
    return terms;
  }

  /** The term for the arguments of `find`. */
  termFor(name: string, value: unknown): string {
    const index = this.#indexes.get(name);
    if (!index) {
      const known = this.isEmpty ? "it was created without indexes" : `it has ${this.names.join(", ")}`;
      const problem = `The table view has no index ${JSON.stringify(name)}: ${known}`;
      throw new PulsekitError("INVALID_OPTION", withNearName(problem, `${name}`, this.names));
    }
    const text = spell(value);
    if (text === undefined) throw new PulsekitError("INVALID_OPTION", `The value to find must be ${VALUES}`);
    return index.prefix + text;
  }
}

function spell(value: unknown): string | undefined {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value);
    case "number":
      return `n${Number.isInteger(value) ? BigInt(value) : value};`;
    case "bigint":
      return `n${value};`;
    case "boolean":
      return value ? "t" : "f";
    default:
      if (types.isDate(value)) return spellDate(value);
      return types.isUint8Array(value) ? `b${Buffer.from(value).toString("base64")};` : undefined;
  }
}

/** A `PreciseDate` gets the same term as the `Date` of its millisecond only if it has no extra nanoseconds. */
function spellDate(date: Date & { readonly extraNanoseconds?: number }): string {
  return `d${date.getTime()}${date.extraNanoseconds ? `+${date.extraNanoseconds}` : ""};`;
}
