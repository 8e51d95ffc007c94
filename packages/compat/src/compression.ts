import type { ProducerOptions } from "@pulsekit/client";
import type { CompressionType } from "./types/api.ts";

export const COMPRESSIONS: Readonly<Record<CompressionType, ProducerOptions["compression"]>> = {
  None: undefined,
  Zlib: "zlib",
  LZ4: "lz4",
  ZSTD: "zstd",
  SNAPPY: "snappy",
};
