import { promisify } from "node:util";
import { constants, deflate, deflateSync, inflate, inflateSync } from "node:zlib";
import type { Algorithm } from "./checked-codec.ts";

// A few milliseconds' worth each. More goes to the thread pool.
const MAX_SYNC_DEFLATE_BYTES = 128 * 1024;
const MAX_SYNC_INFLATE_BYTES = 1024 * 1024;

export const zlib: Algorithm = {
  maxRatio: 1032,
  compress(input) {
    if (input.length <= MAX_SYNC_DEFLATE_BYTES) return deflateSync(input);
    return promisify(deflate)(input, { chunkSize: MAX_SYNC_DEFLATE_BYTES });
  },
  decompress(input, size) {
    const options = {
      // Java flushes its stream but never finishes it.
      finishFlush: constants.Z_SYNC_FLUSH,
      maxOutputLength: Math.max(size, 1),
      // With a byte to spare, the output fits one buffer and Node allocates no second.
      chunkSize: Math.max(size + 1, constants.Z_MIN_CHUNK),
    };
    return size <= MAX_SYNC_INFLATE_BYTES ? inflateSync(input, options) : promisify(inflate)(input, options);
  },
};
