import { addAbortSignal, type Readable } from "node:stream";
import { describeError } from "@pulsekit/contracts";
import { type Cancel, systemClock } from "@pulsekit/support";
import { IngestError } from "../error.ts";

const CHUNK_BYTES = 64 * 1024;

/** A stream whose start can be looked at before it is read. */
export class StreamedInput {
  readonly #stream: Readable;
  readonly #source: AsyncIterator<Buffer | string>;
  readonly #signal: AbortSignal | undefined;
  readonly #head: Buffer[] = [];
  /** A read that was still under way when `peek` stopped waiting for it. */
  #pending: Promise<Buffer | undefined> | undefined;

  constructor(stream: Readable, signal: AbortSignal | undefined) {
    this.#stream = signal ? addAbortSignal(signal, stream) : stream;
    this.#source = stream[Symbol.asyncIterator]();
    this.#signal = signal;
  }

  /** What `peek` has gathered. */
  get head(): Buffer {
    return Buffer.concat(this.#head);
  }

  /** Adds a chunk to `head`, unless the stream ends or stays quiet for that long. */
  async peek(patienceMs?: number): Promise<"more" | "quiet" | "ended"> {
    this.#pending ??= this.#next();
    let cancel: Cancel | undefined;
    const quiet = new Promise<"quiet">((resolve) => {
      if (patienceMs === undefined) return;
      // The second wait lets bytes that arrived while the process was busy be read first.
      cancel = systemClock.after(patienceMs, () => systemClock.after(0, () => resolve("quiet")));
    });
    const chunk = await Promise.race([this.#pending, quiet]).finally(() => cancel?.());
    if (chunk === "quiet") return chunk;
    this.#pending = undefined;
    if (chunk === undefined) return "ended";
    this.#head.push(chunk);
    return "more";
  }

  /** The whole stream, `head` included. */
  async *chunks(): AsyncGenerator<Buffer> {
    while (this.#head.length > 0 || (await this.peek()) === "more") {
      for (const chunk of this.#head.splice(0)) {
        for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
      }
    }
  }

  close(): Promise<void> {
    this.#stream.destroy();
    return Promise.resolve();
  }

  async #next(): Promise<Buffer | undefined> {
    try {
      const next = await this.#source.next();
      if (next.done) return undefined;
      return Buffer.isBuffer(next.value) ? next.value : Buffer.from(next.value);
    } catch (cause) {
      this.#signal?.throwIfAborted();
      throw new IngestError("UNREADABLE_INPUT", `Could not read the input: ${describeError(cause)}`, { cause });
    }
  }
}
