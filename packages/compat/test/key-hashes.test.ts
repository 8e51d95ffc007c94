import { expect, test } from "vitest";
import { boostHash, cppStringHash } from "../src/producer/key-hashes.ts";

// From BoostHash::makeHash and JavaStringHash::makeHash of libpulsar 4.1.0 on Linux x86-64.
test.for([
  ["", 2133126054, 0],
  ["a", 2135870748, 97],
  ["key", 1579057993, 106079],
  ["four", 17546269, 3149094],
  ["7 bytes", 144779472, 430935874],
  ["8 bytes!", 1396589190, 69436926],
  ["customer-0123456789", 1617643337, 83966804],
  ["zażółć", 1707674361, 779059502],
  ["🙂", 1060936180, 2146910456],
] as const)("%j hashes as in the C++ client", ([key, boost, java]) => {
  expect([boostHash(key), cppStringHash(key, true)]).toEqual([boost, java]);
});

test("where char is unsigned, bytes over 127 count as positive", () => {
  expect(cppStringHash("é", false)).toBe(0xc3 * 31 + 0xa9);
});
