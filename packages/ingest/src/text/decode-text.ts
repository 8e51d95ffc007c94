import { IngestError } from "../error.ts";
import type { IngestOptions } from "../types.ts";
import { type Decoder, decoderFor, defaultDecoder } from "./decoders.ts";
import { countLineEnds } from "./line-ends.ts";
import { encodingOf, SIGNATURE_BYTES } from "./signature.ts";

type DecodeOptions = Pick<IngestOptions, "encoding" | "onNote">;

const ASSUMED =
  "The input is not UTF-8, so Windows-1252 is assumed. " +
  'If its letters come out wrong, name its encoding with --encoding, or in code with the option "encoding"';

/** Bytes as pieces of text, with no byte-order mark, and never cut between CR and LF. */
export async function* decodeText(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  options: DecodeOptions,
): AsyncGenerator<string> {
  let decode: Decoder | undefined;
  let head: Buffer = Buffer.alloc(0);
  let heldReturn = "";
  let line = 1;

  function* piecesOf(bytes: Buffer, isLast: boolean): Generator<string> {
    decode ??= chooseDecoder(bytes, options);
    const { text, fault } = decode(bytes, isLast);
    const joined = heldReturn + text;
    heldReturn = !isLast && fault === undefined && joined.endsWith("\r") ? "\r" : "";
    const piece = heldReturn === "" ? joined : joined.slice(0, -1);
    line += countLineEnds(piece);
    if (piece !== "") yield piece;
    if (fault !== undefined) {
      const message = `${fault}; save the file as UTF-8, or name its encoding`;
      throw new IngestError("BAD_ENCODING", message, { line, option: "encoding" });
    }
  }

  for await (const chunk of chunks) {
    head = head.length === 0 ? chunk : Buffer.concat([head, chunk]);
    // If someone is typing the input, do not wait for a second line just because the first is short.
    if (decode === undefined && head.length < SIGNATURE_BYTES && head.at(-1) !== 0x0a) continue;
    yield* piecesOf(head, false);
    head = Buffer.alloc(0);
  }
  yield* piecesOf(head, true);
}

function chooseDecoder(head: Buffer, { encoding, onNote }: DecodeOptions): Decoder {
  const evident = encodingOf(head);
  // "utf-16" does not say which byte comes first.
  const name = encoding === undefined || /^utf-16$/i.test(encoding) ? (evident ?? encoding) : encoding;
  return name === undefined ? defaultDecoder(() => onNote?.(ASSUMED)) : decoderFor(name);
}
