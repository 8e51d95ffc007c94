import { CsvError, type Options, Parser } from "csv-parse";
import { IngestError, MAX_ROW_LENGTH, rowTooLarge } from "../error.ts";
import { countLineEnds } from "../text/line-ends.ts";

export interface CsvRecord {
  readonly cells: readonly string[];
  readonly line: number;
}

export interface Dialect {
  readonly delimiter: string;
  /** Takes a quote inside an unquoted cell, as in `5" disk`, for text. */
  readonly looseQuotes: boolean;
}

/** Numbers each record as it is parsed. The library's own way to do that halves its speed. */
class RecordParser extends Parser {
  line = 1;
  #records: CsvRecord[] = [];

  override push(cells: string[] | null): boolean {
    if (cells === null) return false;
    this.#records.push({ cells, line: this.line++ });
    for (const cell of cells) this.line += countLineEnds(cell);
    return true;
  }

  /** Parses a piece, or without one ends the input. */
  feed(piece?: string): Promise<{ records: CsvRecord[]; error: unknown }> {
    return new Promise((resolve) => {
      const done = (error?: unknown): void => resolve({ records: this.#records.splice(0), error });
      if (piece === undefined) this.end(done);
      else this.write(piece, done);
    });
  }
}

/** Every record, blank lines included. */
export async function* csvRecords(
  pieces: AsyncIterable<string> | Iterable<string>,
  { delimiter, looseQuotes }: Dialect,
): AsyncGenerator<CsvRecord[]> {
  const options: Options = {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: looseQuotes,
    trim: true,
    max_record_size: MAX_ROW_LENGTH,
  };
  const parser = new RecordParser(options).on("error", () => {});
  async function* parse(piece?: string): AsyncGenerator<CsvRecord[]> {
    const { records, error } = await parser.feed(piece);
    if (looseQuotes) for (const record of records) refuseRunawayQuote(record);
    yield records;
    if (error) throw explain(error, parser.line);
  }
  for await (const piece of pieces) yield* parse(piece);
  yield* parse();
}

export function isBlank({ cells }: CsvRecord): boolean {
  return cells.every((cell) => cell.trim() === "");
}

/** Whether `looseQuotes` may read what gave this error. */
export function isStrayQuote(error: unknown): boolean {
  const cause = error instanceof IngestError ? error.cause : undefined;
  return cause instanceof CsvError && /INVALID_(OPENING|CLOSING)_QUOTE/.test(cause.code);
}

const UNCLOSED = 'a quoted cell is not closed at its end; inside one, write a quote as ""';

/** Read loosely, a quote that is never closed would join rows into one cell, up to the next quote. */
function refuseRunawayQuote({ cells, line }: CsvRecord): void {
  if (cells.some((cell) => cell.startsWith('"') && countLineEnds(cell) > 0)) {
    throw new IngestError("BAD_CSV", UNCLOSED, { line });
  }
}

function explain(cause: unknown, line: number): unknown {
  if (!(cause instanceof CsvError)) return cause;
  if (cause.code === "CSV_MAX_RECORD_SIZE") return rowTooLarge(line, "look for a quote that is not closed");
  return new IngestError("BAD_CSV", UNCLOSED, { line, cause });
}
