import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { startPulsar } from "@pulsekit/testbed";
import { eventually, test } from "#harness";
import { dial } from "../../test/broker/wire.ts";
import { range, take } from "../../test/client/support.ts";

test("a consumer that takes over from a slow one starts at the oldest unacked message", async ({
  own,
  topic,
  expect,
}) => {
  // A long delay, so that the early entries come within it on a busy machine too.
  const broker = await own(startPulsar({ settings: { activeConsumerFailoverDelayTimeMillis: 5000 } }));
  const admin = createAdmin(broker.adminUrl);
  const client = await own(connect(broker.url));
  // With partitions, the first name is the active one.
  await admin.topics.create(topic, { partitions: 1 });
  const wire = await own(dial(broker.url));
  const slow = await wire.consumer(`${topic}-partition-0`, { kind: "Failover", consumerName: "z" });
  await slow.next("activeConsumerChange");
  wire.socket.pause();
  const producer = await client.createProducer({ topic, batching: false });
  for (const index of range(24)) await producer.send({ key: String(index), value: Buffer.alloc(1_000_000) });

  const next = await client.subscribe({ topic, subscription: "s", type: "failover", name: "a" });
  await eventually(async () => {
    const { consumers } = (await admin.topics.stats(`${topic}-partition-0`)).subscriptions.s;
    expect(consumers.every((each) => each.availablePermits > 0)).toBe(true);
  });
  // The end of its blocked write makes the broker read on, for the new consumer, before it has rewound.
  wire.socket.resume();
  expect((await take(next, 24)).map(({ key }) => Number(key))).toEqual(range(24));
});
