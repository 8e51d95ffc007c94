import { expect, onTestFinished, test, vi } from "vitest";
import { SpareBuffers } from "../src/spare-buffers.ts";
import { producerBroker } from "./producer-broker.ts";

test("a buffer is used again for a batch of about its size, and only once at a time", () => {
  const buffers = new SpareBuffers(4 * 2 ** 20);
  const first = buffers.take(100_000);
  expect(first.length).toBeGreaterThanOrEqual(100_000);
  expect(first.length).toBeLessThanOrEqual(112_500);
  buffers.giveBack(first);
  expect(buffers.take(50_000).buffer === first.buffer, "for a much smaller batch").toBe(false);
  expect(buffers.take(first.length + 1).buffer === first.buffer, "for a larger one").toBe(false);
  expect(buffers.take(100_100) === first).toBe(true);
  expect(buffers.take(100_100) === first, "while it is in use").toBe(false);
});

test("no more than the limit is kept", () => {
  const buffers = new SpareBuffers(4 * 2 ** 20);
  const takeSix = () => Array.from({ length: 6 }, () => buffers.take(2 ** 20));
  const first = takeSix();
  for (const buffer of first) buffers.giveBack(buffer);
  expect(takeSix().filter((buffer) => first.includes(buffer))).toHaveLength(4);
});

test.for([
  { how: "that was written once", givenBack: 1 },
  { how: "that was written again", isCut: true, givenBack: 0 },
  { how: "with the user's ids, which can repeat", hasIds: true, givenBack: 0 },
])("a receipt frees $givenBack buffers of a batch $how", async ({ isCut, hasIds, givenBack }) => {
  const giveBack = vi.spyOn(SpareBuffers.prototype, "giveBack");
  onTestFinished(() => giveBack.mockRestore());
  const broker = producerBroker();
  const producer = await broker.createProducer();
  const texts = ["a", "b", "c", "d"].map((letter) => letter.repeat(3000));
  const send = (index: number) => producer.send({ value: texts[index], sequenceId: hasIds ? index : undefined });

  const first = Promise.all([send(0), send(1)]);
  await broker.clock.advanceAsync(0);
  if (isCut) broker.cut();
  await broker.clock.advanceAsync(1000);
  expect(giveBack).not.toHaveBeenCalled();
  await broker.serve();
  await first;
  expect(giveBack).toHaveBeenCalledTimes(givenBack);

  const second = Promise.all([send(2), send(3)]);
  await broker.serve();
  await second;
  expect(broker.messages().map(({ text }) => text)).toEqual(texts);
});
