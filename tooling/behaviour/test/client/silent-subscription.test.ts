import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually } from "#harness";
import { decodeFrame, expectNothingMore, heard, numbers, range, sendAll, take, test } from "./support.ts";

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

test.for([
  ["exclusive", true],
  ["failover", true],
  ["key-shared", true],
  ["shared", false],
])(
  "a consumer on %s, with durable %s, subscribes again if an unload closes the topic's other subscriptions meanwhile",
  async ([type, durable], { client, proxy, proxied, admin, topic }) => {
    const requests = proxy.record("to-broker", "SUBSCRIBE");
    let stranded;
    proxy.intercept("to-broker", (frame) => {
      const command = decodeFrame(frame);
      if (frame.type === "FLOW" && command.consumerId === stranded) return "drop";
      if (frame.type !== "SUBSCRIBE" || command.subscription !== "s" || stranded !== undefined) return undefined;
      stranded = command.consumerId;
      for (const { consumerId } of requests.map(decodeFrame).filter(({ subscription }) => subscription !== "s"))
        frame.connection.inject("to-client", encodeCommand({ type: "closeConsumer", consumerId, requestId: -1 }));
      return undefined;
    });
    const consumer = await proxied.subscribe({ topic, subscription: "s", type, durable });
    await expectNothingMore(await client.createProducer({ topic }), consumer);
    await eventually(async () => expect(await admin.subscriptions.list(topic)).toEqual(["s"]));
  },
);

test("the guard against that race does not disturb a failover's active consumer", async ({
  client,
  proxy,
  proxied,
  admin,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 1 });
  const options = { topic, subscription: "s", type: "failover" };
  const requests = proxy.record("to-broker", "SUBSCRIBE");
  const active = await proxied.subscribe({ ...options, name: "a" });
  const producer = await client.createProducer({ topic });
  await expectNothingMore(producer, active);
  const roles = heard(active, "activeChanged");
  await proxied.subscribe({ ...options, name: "b" });
  await sendAll(producer, [1]);
  expect(numbers(await take(active, 1))).toEqual([1]);
  expect(roles.filter((role) => !role.active)).toEqual([]);
  expect(requests.filter((frame) => decodeFrame(frame).subscription === "s")).toHaveLength(2);
});
