/** What the LZ4 and Snappy accelerators both offer. The asynchronous methods run in the thread pool. */
export interface NativeCodec {
  compressSync(input: Uint8Array): Buffer;
  compress(input: Uint8Array): Promise<Buffer>;
  uncompressSync(input: Uint8Array): Buffer;
  uncompress(input: Uint8Array): Promise<Buffer>;
}

/** How many bytes an accelerator may handle on the main thread: a few milliseconds' worth. */
export const NATIVE_STEP_BYTES: number = 1024 * 1024;
