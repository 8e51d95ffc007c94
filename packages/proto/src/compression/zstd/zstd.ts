import { base64, symbols } from "../../generated/zstd-binary.ts";
import type { Algorithm } from "../checked-codec.ts";
import { BackgroundEngine } from "./background.ts";
import { compile, startEngine } from "./engine.ts";

// A few milliseconds' worth each. More goes to a worker thread.
const MAX_SYNC_COMPRESS_BYTES = 512 * 1024;
const MAX_SYNC_DECOMPRESS_BYTES = 1024 * 1024;

const program = { module: compile(Buffer.from(base64, "base64")), symbols };
const foreground = startEngine(program);
const background = new BackgroundEngine(program);

export const zstd: Algorithm = {
  // A block of four bytes can repeat one byte 128 Ki times.
  maxRatio: 32 * 1024,
  compress: (input) => (input.length <= MAX_SYNC_COMPRESS_BYTES ? foreground : background).run(input),
  decompress: (input, size) =>
    (Math.max(size, input.length) <= MAX_SYNC_DECOMPRESS_BYTES ? foreground : background).run(input, size),
};
