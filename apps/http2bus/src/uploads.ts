import { afterTimeout, onAbort, systemClock } from "@pulsekit/support";
import type { Exchange } from "./connections.ts";
import { HttpError } from "./http-error.ts";

export const DEFAULT_BODY_TIMEOUT_MS = 30_000;
const DEFAULT_TOTAL_LIMIT = 64 * 1024 * 1024;
const SHUTDOWN_GRACE_MS = 2000;
const NO_BYTES = Buffer.alloc(0);

/** A body that is still arriving. */
interface Upload {
  /** A single buffer that doubles in size. A list of tiny chunks would take far more memory than the bytes in them. */
  buffer: Buffer;
  refuse(error: HttpError): void;
}

/** Reads the request bodies of one gateway. Each body has a deadline, and all of them share one memory limit. */
export class Uploads {
  readonly #totalLimit: number | undefined;
  readonly #timeoutMs: number;
  readonly #unfinished = new Set<Upload>();
  #heldBytes = 0;
  #closed = false;

  constructor(totalLimit: number | undefined, timeoutMs: number) {
    this.#totalLimit = totalLimit;
    this.#timeoutMs = timeoutMs;
  }

  /** Reads a whole body. Its bytes count towards the total limit until the exchange is over. */
  read({ request, response, over }: Exchange, routeLimit: number): Promise<Buffer> {
    const totalLimit = this.#totalLimit ?? Math.max(DEFAULT_TOTAL_LIMIT, 2 * routeLimit);
    const limit = Math.min(routeLimit, totalLimit);
    const tooLarge = (): HttpError => new HttpError(413, `The body is over this route's limit of ${limit} bytes`);
    const announced = Number(request.headers["content-length"] ?? limit);
    if (announced > limit) return Promise.reject(tooLarge());
    if (this.#closed) return Promise.reject(shuttingDown());

    return new Promise((resolve, reject) => {
      let size = 0;
      const release = (): void => {
        cancelDeadline();
        this.#unfinished.delete(upload);
        this.#heldBytes -= upload.buffer.length;
        upload.buffer = NO_BYTES;
      };
      const upload: Upload = {
        buffer: NO_BYTES,
        refuse(error) {
          if (error.statusCode === 503 && !response.headersSent) response.setHeader("retry-after", "1");
          release();
          reject(error);
        },
      };
      const cancelDeadline = afterTimeout(systemClock, this.#timeoutMs, () => {
        response.setHeader("connection", "close");
        upload.refuse(new HttpError(408, `The body did not arrive within ${this.#timeoutMs} ms`));
      });
      this.#unfinished.add(upload);

      // The rest of a refused body is read and dropped. If the connection were cut, the client would miss the answer.
      request.on("data", (chunk: Buffer) => {
        if (!this.#unfinished.has(upload)) return;
        const needed = size + chunk.length;
        if (needed > limit) return upload.refuse(tooLarge());
        if (needed > upload.buffer.length)
          this.#grow(upload, Math.min(announced, Math.max(needed, 2 * size)), totalLimit);
        size += chunk.copy(upload.buffer, Math.min(size, upload.buffer.length));
      });
      request.once("end", () => {
        cancelDeadline();
        if (this.#unfinished.delete(upload)) resolve(upload.buffer.subarray(0, size));
      });
      onAbort(over, () =>
        this.#unfinished.has(upload) ? upload.refuse(new HttpError(400, "The body was cut short")) : release(),
      );
    });
  }

  /** Gives the bodies that are arriving a moment to finish, and then refuses them. */
  close(): void {
    setTimeout(() => {
      this.#closed = true;
      for (const upload of this.#unfinished) upload.refuse(shuttingDown());
    }, SHUTDOWN_GRACE_MS).unref();
  }

  /**
   * Enlarges an upload's buffer. To stay within the total limit it refuses the largest unfinished bodies first, so that
   * stalled uploads cannot keep small requests out.
   */
  #grow(upload: Upload, capacity: number, totalLimit: number): void {
    while (this.#heldBytes + capacity - upload.buffer.length > totalLimit) {
      let largest = upload;
      for (const other of this.#unfinished)
        if (other.buffer.length > (largest === upload ? capacity : largest.buffer.length)) largest = other;
      largest.refuse(new HttpError(503, "The gateway holds too many bodies. Try again"));
      if (largest === upload) return;
    }
    const buffer = Buffer.allocUnsafeSlow(capacity);
    upload.buffer.copy(buffer);
    this.#heldBytes += capacity - upload.buffer.length;
    upload.buffer = buffer;
  }
}

function shuttingDown(): HttpError {
  return new HttpError(503, "The gateway is shutting down. Try again");
}
