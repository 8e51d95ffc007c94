import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeError } from "@pulsekit/contracts";
import { IngestError } from "../error.ts";

const CHUNK_BYTES = 64 * 1024;

/** Bytes on disk. What is appended after opening is not read, as it has not been checked. */
export class StoredInput {
  readonly size: number;
  readonly #file: FileHandle;

  constructor(file: FileHandle, size: number) {
    this.#file = file;
    this.size = size;
  }

  /** Copies a stream to a temporary file. The file is unlinked at once, so even a crash leaves nothing behind. */
  static async spool(chunks: AsyncIterable<Buffer>, signal?: AbortSignal): Promise<StoredInput> {
    const path = join(tmpdir(), `pulsekit-${randomUUID()}`);
    const cannotSpool = (cause: unknown): never => {
      const message = `Could not copy the input to ${tmpdir()} (${describeError(cause)}); read it from a file, or set TMPDIR`;
      throw new IngestError("UNREADABLE_INPUT", message, { cause });
    };
    const file = await open(path, "wx+", 0o600).catch(cannotSpool);
    try {
      await unlink(path).catch(cannotSpool);
      for await (const chunk of chunks) {
        signal?.throwIfAborted();
        await file.appendFile(chunk).catch(cannotSpool);
      }
      return new StoredInput(file, (await file.stat()).size);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  async *chunks(signal: AbortSignal | undefined, onProgress?: (fraction: number) => void): AsyncGenerator<Buffer> {
    for (let position = 0; position < this.size; ) {
      signal?.throwIfAborted();
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, this.size - position));
      const { bytesRead } = await this.#file.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) throw new IngestError("UNREADABLE_INPUT", "The file became shorter while it was being read");
      position += bytesRead;
      onProgress?.(position / this.size);
      yield buffer.subarray(0, bytesRead);
    }
  }

  async slice(start: number, end: number = this.size): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, this.size) - start));
    const { bytesRead } = await this.#file.read(bytes, 0, bytes.length, start);
    if (bytesRead === bytes.length) return bytes.buffer;
    throw new IngestError("UNREADABLE_INPUT", "The file became shorter while it was being read");
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
