import { fileURLToPath } from "node:url";
import { run } from "@pulsekit/testbed";
import { expect } from "vitest";
import { bytes, range, test } from "./support.ts";

const MIB = 1024 * 1024;
const program = fileURLToPath(new URL("fixtures/held-memory.js", import.meta.url));
const measure = async (broker, topic, situation, limit) =>
  JSON.parse(await run([process.execPath, "--expose-gc", program, broker.url, topic, situation, String(limit)]));

test.for([
  ["in batches of 1,000", true, 3000],
  ["in batches of 100", { maxMessages: 100 }, 3000],
  ["one by one", false, 1000],
])(
  "an idle consumer of many partitions holds no more than its queue's bytes, with 100 B sent %s",
  async ([, batching, count], { broker, client, admin, topic }) => {
    const partitions = 32;
    await admin.topics.create(topic, { partitions });
    const value = bytes(100);
    for (const index of range(partitions)) {
      const producer = await client.createProducer({ topic: `${topic}-partition-${index}`, batching });
      await Promise.all(range(count).map(() => producer.send({ value })));
    }
    const { queuedMessages, heldBytes } = await measure(broker, topic, "idle", 8 * MIB);
    expect(queuedMessages).toBeGreaterThanOrEqual(partitions);
    expect(heldBytes).toBeLessThan(8 * MIB);
  },
);

test("small queued messages do not hold the network buffers of a busy neighbour", async ({ broker, topic }) => {
  const { queuedMessages, heldBytes } = await measure(broker, topic, "neighbour", 8 * MIB);
  expect(queuedMessages).toBe(200);
  expect(heldBytes).toBeLessThan(8 * MIB);
});

test("a few unacked messages stay in memory without the network buffers that they came in", async ({
  broker,
  topic,
}) => {
  const { queuedMessages, heldBytes } = await measure(broker, topic, "unacked", 4 * MIB);
  expect(queuedMessages, "redelivered at once, and so from memory").toBe(150);
  expect(heldBytes).toBeLessThan(2 * 4 * MIB);
});
