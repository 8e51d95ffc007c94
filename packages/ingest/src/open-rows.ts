import type { Readable } from "node:stream";
import type { CheckedInput, TextSource } from "./checked-input.ts";
import { checkCsv } from "./csv/check-csv.ts";
import { detectFormat } from "./detect-format.ts";
import { IngestError } from "./error.ts";
import { type OpenInput, openInput } from "./input/open-input.ts";
import { sampleStream, sampleText } from "./input/sample.ts";
import { StoredInput } from "./input/stored-input.ts";
import { StreamedInput } from "./input/streamed-input.ts";
import { jsonRows } from "./json/json-rows.ts";
import { splitValues } from "./json/split-values.ts";
import { checkOptions } from "./options.ts";
import { parquetRows } from "./parquet/parquet-rows.ts";
import type { PickedRow, PickedRows, ReadPlan } from "./read-plan.ts";
import { decodeText } from "./text/decode-text.ts";
import { splitLines } from "./text/split-lines.ts";
import type { IngestOptions, InputFormat, RowSource } from "./types.ts";

/**
 * Opens a file, or a stream of bytes, as rows. Throws `IngestError`.
 *
 * The whole input is checked before this resolves, so a bad input gives no rows at all. The exception is a stream of
 * lines or JSON Lines, whose rows are given as they arrive.
 */
export async function openRows(source: string | Readable, options: IngestOptions = {}): Promise<RowSource> {
  checkOptions(options);
  return openPlanned(source, { ...options, picks: undefined, columnType: undefined });
}

export async function openPlanned(source: string | Readable, options: ReadPlan): Promise<PickedRows> {
  const opened = await openInput(source, options.signal);
  let { input } = opened;
  const close = (): Promise<void> => input.close();
  try {
    const format = await formatOf(opened, typeof source === "string" ? source : "", options);
    const [pick] = options.picks ?? [];
    if (pick && format === "lines")
      throw new IngestError("INVALID_OPTION", "Plain lines have no columns", { option: pick.option });
    if (input instanceof StreamedInput && format !== "lines" && format !== "ndjson") {
      input = await StoredInput.spool(input.chunks());
    }
    const { columns, rowCount, batches } =
      input instanceof StoredInput ? await check(input, format, options) : live(input, format, options);
    return {
      format,
      columns,
      rowCount,
      batches: () => (options.key === undefined ? batches() : notingKeyless(batches(), options)),
      close,
      [Symbol.asyncDispose]: close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function formatOf({ input, isParquet }: OpenInput, path: string, options: ReadPlan): Promise<InputFormat> {
  if (options.format === "parquet" || (isParquet && options.format === undefined)) return "parquet";
  const sample = await (input instanceof StreamedInput
    ? sampleStream(input, options)
    : sampleText(input.chunks(options.signal), options));
  return detectFormat(sample, path, options);
}

function rowsOf(text: AsyncIterable<string>, format: InputFormat, options: ReadPlan): AsyncIterable<PickedRow[]> {
  if (format === "lines") return splitLines(text);
  return jsonRows(format === "json" ? splitValues(text) : splitLines(text), options);
}

function live(input: StreamedInput, format: InputFormat, options: ReadPlan): CheckedInput {
  const batches = (): AsyncIterable<PickedRow[]> => rowsOf(decodeText(input.chunks(), options), format, options);
  return { columns: undefined, rowCount: undefined, batches };
}

async function check(input: StoredInput, format: InputFormat, options: ReadPlan): Promise<CheckedInput> {
  const { signal, encoding, onProgress } = options;
  const source: TextSource = {
    check: () => decodeText(input.chunks(signal, onProgress), options),
    read: () => decodeText(input.chunks(signal), { encoding }),
  };
  if (format === "csv") return checkCsv(source, await sampleText(input.chunks(signal), options), options);
  const pass = (isCheck: boolean): AsyncIterable<PickedRow[]> =>
    format === "parquet"
      ? jsonRows(parquetRows(input, signal, isCheck ? onProgress : undefined), options)
      : rowsOf(isCheck ? source.check() : source.read(), format, options);
  let rowCount = 0;
  for await (const batch of pass(true)) rowCount += batch.length;
  return { columns: undefined, rowCount, batches: () => pass(false) };
}

async function* notingKeyless(
  batches: AsyncIterable<readonly PickedRow[]>,
  { onNote }: IngestOptions,
): AsyncGenerator<readonly PickedRow[]> {
  let keyless: PickedRow | undefined;
  for await (const batch of batches) {
    if (keyless === undefined) {
      keyless = batch.find(({ key }) => key === undefined);
      if (keyless) onNote?.(`Line ${keyless.line} is the first with no key; tables and compaction leave such rows out`);
    }
    yield batch;
  }
}
