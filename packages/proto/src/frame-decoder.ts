import { PulsekitError } from "@pulsekit/contracts";
import type { Command, UnknownCommand } from "./commands/command.ts";
import { decodeEnvelope } from "./commands/envelope.ts";
import { readPerMessageCommand } from "./commands/per-message.ts";
import { malformed } from "./errors.ts";
import { viewOf } from "./wire/view.ts";

/** Pulsar's limit on a message, unless the broker announces another. */
export const DEFAULT_MAX_MESSAGE_SIZE = 5_242_880;
/** How much larger than that limit a frame may be. */
export const FRAME_PADDING = 10_240;

const NO_ENTRY = Buffer.alloc(0);

/** `entry` is a view of the bytes after the command, for `decodeEntry`. Only SEND and MESSAGE have any. */
export type FrameListener = (command: Command | UnknownCommand, entry: Buffer) => void;

/** Cuts a byte stream into frames. A frame that arrives whole is not copied; one that is split is copied once. */
export class FrameDecoder {
  /** Frames over this plus the padding are refused before any of them is buffered. */
  maxMessageSize: number = DEFAULT_MAX_MESSAGE_SIZE;
  readonly #listener: FrameListener;
  #size = 0;
  #sizeBytes = 0;
  #partial: Buffer | undefined;
  #filled = 0;

  constructor(listener: FrameListener) {
    this.#listener = listener;
  }

  /**
   * The part of a split frame's buffer that is still empty. If a socket reads straight into it, `push` copies nothing.
   */
  get unfilled(): Buffer | undefined {
    return this.#partial?.subarray(this.#filled);
  }

  /** Throws `MALFORMED_FRAME` or `FRAME_TOO_LARGE`, after which the stream is lost. Do not reuse `chunk`. */
  push(chunk: Buffer): void {
    let offset = 0;
    while (offset < chunk.length) {
      if (this.#partial) {
        offset += this.#fill(this.#partial, chunk, offset);
        continue;
      }
      while (this.#sizeBytes < 4) {
        if (offset === chunk.length) return;
        this.#size = this.#size * 256 + (chunk[offset++] as number);
        this.#sizeBytes++;
      }
      const size = this.#takeSize();
      if (offset + size <= chunk.length) {
        this.#emit(chunk, offset, offset + size);
        offset += size;
      } else {
        this.#partial = Buffer.allocUnsafe(size);
        this.#filled = 0;
      }
    }
  }

  /**
   * An alternative to `push`, for a caller that keeps the start of a split frame in its own buffer and reads the rest
   * in after it. Calls the listener for each complete frame between `start` and `end`, and returns the offset after the
   * last one. It throws the same errors as `push`, and also checks the size of the incomplete frame.
   */
  pushWhole(bytes: Buffer, start: number, end: number): number {
    let offset = start;
    while (offset + 4 <= end) {
      const frameEnd = offset + 4 + this.#checked(bytes.readUInt32BE(offset));
      if (frameEnd > end) break;
      this.#emit(bytes, offset + 4, frameEnd);
      offset = frameEnd;
    }
    return offset;
  }

  #takeSize(): number {
    const size = this.#size;
    this.#size = 0;
    this.#sizeBytes = 0;
    return this.#checked(size);
  }

  #checked(size: number): number {
    const limit = this.maxMessageSize + FRAME_PADDING;
    if (size > limit)
      throw new PulsekitError("FRAME_TOO_LARGE", `A frame of ${size} bytes is over the limit of ${limit}`);
    if (size < 4) throw malformed(`${size} bytes are too few for a command`);
    return size;
  }

  #fill(partial: Buffer, chunk: Buffer, offset: number): number {
    const inPlace = chunk.buffer === partial.buffer && chunk.byteOffset + offset === partial.byteOffset + this.#filled;
    const copied = inPlace ? chunk.length - offset : chunk.copy(partial, this.#filled, offset);
    this.#filled += copied;
    if (this.#filled === partial.length) {
      this.#partial = undefined;
      this.#emit(partial, 0, partial.length);
    }
    return copied;
  }

  #emit(buffer: Buffer, start: number, end: number): void {
    const commandStart = start + 4;
    const commandEnd = commandStart + buffer.readUInt32BE(start);
    if (commandEnd > end) throw malformed("its command runs past its end");
    const command =
      readPerMessageCommand(buffer, commandStart, commandEnd) ??
      decodeEnvelope(buffer.subarray(commandStart, commandEnd));
    this.#listener(command, commandEnd === end ? NO_ENTRY : viewOf(buffer, commandEnd, end));
  }
}
