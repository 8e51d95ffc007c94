import { generateKeyPairSync } from "node:crypto";
import { fakeClock } from "@pulsekit/fake-clock";
import { expect, test, vi } from "vitest";
import { Encryptor } from "../src/encryption/encryptor.ts";

test("the old data key serves until a slow renewal has ended", async () => {
  const { publicKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const clock = fakeClock();
  let answer = Promise.resolve(publicKey);
  const encryptor = new Encryptor({ keys: ["k"], publicKey: () => answer }, "t", clock, expect.unreachable);
  const first = await encryptor.key();

  let respond;
  answer = new Promise((resolve) => (respond = resolve));
  clock.advance(5 * 3_600_000);
  expect(encryptor.key()).toBe(first);
  respond(publicKey);
  await vi.waitFor(() => expect(encryptor.key()).not.toBe(first), 30_000);
});
