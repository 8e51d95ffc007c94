import { type Codec, type Compression, compressionCodes, loadCodec } from "@pulsekit/proto";
import { clientError } from "../errors.ts";
import type { MaybeAsync } from "./maybe-async.ts";

/** The codecs that entries have asked for so far. Only the first use of each waits. */
export class Codecs {
  readonly #loaded = new Map<number, Codec>();

  get(code: number): MaybeAsync<Codec> {
    return this.#loaded.get(code) ?? this.#load(code);
  }

  async #load(code: number): Promise<Codec> {
    const name = (Object.keys(compressionCodes) as Compression[]).find((each) => compressionCodes[each] === code);
    if (!name) throw clientError("UNSUPPORTED", `it uses compression ${code}, which this version does not know`);
    const codec = await loadCodec(name);
    this.#loaded.set(code, codec);
    return codec;
  }
}
