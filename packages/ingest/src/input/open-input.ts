import { open } from "node:fs/promises";
import type { Readable } from "node:stream";
import { describeError } from "@pulsekit/contracts";
import { IngestError } from "../error.ts";
import { containerOf } from "../text/signature.ts";
import { gunzip } from "./gunzip.ts";
import { StoredInput } from "./stored-input.ts";
import { StreamedInput } from "./streamed-input.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
};

const SIGNATURE_BYTES = 5;

/** An open input, already unpacked if it was compressed with gzip. */
export interface OpenInput {
  readonly input: StoredInput | StreamedInput;
  readonly isParquet: boolean;
}

export async function openInput(source: string | Readable, signal: AbortSignal | undefined): Promise<OpenInput> {
  let input = await openSource(source, signal);
  try {
    if (containerOf(await headOf(input)) === "gzip") {
      const packed = input;
      // The gzip checksum comes last, so none of the data can be trusted until all of it is unpacked.
      input = await StoredInput.spool(gunzip(packed.chunks(signal)), signal);
      await packed.close();
    }
    return { input, isParquet: containerOf(await headOf(input)) === "parquet" };
  } catch (error) {
    await input.close();
    throw error;
  }
}

async function headOf(input: StoredInput | StreamedInput): Promise<Buffer> {
  if (input instanceof StoredInput) return Buffer.from(await input.slice(0, SIGNATURE_BYTES));
  // If someone is typing the input, do not wait for a second line just because the first is short.
  while (input.head.length < SIGNATURE_BYTES && !input.head.includes("\n") && (await input.peek()) === "more");
  return input.head;
}

async function openSource(
  source: string | Readable,
  signal: AbortSignal | undefined,
): Promise<StoredInput | StreamedInput> {
  if (typeof source !== "string") return new StreamedInput(source, signal);
  const unreadable = (code: string | undefined, cause?: unknown): IngestError =>
    new IngestError("UNREADABLE_INPUT", `Could not read ${source}: ${REASONS[code ?? ""] ?? describeError(cause)}`, {
      cause,
    });
  const file = await open(source).catch((cause: NodeJS.ErrnoException) => {
    throw unreadable(cause.code, cause);
  });
  const stats = await file.stat();
  if (stats.isFile()) return new StoredInput(file, stats.size);
  // A named pipe, such as the shell's <(command).
  if (!stats.isDirectory()) return new StreamedInput(file.createReadStream(), signal);
  await file.close();
  throw unreadable("EISDIR");
}
