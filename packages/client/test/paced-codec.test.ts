import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test } from "vitest";
import { pacedCodec } from "../src/compression/paced-codec.ts";

test("work past the budget of one turn waits for the next", async () => {
  const turns = fakeClock();
  let workedMs = 0;
  const compress = (input) => {
    workedMs += 1;
    return input;
  };
  const codec = pacedCodec({ compress }, { ...turns, now: () => workedMs });
  const [first, second, third] = ["a", "b", "c"].map((input) => codec.compress(input));
  expect([first, second, workedMs]).toEqual(["a", "b", 2]);
  turns.advance(0);
  expect(await third).toBe("c");
});
