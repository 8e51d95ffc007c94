import { expect } from "vitest";
import { eventually, test } from "#harness";

// If a lookup sent the client straight to the broker, every fault test would pass without meeting a fault.
test("a proxied client's messages pass through the proxy", async ({ client, proxy, proxiedClient, topic }) => {
  const sends = proxy.record("to-broker", "SEND");
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await proxiedClient.createProducer({ topic });
  await producer.send({ value: "through" });
  expect(sends.map(({ bytes }) => bytes.includes("through"))).toEqual([true]);
  expect(String((await consumer.receive()).value)).toBe("through");
});

test("eventually gives up with the last failure", async () => {
  await expect(eventually(() => expect(1).toBe(2), { timeoutMs: 20 })).rejects.toThrow("expected 1 to be 2");
  await expect(eventually(() => false, { timeoutMs: 20 })).rejects.toThrow("Still false");
});
