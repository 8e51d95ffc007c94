const POLYNOMIAL = 0x82f63b78;

/** Row `n` is the effect of a byte that `n` more bytes follow, which lets one step take eight bytes. */
const TABLE = new Int32Array(8 * 256);
for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ POLYNOMIAL : crc >>> 1;
  TABLE[byte] = crc;
}
for (let index = 256; index < TABLE.length; index++) {
  const previous = TABLE[index - 256] as number;
  TABLE[index] = (previous >>> 8) ^ (TABLE[previous & 255] as number);
}

/** CRC32C in JavaScript, of `bytes` from `start` on, continuing from the checksum `previous`. */
export function portableCrc32c(bytes: Uint8Array, previous: number, start: number): number {
  // The loops call no functions, because calls are slow in a new process until this function has been optimised.
  let crc = ~previous;
  let offset = start;
  for (const last = bytes.length - 8; offset <= last; offset += 8) {
    crc =
      (TABLE[7 * 256 + ((crc ^ (bytes[offset] as number)) & 255)] as number) ^
      (TABLE[6 * 256 + (((crc >>> 8) ^ (bytes[offset + 1] as number)) & 255)] as number) ^
      (TABLE[5 * 256 + (((crc >>> 16) ^ (bytes[offset + 2] as number)) & 255)] as number) ^
      (TABLE[4 * 256 + ((crc >>> 24) ^ (bytes[offset + 3] as number))] as number) ^
      (TABLE[3 * 256 + (bytes[offset + 4] as number)] as number) ^
      (TABLE[2 * 256 + (bytes[offset + 5] as number)] as number) ^
      (TABLE[256 + (bytes[offset + 6] as number)] as number) ^
      (TABLE[bytes[offset + 7] as number] as number);
  }
  for (; offset < bytes.length; offset++)
    crc = (crc >>> 8) ^ (TABLE[(crc ^ (bytes[offset] as number)) & 255] as number);
  return ~crc >>> 0;
}
