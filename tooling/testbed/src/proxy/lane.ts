import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Faults } from "./faults.ts";
import { commandType, FrameSplitter } from "./frames.ts";
import type { Direction, ProxiedConnection } from "./types.ts";

const QUEUE_LIMIT_BYTES = 1024 * 1024;

interface LaneOptions {
  readonly from: Socket;
  readonly to: Socket;
  readonly direction: Direction;
  readonly connection: ProxiedConnection;
  readonly faults: Faults;
  readonly framed: boolean;
  readonly onInterceptorError: (error: unknown) => void;
}

/** One direction of one connection. It carries frames in order, and then the end of the stream. */
export class Lane {
  readonly #options: LaneOptions;
  readonly #closed = new AbortController();
  #tail: Promise<void> = Promise.resolve();
  #queuedBytes = 0;
  #wake: () => void = () => {};

  constructor(options: LaneOptions) {
    this.#options = options;
    const { from, to, framed } = options;
    const splitter = new FrameSplitter();
    from.on("data", (chunk: Buffer) => this.#admit(framed ? splitter.push(chunk) : [chunk]));
    from.once("close", () => this.#enqueue(() => this.#whenOpen().then(() => to.destroySoon())));
    to.on("drain", () => this.wake());
    to.once("close", () => {
      this.#closed.abort();
      this.wake();
    });
  }

  /** Looks again at whether the lane may move. */
  wake(): void {
    this.#wake();
  }

  #admit(frames: Buffer[]): void {
    const { from, faults } = this.#options;
    const due = performance.now() + faults.delayMs;
    const size = frames.reduce((sum, frame) => sum + frame.length, 0);
    this.#queuedBytes += size;
    if (this.#queuedBytes > QUEUE_LIMIT_BYTES) from.pause();
    this.#enqueue(async () => {
      const wait = due - performance.now();
      if (wait > 0) await sleep(Math.ceil(wait), undefined, { signal: this.#closed.signal }).catch(() => {});
      for (const frame of frames) await this.#carry(frame);
      this.#queuedBytes -= size;
      if (this.#queuedBytes <= QUEUE_LIMIT_BYTES) from.resume();
    });
  }

  #enqueue(step: () => Promise<void>): void {
    this.#tail = this.#tail.then(step).catch(this.#options.onInterceptorError);
  }

  async #whenOpen(): Promise<void> {
    const { to, faults } = this.#options;
    while (!to.destroyed && (faults.stalled || to.writableNeedDrain)) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  async #carry(frame: Buffer): Promise<void> {
    const { to, direction, connection, faults } = this.#options;
    await this.#whenOpen();
    let bytes = frame;
    for (const interceptor of faults.interceptors) {
      if (!to.writable) return;
      const verdict = await interceptor({ type: commandType(bytes), direction, bytes, connection });
      if (verdict === "drop") return;
      if (verdict instanceof Uint8Array) bytes = Buffer.from(verdict);
    }
    if (!to.writable) return;
    const { fuse } = faults;
    if (fuse && fuse.remaining <= bytes.length) {
      faults.fuse = undefined;
      to.write(bytes.subarray(0, fuse.remaining));
      connection.cut();
      fuse.blown();
    } else {
      if (fuse) fuse.remaining -= bytes.length;
      to.write(bytes);
    }
  }
}
