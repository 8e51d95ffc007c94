import { expect } from "vitest";
import { expectNothingMore, numbers, range, sendAll, take, test } from "./support.ts";

// Without its permits, a subscription is as silent as one that Pulsar left on a closed topic.
const silenceNext = (proxy) => proxy.next("to-broker", "FLOW", () => "drop");

test("a reader whose subscription never delivers subscribes again", async ({ client, proxy, proxied, topic }) => {
  const producer = await client.createProducer({ topic });
  const silenced = silenceNext(proxy);
  const reader = await proxied.createReader({ topic, from: "latest" });
  await silenced;
  await sendAll(producer, range(3));
  expect(await reader.hasMessageAvailable()).toBe(true);
  expect(numbers(await take(reader, 3))).toEqual(range(3));

  const silencedAgain = silenceNext(proxy);
  proxy.cut();
  await silencedAgain;
  await sendAll(producer, range(3, 3));
  expect(numbers(await take(reader, 3))).toEqual(range(3, 3));
  await expectNothingMore(producer, reader);
});
