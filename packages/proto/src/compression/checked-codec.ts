import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { Codec, Compression } from "./codec.ts";

/** A codec that may throw anything, and may give fewer bytes than were asked for. */
export interface Algorithm extends Codec {
  /** The most bytes that one compressed byte can stand for in this format. */
  readonly maxRatio: number;
}

/** Holds an algorithm to the promises of `Codec`. */
export function checkedCodec(name: Compression, algorithm: Algorithm): Codec {
  return {
    compress: (input) => algorithm.compress(input),
    decompress(input, size) {
      const fail = (cause: unknown): never => {
        throw new PulsekitError(
          "DECOMPRESSION_FAILED",
          `Cannot decompress ${input.length} bytes of ${name} to the declared ${size}: ${describeError(cause)}. ` +
            "The entry is corrupt, or its producer named the wrong codec or size.",
          { cause },
        );
      };
      try {
        if (!Number.isInteger(size) || size < 0 || size > input.length * algorithm.maxRatio) {
          throw new Error("no input of this length has that size");
        }
        const output = algorithm.decompress(input, size);
        return ArrayBuffer.isView(output)
          ? exactly(size, output)
          : output.then((bytes) => exactly(size, bytes)).catch(fail);
      } catch (error) {
        return fail(error);
      }
    },
  };
}

function exactly(size: number, output: Buffer): Buffer {
  if (output.length !== size) throw new Error(`it holds ${output.length}`);
  return output;
}
