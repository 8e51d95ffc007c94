import fc from "fast-check";

/** A few bytes to overwrite: an index, which wraps around, and a value. */
export const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 128, 255))), {
  minLength: 1,
  maxLength: 3,
});

export function damaged(bytes: Uint8Array, changes: [number, number][]) {
  const copy = Buffer.from(bytes);
  for (const [index, value] of changes) copy[index % copy.length] = value;
  return copy;
}
