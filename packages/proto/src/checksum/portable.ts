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

const effect = (row: number, byte: number): number => TABLE[row * 256 + byte] as number;

/** CRC32C in JavaScript, of `bytes` from `start` on, continuing from the checksum `previous`. */
export function portableCrc32c(bytes: Uint8Array, previous: number, start: number): number {
  const at = (offset: number): number => bytes[offset] as number;
  let crc = ~previous;
  let offset = start;
  for (const last = bytes.length - 8; offset <= last; offset += 8) {
    crc =
      effect(7, (crc ^ at(offset)) & 255) ^
      effect(6, ((crc >>> 8) ^ at(offset + 1)) & 255) ^
      effect(5, ((crc >>> 16) ^ at(offset + 2)) & 255) ^
      effect(4, (crc >>> 24) ^ at(offset + 3)) ^
      effect(3, at(offset + 4)) ^
      effect(2, at(offset + 5)) ^
      effect(1, at(offset + 6)) ^
      effect(0, at(offset + 7));
  }
  for (; offset < bytes.length; offset++) crc = (crc >>> 8) ^ effect(0, (crc ^ at(offset)) & 255);
  return ~crc >>> 0;
}
