import type { Resource, WaitOptions } from "@pulsekit/contracts";

/**
 * The format of an input. "csv" covers every delimiter, tabs included. "json" is one array of rows, or values one after
 * another.
 */
export type InputFormat = "csv" | "json" | "ndjson" | "lines" | "parquet";

/** How to read an input. Whatever is left out is detected. */
export interface IngestOptions extends WaitOptions {
  /** The format of the input. Default: detected from the file's extension and its first lines. */
  readonly format?: InputFormat | undefined;
  /** A label that `TextDecoder` knows, such as "shift_jis". Default: UTF-8 or UTF-16; else Windows-1252 is assumed. */
  readonly encoding?: string | undefined;
  /**
   * The column or member that holds each row's key: a name in any letter case, or a path such as `customer.id`.
   * Default: no key.
   */
  readonly key?: string | undefined;
  /** CSV: one character. Default: comma, semicolon, tab or bar, whichever fits. */
  readonly delimiter?: string | undefined;
  /** CSV: the decimal mark. Default: detected from the numbers in the file. */
  readonly decimal?: "." | "," | undefined;
  /** CSV: the line with the column names, from 1. Default: the first below any title. */
  readonly headerLine?: number | undefined;
  /** CSV: with false, the first line is data, and the columns are `column1`, `column2` and so on. Default true. */
  readonly header?: boolean | undefined;
  /** CSV: the column names of a file that has no header. */
  readonly columns?: readonly string[] | undefined;
  /** CSV: columns that stay text whatever they hold, in any letter case. Default: none. */
  readonly textColumns?: readonly string[] | undefined;
  /** Called with a sentence for each guess that is made, and for each part of the input that is left out. */
  readonly onNote?: ((note: string) => void) | undefined;
  /** Called with the fraction of the input that has been checked, from 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

/** One message's worth of input. */
export interface Row {
  /** Compact JSON with every digit of the input; for "lines", the line itself. */
  readonly value: string;
  readonly key: string | undefined;
  /** Where the row starts in the input, from 1. For Parquet, the row's number. */
  readonly line: number;
}

/** A CSV column. An empty cell is `null` in every type. */
export interface Column {
  readonly name: string;
  readonly type: "number" | "boolean" | "text";
}

/** An input that is ready to be read. */
export interface RowSource extends Resource {
  readonly format: InputFormat;
  /** Only for CSV. */
  readonly columns: readonly Column[] | undefined;
  /**
   * The number of rows. It is `undefined` for a stream of lines or JSON Lines, which may never end and so is not
   * checked first.
   */
  readonly rowCount: number | undefined;
  /** The rows in order, a few hundred at a time. If a row is bad, all earlier rows come before the error. */
  batches(): AsyncIterable<readonly Row[]>;
}
