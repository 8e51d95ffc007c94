import { loadAccelerator } from "../../accelerator.ts";
import type { Algorithm } from "../checked-codec.ts";
import { NATIVE_STEP_BYTES, type NativeCodec } from "../native-codec.ts";
import { afterHeader, portableSnappy } from "./portable.ts";

/** Snappy through its accelerator where that is installed, and in JavaScript elsewhere. */
export async function loadSnappy(): Promise<Algorithm> {
  const native = await loadAccelerator<NativeCodec>("snappy");
  if (!native) return portableSnappy;
  return {
    maxRatio: portableSnappy.maxRatio,
    compress: (input) => (input.length > NATIVE_STEP_BYTES ? native.compress(input) : native.compressSync(input)),
    decompress(input, size) {
      // The accelerator allocates whatever the header states, so that is checked first.
      afterHeader(input, size);
      return size > NATIVE_STEP_BYTES ? native.uncompress(input) : native.uncompressSync(input);
    },
  };
}
