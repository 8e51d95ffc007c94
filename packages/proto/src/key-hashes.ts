/** Java's `String.hashCode`, masked to 31 bits: the default that maps a key to a partition. */
export function javaStringHash(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0;
  return hash & 0x7fffffff;
}

/** Murmur3 (x86, 32 bits, seed 0), masked to 31 bits. It also maps a key to its key-shared slot. */
export function murmur3Hash(key: Uint8Array | string): number {
  return scalableKeyHash(key) & 0x7fffffff;
}

/**
 * The Murmur3 hash of `murmur3Hash`, with all 32 bits. On a scalable topic, the upper 16 bits choose a key's segment
 * and the lower 16 choose its bucket.
 */
export function scalableKeyHash(key: Uint8Array | string): number {
  const isText = typeof key === "string";
  let hash = 0;
  let block = 0;
  for (let index = 0; index < key.length; index++) {
    const byte = isText ? key.charCodeAt(index) : (key[index] as number);
    // ASCII text has the same bytes in UTF-8, so most keys need no buffer.
    if (isText && byte > 0x7f) return scalableKeyHash(Buffer.from(key));
    block |= byte << ((index & 3) * 8);
    if ((index & 3) < 3) continue;
    hash = (Math.imul(rotateLeft(hash ^ scramble(block), 13), 5) + 0xe6546b64) | 0;
    block = 0;
  }
  hash ^= scramble(block) ^ key.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function scramble(block: number): number {
  return Math.imul(rotateLeft(Math.imul(block, 0xcc9e2d51), 15), 0x1b873593);
}

function rotateLeft(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}
