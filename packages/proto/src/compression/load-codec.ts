import { PulsekitError } from "@pulsekit/contracts";
import { checkedCodec } from "./checked-codec.ts";
import type { Codec, Compression } from "./codec.ts";

/** Loads a codec on first use. Later calls share the code that the first one loaded. */
export async function loadCodec(name: Compression): Promise<Codec> {
  switch (name) {
    case "lz4":
      return checkedCodec(name, await (await import("./lz4/lz4.ts")).loadLz4());
    case "zlib":
      return checkedCodec(name, (await import("./zlib.ts")).zlib);
    case "zstd":
      return checkedCodec(name, (await import("./zstd/zstd.ts")).zstd);
    case "snappy":
      return checkedCodec(name, await (await import("./snappy/snappy.ts")).loadSnappy());
    default:
      throw new PulsekitError(
        "INVALID_OPTION",
        `Unknown compression "${String(name)}". Use "lz4", "zlib", "zstd" or "snappy".`,
      );
  }
}
