import { randomBytes } from "node:crypto";
import { type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { describeError, PulsekitError } from "@pulsekit/contracts";

/**
 * Writes a file that only its owner can read. The file has a temporary name until it is complete and on disk, so a
 * failure leaves the earlier file unchanged. A device or a pipe is written directly.
 */
export async function replaceFile(path: string, write: (file: FileHandle) => Promise<void>): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) return await using(await open(path, "w"), write);
    // If the path is a symbolic link, replace the file that it points to, and keep the link.
    const target = existing ? await realpath(path) : path;
    // The name is random. With a fixed name, one writer could rename another writer's unfinished file into place.
    const partial = `${target}.${randomBytes(4).toString("hex")}.partial`;
    try {
      await using(await open(partial, "wx", 0o600), (file) => write(file).then(() => file.sync()));
      await rename(partial, target);
    } finally {
      await rm(partial, { force: true });
    }
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    throw new PulsekitError("OUTPUT_FAILED", `Could not write ${path}: ${describeError(cause)}`, { cause });
  }
}

function using(file: FileHandle, work: (file: FileHandle) => Promise<void>): Promise<void> {
  return work(file).finally(() => file.close());
}
