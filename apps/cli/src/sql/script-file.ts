import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { describeError } from "@pulsekit/contracts";
import { UsageError } from "../failure.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** The text of a file of statements, with plain line ends. It is UTF-8, or UTF-16 with a byte order mark. */
export async function readScriptFile(path: string, signal?: AbortSignal): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES, signal })).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new UsageError(`Could not read ${path}: ${describeError(cause)}`);
  });
  if (bytes.length > MAX_FILE_BYTES)
    throw new UsageError(`${path} is larger than 4 MiB. Read data with read_csv or read_parquet.`);
  const mark = bytes.toString("hex", 0, 2);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replaceAll(/\r\n?/g, "\n");
  // Do not guess another encoding: a wrong guess could change a string literal, and so the query's result.
  const unreadable = text.search(isWellFormed(bytes, encoding) ? /\0/ : /[\0\ufffd]/);
  if (unreadable < 0) return text;
  throw new UsageError(`${path}, line ${lineAt(text, unreadable)}: this is not UTF-8 text. Save the file as UTF-8.`);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function isWellFormed(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
