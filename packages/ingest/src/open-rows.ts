import type { Readable } from "node:stream";
import type { CheckedInput, TextSource } from "./checked-input.ts";
import { checkCsv } from "./csv/check-csv.ts";
import { detectFormat } from "./detect-format.ts";
import { openInput } from "./input/open-input.ts";
import { sampleStream, sampleText } from "./input/sample.ts";
import { StoredInput } from "./input/stored-input.ts";
import { StreamedInput } from "./input/streamed-input.ts";
import { jsonRows } from "./json/json-rows.ts";
import { splitValues } from "./json/split-values.ts";
import { checkOptions } from "./options.ts";
import { decodeText } from "./text/decode-text.ts";
import { splitLines } from "./text/split-lines.ts";
import type { IngestOptions, InputFormat, Row, RowSource } from "./types.ts";

/**
 * Opens a file, or a stream of bytes, as rows. The whole input is checked before this resolves, so a bad one gives no
 * row at all. Only a stream of lines or JSON Lines is not: its rows are given as they arrive. Throws `IngestError`.
 */
export async function openRows(source: string | Readable, options: IngestOptions = {}): Promise<RowSource> {
  checkOptions(options);
  let input = await openInput(source, options.signal);
  const close = (): Promise<void> => input.close();
  try {
    const sample = await (input instanceof StreamedInput
      ? sampleStream(input, options)
      : sampleText(input.chunks(options.signal), options));
    const format = await detectFormat(sample, typeof source === "string" ? source : "", options);
    if (input instanceof StreamedInput && (format === "csv" || format === "json")) {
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

function rowsOf(text: AsyncIterable<string>, format: InputFormat, { key }: IngestOptions): AsyncIterable<Row[]> {
  if (format === "lines") return splitLines(text);
  return jsonRows(format === "json" ? splitValues(text) : splitLines(text), key);
}

function live(input: StreamedInput, format: InputFormat, options: IngestOptions): CheckedInput {
  const batches = (): AsyncIterable<Row[]> => rowsOf(decodeText(input.chunks(), options), format, options);
  return { columns: undefined, rowCount: undefined, batches };
}

async function check(input: StoredInput, format: InputFormat, options: IngestOptions): Promise<CheckedInput> {
  const { signal, encoding, onProgress } = options;
  const source: TextSource = {
    check: () => decodeText(input.chunks(signal, onProgress), options),
    read: () => decodeText(input.chunks(signal), { encoding }),
  };
  if (format === "csv") return checkCsv(source, await sampleText(input.chunks(signal), options), options);
  let rowCount = 0;
  for await (const batch of rowsOf(source.check(), format, options)) rowCount += batch.length;
  return { columns: undefined, rowCount, batches: () => rowsOf(source.read(), format, options) };
}

async function* notingKeyless(
  batches: AsyncIterable<readonly Row[]>,
  { onNote }: IngestOptions,
): AsyncGenerator<readonly Row[]> {
  let keyless: Row | undefined;
  for await (const batch of batches) {
    if (keyless === undefined) {
      keyless = batch.find(({ key }) => key === undefined);
      if (keyless) onNote?.(`Line ${keyless.line} is the first with no key; tables and compaction leave such rows out`);
    }
    yield batch;
  }
}
