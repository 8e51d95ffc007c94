const GOLDEN_RATIO = 0x9e3779b97f4a7c15n;
const MULTIPLIER = BigInt.asUintN(64, GOLDEN_RATIO * GOLDEN_RATIO);
const SEED = foldedProduct(GOLDEN_RATIO);
const WORD_BYTES = 8;
const POSITIVE = 0x7fffffff;

/**
 * `boost::hash<std::string>` (the "mulxp1" hash) of Boost 1.82 and later on a 64-bit machine, masked to 31 bits.
 * The bytes are read as little-endian words, of which the last is padded with zeros and may be all padding.
 */
export function boostHash(key: string): number {
  const length = Buffer.byteLength(key);
  const words = Buffer.allocUnsafe(length - (length % WORD_BYTES) + WORD_BYTES).fill(0);
  words.write(key);
  let step = SEED;
  let hash = SEED ^ BigInt(length);
  for (let offset = 0; offset < words.length; offset += WORD_BYTES) {
    step += GOLDEN_RATIO;
    hash ^= foldedProduct(words.readBigUInt64LE(offset) + step);
  }
  return Number(BigInt.asUintN(31, foldedProduct(hash + step)));
}

/** The C++ client's "JavaStringHash". It runs over UTF-8 `char`s, so it equals Java's only for ASCII. */
export function cppStringHash(key: string, signedChar: boolean): number {
  let hash = 0;
  for (const byte of Buffer.from(key)) hash = (Math.imul(hash, 31) + (signedChar ? (byte << 24) >> 24 : byte)) | 0;
  return hash & POSITIVE;
}

/** The two halves of a 128-bit product, combined by exclusive or. */
function foldedProduct(value: bigint): bigint {
  const product = BigInt.asUintN(64, value) * MULTIPLIER;
  return BigInt.asUintN(64, product) ^ (product >> 64n);
}
