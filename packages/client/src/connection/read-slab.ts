import type { OnReadOpts } from "node:net";
import { SpareBuffers } from "../spare-buffers.ts";
import { Slab } from "./slab.ts";

/** A frame of this size gets a buffer of its own, unless it fits in the rest of the slab. */
const LARGE_FRAME_BYTES = 256 * 1024;
/**
 * A payload that the application keeps stops its whole slab from being freed. So a slab is sized for only this many
 * frames, within the two limits below.
 */
const FRAMES_PER_SLAB = 16;
const MIN_SLAB_BYTES = 256 * 1024;
const MAX_SLAB_BYTES = 1024 * 1024;
/** Room for frames that are a little larger than the one by which their slab was sized. */
const SLACK_BYTES = 1024;
/**
 * A large frame is often followed by another, whose first bytes would have to be copied to its own buffer. So the read
 * after a large frame is kept small.
 */
const READ_AFTER_LARGE_BYTES = 4096;
/** A frame begins with a field that gives the size of the rest of the frame. */
const SIZE_BYTES = 4;
/** As much as a consumer's queue holds by default. */
const MAX_SPARE_BYTES = 64 * 1024 * 1024;

/**
 * Consumes the complete frames between `start` and `end`, checks the size of the next frame, and returns the offset at
 * which that frame starts.
 */
export type FrameTaker = (slab: Slab, start: number, end: number) => number;

/**
 * Makes a socket read into successive parts of one buffer (a slab), instead of creating a buffer and a stream event for
 * each read. The bytes of a consumed frame are not overwritten until the frame is released, so messages can keep views
 * of them.
 *
 * Every few dozen megabytes of new buffers cost a full garbage collection, so little space is wasted. A frame that is
 * split between reads stays where it is, and a slab is sized to hold a whole number of frames as large as its first.
 */
export class ReadSlab implements OnReadOpts {
  take: FrameTaker | undefined;
  /** Absent until a slab has been released. */
  #spares: SpareBuffers | undefined;
  #slab = this.#newSlab(0);
  /** The part of the slab that has been read but not consumed, which is the beginning of an incomplete frame. */
  #start = 0;
  #end = 0;
  /** The frame that is being read, if it has a buffer of its own. */
  #large: { readonly slab: Slab; readonly size: number; end: number } | undefined;
  #followsLarge = false;

  readonly buffer = (): Buffer => {
    if (!this.#large) this.#makeRoom();
    if (this.#large) return this.#large.slab.bytes.subarray(this.#large.end, this.#large.size);
    return this.#slab.bytes.subarray(this.#end, this.#followsLarge ? this.#end + READ_AFTER_LARGE_BYTES : undefined);
  };

  readonly callback = (count: number, filled: Uint8Array): boolean => {
    if (filled.buffer === (this.#large?.slab ?? this.#slab).bytes.buffer) this.#advance(count);
    else this.#copyIn(filled.subarray(0, count));
    return true;
  };

  #advance(count: number): void {
    const large = this.#large;
    this.#followsLarge = large !== undefined;
    if (large) {
      large.end += count;
      this.take?.(large.slab, 0, large.end);
      if (large.end < large.size) return;
      this.#large = undefined;
      large.slab.filled();
    } else {
      this.#end += count;
      this.#start = this.take?.(this.#slab, this.#start, this.#end) ?? this.#end;
    }
  }

  /** Bun 1.3 reads into a buffer of its own, and leaves ours unwritten. */
  #copyIn(bytes: Uint8Array): void {
    for (let offset = 0; offset < bytes.length; ) {
      const target = this.buffer();
      const part = bytes.subarray(offset, offset + target.length);
      target.set(part);
      offset += part.length;
      this.#advance(part.length);
    }
  }

  /** Moves the beginning of the next frame to a new buffer if the whole frame would not fit in the current slab. */
  #makeRoom(): void {
    const last = this.#slab;
    const start = this.#start;
    const size = SIZE_BYTES + (this.#end - start < SIZE_BYTES ? 0 : last.bytes.readUInt32BE(start));
    if (start + size <= last.bytes.length) return;
    const isLarge = size >= LARGE_FRAME_BYTES;
    const slab = this.#newSlab(isLarge ? size : slabBytesFor(size));
    const end = last.bytes.copy(slab.bytes, 0, start, this.#end);
    if (isLarge) {
      this.#large = { slab, size, end };
      this.#end = start;
    } else {
      this.#slab = slab;
      this.#start = 0;
      this.#end = end;
      last.filled();
    }
  }

  #newSlab(size: number): Slab {
    const bytes = this.#spares?.take(size) ?? Buffer.allocUnsafeSlow(size);
    return new Slab(bytes, (free) => (this.#spares ??= new SpareBuffers(MAX_SPARE_BYTES)).giveBack(free));
  }
}

function slabBytesFor(frameBytes: number): number {
  const wanted = Math.min(Math.max(FRAMES_PER_SLAB * frameBytes, MIN_SLAB_BYTES), MAX_SLAB_BYTES);
  return wanted - (wanted % frameBytes) + SLACK_BYTES;
}
