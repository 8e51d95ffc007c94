import { type Codec, type Compression, compressionCodes, loadCodec } from "@pulsekit/proto";
import { type Clock, heldFor, type MaybeAsync } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import { pacedCodec } from "./paced-codec.ts";

/** Returns `undefined` for no compression, and for a code that this version does not know. */
export function compressionName(code: number | undefined): Compression | undefined {
  return (Object.keys(compressionCodes) as Compression[]).find((name) => compressionCodes[name] === code);
}

/** Loads codecs on demand and keeps them. Only the first use of each codec has to wait. */
export class Codecs {
  readonly #loaded = new Map<number, Codec>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get(code: number): MaybeAsync<Codec> {
    return this.#loaded.get(code) ?? this.#load(code);
  }

  async #load(code: number): Promise<Codec> {
    const name = compressionName(code);
    if (!name) throw clientError("UNSUPPORTED", `it uses compression ${code}, which this version does not know`);
    const codec = pacedCodec(await heldFor(this.#clock, "the loading of a codec", loadCodec(name)), this.#clock);
    this.#loaded.set(code, codec);
    return codec;
  }
}
