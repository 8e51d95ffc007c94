import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { IngestError, MAX_ROW_LENGTH, rowTooLarge } from "../error.ts";
import type { StoredInput } from "../input/stored-input.ts";
import type { Row } from "../types.ts";
import { instantText, jsonWriterOf } from "./parquet-json.ts";

/** A row group is decoded all at once, which takes several times its size in memory. */
const MAX_GROUP_BYTES = 512 * 1024 * 1024;
const MAX_GROUP_VALUES = 50_000_000;
const BATCH_ROWS = 500;

/** The rows of a Parquet file as JSON. A row's `line` is its number. */
export async function* parquetRows(
  input: StoredInput,
  signal: AbortSignal | undefined,
  onProgress?: (fraction: number) => void,
): AsyncGenerator<Row[]> {
  const [parquet, { compressors }] = await Promise.all([import("hyparquet"), import("hyparquet-compressors")]);
  const file = { byteLength: input.size, slice: (start: number, end?: number) => input.slice(start, end) };
  try {
    const metadata = await parquet.parquetMetadataAsync(file);
    const write = jsonWriterOf(parquet.parquetSchema(metadata));
    // Only the old INT96 timestamps still reach this parser.
    const options = { file, metadata, compressors, utf8: false, parsers: { timestampFromNanoseconds: instantText } };
    let rowStart = 0;
    for (const { num_rows: count, total_byte_size: bytes, columns } of metadata.row_groups) {
      const values = columns.reduce((sum, column) => sum + Number(column.meta_data?.num_values ?? count), 0);
      if (bytes > MAX_GROUP_BYTES || values > MAX_GROUP_VALUES) {
        const message = "its row group is over 512 MiB or 50 million values; write the file with smaller row groups";
        throw new IngestError("ROW_TOO_LARGE", message, { line: rowStart + 1 });
      }
      const rows = await parquet.parquetReadObjects({ ...options, rowStart, rowEnd: rowStart + Number(count) });
      for (let at = 0; at < rows.length; at += BATCH_ROWS) {
        signal?.throwIfAborted();
        const first = rowStart + at + 1;
        onProgress?.(first / Number(metadata.num_rows));
        yield rows.slice(at, at + BATCH_ROWS).map((row, index) => rowOf(write(row), first + index));
      }
      rowStart += Number(count);
    }
  } catch (cause) {
    signal?.throwIfAborted();
    if (isPulsekitError(cause)) throw cause;
    const message = `The Parquet file is cut off, damaged or of a kind that cannot be read: ${describeError(cause)}`;
    throw new IngestError("UNREADABLE_INPUT", message, { cause });
  }
}

function rowOf(value: string, line: number): Row {
  if (value.length > MAX_ROW_LENGTH) throw rowTooLarge(line, "leave out its largest column");
  return { value, key: undefined, line };
}
