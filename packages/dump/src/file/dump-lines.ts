import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";

/** Enough for the largest message that a reader accepts (256 MiB) in base64, plus its key and properties. */
const MAX_LINE_BYTES = 384 * 1024 * 1024;
const MAX_HEADER_BYTES = 64 * 1024;
const LINE_FEED = 0x0a;

export function badDump(problem: string, cause?: unknown): PulsekitError {
  return new PulsekitError("BAD_DUMP", problem, { cause });
}

export function notADump(): PulsekitError {
  return badDump("This is not a dump: its first line does not name the format. `pulsekit produce` reads other files");
}

/**
 * Yields the lines of a dump, which may be gzipped or in UTF-16. Each line includes its line end, except possibly the
 * last.
 */
export async function* dumpLines(input: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer[]> {
  let parts: Buffer[] = [];
  let size = 0;
  let limit = MAX_HEADER_BYTES;
  for await (const chunk of unpacked(input)) {
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      const rest = chunk.subarray(start, end + 1);
      lines.push(size === 0 ? rest : Buffer.concat([...parts, rest]));
      [parts, size, start, limit] = [[], 0, end + 1, MAX_LINE_BYTES];
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    yield lines;
    if (size > limit) throw limit === MAX_HEADER_BYTES ? notADump() : badDump("A line of the dump is over 384 MiB");
  }
  if (size > 0) yield [Buffer.concat(parts)];
}

async function* unpacked(input: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer> {
  const source = input[Symbol.asyncIterator]();
  try {
    const first = await source.next();
    async function* chunks(): AsyncGenerator<Buffer> {
      for (let next = first; !next.done; next = await source.next()) yield Buffer.from(next.value);
    }
    // No JSON in UTF-8 begins with the first byte of gzip, or of the byte-order mark of UTF-16.
    const byte = first.done ? undefined : Buffer.from(first.value)[0];
    // A truncated gzip file yields the data that it has. The missing closing line then shows that it was cut short.
    if (byte === 0x1f) yield* pipeline(chunks, createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }), noop);
    else if (byte === 0xff || byte === 0xfe) yield* asUtf8(chunks(), byte === 0xff ? "utf-16le" : "utf-16be");
    else yield* chunks();
  } catch (cause) {
    if (!(cause instanceof Error && "errno" in cause)) throw cause;
    const code = "syscall" in cause ? "UNREADABLE_INPUT" : "BAD_DUMP";
    throw new PulsekitError(code, `Could not read the dump: ${describeError(cause)}`, { cause });
  } finally {
    // Not awaited, because a pending read of the input would block it.
    source.return?.().catch(noop);
  }
}

/**
 * Windows PowerShell saves a command's output as UTF-16. If it has also changed a character, the checksum shows that.
 */
async function* asUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
