import type { ProducerOptions } from "@pulsekit/client";

/** How payloads are compressed. */
export type CompressionType = "None" | "Zlib" | "LZ4" | "ZSTD" | "SNAPPY";

export const COMPRESSIONS: Readonly<Record<CompressionType, ProducerOptions["compression"]>> = {
  None: undefined,
  Zlib: "zlib",
  LZ4: "lz4",
  ZSTD: "zstd",
  SNAPPY: "snappy",
};
