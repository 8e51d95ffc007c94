import { open } from "node:fs/promises";
import type { Readable } from "node:stream";
import { describeError } from "@pulsekit/contracts";
import { IngestError } from "../error.ts";
import { StoredInput } from "./stored-input.ts";
import { StreamedInput } from "./streamed-input.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
};

export async function openInput(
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
