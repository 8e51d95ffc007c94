import { IngestError } from "../error.ts";

/** How many bytes `encodingOf` wants to see. */
export const SIGNATURE_BYTES = 4;

const NOT_TEXT: readonly (readonly [hex: string, what: string])[] = [
  ["504b0304", "a workbook or a zip archive; save the sheet as CSV, or unpack it"],
  ["d0cf11e0", "an Excel 97 workbook; save the sheet as CSV"],
  ["1f8b", "compressed with gzip twice; unpack it first"],
  ["28b52ffd", "compressed with zstd; unpack it first"],
  ["5041523115", "a Parquet file, which is not the format that was named"],
  ["255044462d", "a PDF document; export the data as CSV"],
  ["fffe0000", "in UTF-32; save it as UTF-8"],
  ["0000feff", "in UTF-32; save it as UTF-8"],
];

/** Recognises the two binary formats that can be read, by an input's first bytes. */
export function containerOf(head: Buffer): "gzip" | "parquet" | undefined {
  const hex = head.toString("hex", 0, 5);
  if (hex.startsWith("1f8b")) return "gzip";
  // Text can begin with PAR1 too, but not with a control character after it.
  return /^50415231(?:0[0-8]|1)/.test(hex) ? "parquet" : undefined;
}

/** The encoding that an input's first bytes give away, if any. Throws for formats that are not text. */
export function encodingOf(head: Buffer): string | undefined {
  const hex = head.toString("hex", 0, 8);
  const binary = NOT_TEXT.find(([signature]) => hex.startsWith(signature));
  if (binary) throw new IngestError("UNREADABLE_INPUT", `The input is ${binary[1]}`);
  if (hex.startsWith("efbbbf")) return "utf-8";
  if (hex.startsWith("fffe")) return "utf-16le";
  if (hex.startsWith("feff")) return "utf-16be";
  // With no byte-order mark, UTF-16 shows in the zero halves of its ASCII characters, such as delimiters.
  const pairs = Math.min(head.length, 512) >> 1;
  const zerosAt = (half: number): number =>
    Array.from({ length: pairs }, (_, pair) => head[pair * 2 + half]).filter((byte) => byte === 0).length;
  const [first, second] = [zerosAt(0), zerosAt(1)];
  if (second > pairs / 4 && first < second / 4) return "utf-16le";
  return first > pairs / 4 && second < first / 4 ? "utf-16be" : undefined;
}
