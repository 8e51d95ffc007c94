import { loadAccelerator } from "../accelerator.ts";
import { AFTER_FOLDING, Folder } from "./fold.ts";
import { portableCrc32c } from "./portable.ts";

interface Accelerator {
  crc32c(bytes: Uint8Array, previous: number): number;
}

/** Below this, the call into native code costs more than it saves. */
const ACCELERATE_FROM_BYTES = 384;
/** From this size on, folding the input and checksumming the remainder is faster than checksumming all of it. */
const FOLD_FROM_BYTES = 16 * 1024;

let folder: Folder | undefined | "untried" = "untried";
let accelerator: Accelerator | undefined;
let loading: Promise<unknown> | undefined;

/**
 * The CRC32C of `bytes` from `start` on, continuing from the checksum `previous`. The first large input starts
 * loading the optional accelerator, which takes over once it is there.
 */
export function crc32c(bytes: Uint8Array, previous = 0, start = 0): number {
  if (bytes.length - start >= FOLD_FROM_BYTES) {
    if (folder === "untried") folder = Folder.create();
    if (folder) return crc32c(folder.fold(bytes, previous, start), AFTER_FOLDING);
  }
  if (bytes.length - start >= ACCELERATE_FROM_BYTES) {
    if (accelerator) return accelerator.crc32c(start === 0 ? bytes : bytes.subarray(start), previous);
    loading ??= loadAccelerator<Accelerator>("@node-rs/crc32").then((loaded) => (accelerator = loaded));
  }
  return portableCrc32c(bytes, previous, start);
}
