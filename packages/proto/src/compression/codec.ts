/** The name of one of Pulsar's codecs. */
export type Compression = "lz4" | "zlib" | "zstd" | "snappy";

/** The value of `MessageMetadata.compression` for each codec. 0, or absent, is none. */
export const compressionCodes: Readonly<Record<Compression, number>> = { lz4: 1, zlib: 2, zstd: 3, snappy: 4 };

/** Either method may return a promise, for work that would hold up the event loop. */
export interface Codec {
  compress(input: Uint8Array): Buffer | Promise<Buffer>;
  /** Gives exactly `size` bytes and never allocates more. Fails with `DECOMPRESSION_FAILED`. */
  decompress(input: Uint8Array, size: number): Buffer | Promise<Buffer>;
}
