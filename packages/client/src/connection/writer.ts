import type { Writable } from "node:stream";
import { nextTick } from "@pulsekit/support";
import { SpareBuffers } from "../spare-buffers.ts";

/** Once this many bytes are waiting, they are written. Waiting for more frames would only leave the broker idle. */
const FLUSH_BYTES = 64 * 1024;
/**
 * The most that one buffer counts towards `FLUSH_BYTES`. A large payload takes little longer to prepare than a small
 * one.
 */
const MAX_COUNTED_BYTES = 8 * 1024;
/** Small buffers are copied into one, which costs less than a write request for each. */
const JOIN_BELOW_BYTES = 4096;
const MAX_SPARE_BYTES = 2 * 1024 * 1024;

/** Joins the frames of one tick into one write. The bytes that it holds are bounded by the producers' memory limit. */
export class Writer {
  readonly #socket: Writable;
  readonly #spares = new SpareBuffers(MAX_SPARE_BYTES);
  #buffers: Uint8Array[] = [];
  #bytes = 0;
  #countedBytes = 0;
  #scheduled = false;

  constructor(socket: Writable) {
    this.#socket = socket;
  }

  write(buffer: Uint8Array): void {
    this.#buffers.push(buffer);
    this.#bytes += buffer.length;
    this.#countedBytes += Math.min(buffer.length, MAX_COUNTED_BYTES);
    if (this.#countedBytes >= FLUSH_BYTES) this.flush();
    else if (!this.#scheduled) {
      this.#scheduled = true;
      nextTick(this.#flushScheduled);
    }
  }

  flush(): void {
    const buffers = this.#buffers;
    const bytes = this.#bytes;
    if (buffers.length === 0) return;
    this.#buffers = [];
    this.#bytes = this.#countedBytes = 0;
    if (!this.#socket.writable) return;
    if (buffers.length === 1) this.#socket.write(buffers[0]);
    else if (bytes < buffers.length * JOIN_BELOW_BYTES) this.#writeJoined(buffers, bytes);
    else {
      this.#socket.cork();
      for (const buffer of buffers) this.#socket.write(buffer);
      this.#socket.uncork();
    }
  }

  #writeJoined(buffers: readonly Uint8Array[], bytes: number): void {
    const joined = this.#spares.take(bytes);
    if (!joined) return void this.#socket.write(Buffer.concat(buffers, bytes));
    let length = 0;
    for (const buffer of buffers) {
      joined.set(buffer, length);
      length += buffer.length;
    }
    this.#socket.write(joined.subarray(0, length), () => this.#spares.giveBack(joined));
  }

  readonly #flushScheduled = (): void => {
    this.#scheduled = false;
    this.flush();
  };
}
