import { loadAccelerator } from "../../accelerator.ts";
import type { Algorithm } from "../checked-codec.ts";
import { NATIVE_STEP_BYTES, type NativeCodec } from "../native-codec.ts";
import { copyInSteps, runSteps } from "../steps.ts";
import { portableLz4 } from "./portable.ts";

/** The accelerator keeps the size in front of a block, where Pulsar has none. */
const PREFIX_BYTES = 4;

/** LZ4 through its accelerator where that is installed, and in JavaScript elsewhere. */
export async function loadLz4(): Promise<Algorithm> {
  const native = await loadAccelerator<NativeCodec>("lz4-napi");
  if (!native) return portableLz4;
  return {
    maxRatio: portableLz4.maxRatio,
    compress(input) {
      if (input.length > NATIVE_STEP_BYTES) return native.compress(input).then(withoutPrefix);
      return withoutPrefix(native.compressSync(Buffer.from(input.buffer, input.byteOffset, input.length)));
    },
    decompress(input, size) {
      const prefixed = Buffer.allocUnsafe(PREFIX_BYTES + input.length);
      prefixed.writeUInt32LE(size);
      if (size > NATIVE_STEP_BYTES) {
        const copied = runSteps(copyInSteps(input, prefixed, PREFIX_BYTES));
        return Promise.resolve(copied).then(() => native.uncompress(prefixed));
      }
      prefixed.set(input, PREFIX_BYTES);
      return native.uncompressSync(prefixed);
    },
  };
}

function withoutPrefix(block: Buffer): Buffer {
  return block.subarray(PREFIX_BYTES);
}
