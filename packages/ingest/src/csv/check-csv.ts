import type { CheckedInput, TextSource } from "../checked-input.ts";
import { IngestError, type IngestErrorDetails } from "../error.ts";
import { mapBatches } from "../map-batches.ts";
import { matchName, unknownName } from "../names.ts";
import type { ReadPlan } from "../read-plan.ts";
import type { IngestOptions, Row } from "../types.ts";
import { ColumnScan } from "./column-scan.ts";
import { type ScannedColumn, typeColumns } from "./column-types.ts";
import { dataRecords, type TableShape } from "./data-records.ts";
import { columnNames, doubtfulHeaderNote, madeUpHeader } from "./header.ts";
import { isTotalsRow, refuseUnitsRow } from "./label-rows.ts";
import { detectLayout, lacksHeader } from "./layout.ts";
import { type CsvRecord, csvRecords, type Dialect, isStrayQuote } from "./records.ts";
import { rowWriter } from "./row-writer.ts";

interface Table extends TableShape {
  readonly names: readonly string[];
  readonly textIndexes: readonly number[];
  /** The type that the schema requires of each column, if any. */
  readonly wanted: readonly ("number" | "text" | undefined)[];
}

interface Scan {
  readonly dialect: Dialect;
  readonly columns: readonly ScannedColumn[];
  readonly rowCount: number;
  readonly totalsLine: number | undefined;
  readonly repeatedHeaderLine: number | undefined;
}

/** Reads a whole CSV once, to check it and to find each column's type. Even the last cell can change a type. */
export async function checkCsv(source: TextSource, sample: string, options: ReadPlan): Promise<CheckedInput> {
  const { delimiter, header: first, body } = await detectLayout(sample, options);
  if (first === undefined) return noTable(source, options);
  const isMadeUp = lacksHeader(options);
  const header = isMadeUp ? madeUpHeader(first, body, options) : first;
  const names = isMadeUp ? header.cells : columnNames(header, body, options);
  const indexOf = (wanted: string, option: IngestErrorDetails["option"]): number => {
    const name = matchName(wanted, names, { line: first.line, option });
    if (name === undefined) throw unknownName(wanted, names, { line: first.line, option });
    return names.indexOf(name);
  };
  const keyIndex = options.key === undefined ? -1 : indexOf(options.key, "key");
  const textIndexes = (options.textColumns ?? []).map((name) => indexOf(name, "textColumns"));
  const pickIndexes = options.picks?.map(({ name, option }) => indexOf(name, option));
  const wanted = names.map((name) => options.columnType?.(name));
  const table = { header, names, width: names.length, isMadeUp, textIndexes, wanted };

  const scan = await scanTable(source, table, { delimiter, looseQuotes: false }).catch((error: unknown) => {
    if (!isStrayQuote(error)) throw error;
    return scanTable(source, table, { delimiter, looseQuotes: true });
  });
  const { dialect, rowCount, totalsLine, repeatedHeaderLine } = scan;
  const { onNote, headerLine } = options;
  const isGuess = !isMadeUp && headerLine === undefined;
  if (isGuess && header.line > 1) onNote?.(`The header is on line ${header.line}; what is above it is left out`);
  // If the caller or the schema knows one of these names, the line really is a header.
  const isNamed = keyIndex >= 0 || textIndexes.length > 0 || pickIndexes !== undefined || wanted.some(Boolean);
  const doubt = isGuess && !isNamed && options.header !== true ? doubtfulHeaderNote(header, body) : undefined;
  if (doubt) onNote?.(doubt);
  if (repeatedHeaderLine)
    onNote?.(`The header comes again, first on line ${repeatedHeaderLine}, and is left out there`);
  if (totalsLine) onNote?.(`Line ${totalsLine} holds the totals of the rows above it, and is left out`);
  const columns = typeColumns(scan.columns, delimiter, options);
  const toRow = rowWriter(columns, keyIndex, pickIndexes);
  return {
    columns: columns.map(({ name, type }) => ({ name, type })),
    rowCount,
    batches: () =>
      mapBatches(dataRecords(csvRecords(source.read(), dialect), table), (record) =>
        record.line === totalsLine ? undefined : toRow(record),
      ),
  };
}

async function scanTable(source: TextSource, table: Table, dialect: Dialect): Promise<Scan> {
  const columns = table.names.map((name, index) => ({
    name,
    wanted: table.wanted[index],
    scan: table.textIndexes.includes(index) ? undefined : new ColumnScan(),
  }));
  let rowCount = 0;
  const add = ({ cells, line }: CsvRecord): void => {
    rowCount++;
    for (let index = 0; index < columns.length; index++) columns[index]?.scan?.add(cells[index]?.trim() ?? "", line);
  };
  let repeatedHeaderLine: number | undefined;
  const records = dataRecords(csvRecords(source.check(), dialect), table, (line) => {
    repeatedHeaderLine ??= line;
  });
  // A record is added only when the next arrives, because the last record may be a row of totals.
  let last: CsvRecord | undefined;
  let first: CsvRecord | undefined;
  for await (const batch of records) {
    for (const record of batch) {
      if (last) add(last);
      first ??= record;
      last = record;
    }
  }
  const totalsLine = last && isTotalsRow(last, columns) ? last.line : undefined;
  if (last && totalsLine === undefined) add(last);
  if (first) refuseUnitsRow(first, columns);
  return { dialect, columns, rowCount, totalsLine, repeatedHeaderLine };
}

/** Handles a sample without a header, which is an error unless the whole input is blank. */
async function noTable(source: TextSource, { delimiter = ",", headerLine }: IngestOptions): Promise<CheckedInput> {
  for await (const batch of csvRecords(source.check(), { delimiter, looseQuotes: true })) {
    if (batch.some(({ cells }) => cells.some((cell) => /[^\s;|]/.test(cell)))) {
      const where = headerLine === undefined ? "" : ` on line ${headerLine} or after it,`;
      throw new IngestError("BAD_CSV", `There is no header${where} within the first 256 KiB`, { option: "headerLine" });
    }
  }
  return { columns: [], rowCount: 0, batches: async function* (): AsyncGenerator<Row[]> {} };
}
