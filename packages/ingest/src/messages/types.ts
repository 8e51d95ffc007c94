import type { Resource } from "@pulsekit/contracts";
import type { IngestOptions, InputFormat } from "../types.ts";

/** What a `RowSchema` needs to know to encode a row, besides the row's JSON. */
export interface RowFacts {
  /** Whether the row comes from CSV. */
  readonly cells: boolean;
  readonly utc: boolean;
  /** The columns that supply the message's key, event time and so on. The schema need not have fields for them. */
  readonly spare: readonly string[];
  readonly onExtra: (name: string) => void;
}

/** Checks rows and turns them into payloads. `rowEncoder` of `@pulsekit/schema` makes one from a topic's schema. */
export interface RowSchema {
  /** How to read a CSV column. With `undefined`, the type is detected from the column's cells. */
  columnType(name: string): "number" | "text" | undefined;
  /** Throws for a row that does not fit. */
  encode(json: string, facts: RowFacts): Uint8Array | string | null;
  /** Encodes the message's key. Only for a schema that takes the key from the row, such as a key/value schema. */
  encodeKey?(json: string, facts: RowFacts): Uint8Array | null;
}

/**
 * How rows become messages. Column names are case-insensitive. Name a nested member by a path such as `customer.id`.
 */
export interface MessageOptions extends IngestOptions {
  /** The key of every message, in place of `key`. */
  readonly literalKey?: string | undefined;
  /** The column with each message's event time: an ISO time, or a number that counts from 1970. Default: none. */
  readonly eventTime?: string | undefined;
  /**
   * The unit of a numeric event time. Default: milliseconds, and a number that is implausible as milliseconds is
   * refused.
   */
  readonly eventTimeUnit?: "s" | "ms" | "us" | "ns" | undefined;
  /** Reads a time without an offset as UTC. Default false: such a time is refused. */
  readonly utc?: boolean | undefined;
  /** Properties of every message. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** For each property, the column that holds its value. If the cell is empty, the property is left out. */
  readonly propertyColumns?: Readonly<Record<string, string>> | undefined;
  /**
   * Which rows become tombstones, which delete their key. `true` means every row. An object means the rows whose
   * `column` has the value `equals`. Without `equals`, true or 1 makes a tombstone, and the only other values allowed
   * are false, 0 and empty. Default: none.
   */
  readonly tombstone?: true | { readonly column: string; readonly equals?: string | undefined } | undefined;
  /** Checks and encodes each row. Default: none, so a payload is the row's JSON, or the line itself. */
  readonly schema?: RowSchema | undefined;
}

/** A message made from a row. Remove `line` to pass it to a producer's `send`. */
export interface RowMessage {
  readonly key: string | Uint8Array | undefined;
  /** `null` is a tombstone. */
  readonly value: string | Uint8Array | null;
  readonly properties: Readonly<Record<string, string>> | undefined;
  readonly eventTime: number | undefined;
  /** Where its row starts in the input, from 1. */
  readonly line: number;
}

/** An input that is ready to be published. */
export interface MessageSource extends Resource {
  readonly format: InputFormat;
  /** The number of rows, if the whole input was checked first. */
  readonly rowCount: number | undefined;
  /** The messages in order, a few hundred at a time. If a row is bad, all earlier messages come before the error. */
  batches(): AsyncIterable<readonly RowMessage[]>;
}
