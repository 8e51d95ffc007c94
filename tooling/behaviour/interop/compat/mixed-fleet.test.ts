import { createRequire } from "node:module";
import { join } from "node:path";
import { Client, MessageId } from "@pulsekit/compat";
import { installNodePeer, run } from "@pulsekit/testbed";
import fc from "fast-check";
import { beforeAll, expect } from "vitest";
import { eventually, onBothBrokers } from "#harness";

let official = "";

beforeAll(async () => {
  official = createRequire(import.meta.url).resolve(join((await installNodePeer()).nodeModules, "pulsar-client"));
}, 900_000);

/** Sends one message for each key with default options, the last alone in its batch, and gives their ids. */
const SENDER = `
  const [path, serviceUrl, topic] = process.argv.slice(1);
  const client = new (require(path).Client)({ serviceUrl });
  const keys = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  client.createProducer({ topic }).then(async (producer) => {
    const send = (partitionKey) => producer.send({ data: Buffer.from(partitionKey), partitionKey });
    const ids = [...(await Promise.all(keys.slice(0, -1).map(send))), await send(keys.at(-1))];
    console.log(JSON.stringify(ids.map((id) => ({ text: id.toString(), hex: id.serialize().toString("hex") }))));
    await client.close();
  });`;

onBothBrokers((test) => {
  test("keys stay on their partitions, and stored ids keep their meaning", async ({ broker, admin, topic, own }) => {
    await admin.topics.create(topic, { partitions: 5 });
    const samples = fc.sample(fc.string({ unit: "grapheme", minLength: 1, maxLength: 40, size: "max" }), {
      seed: 1,
      numRuns: 300,
    });
    const keys = [...new Set(samples)].filter((key) => !key.includes("\0"));
    const client = own(new Client({ serviceUrl: broker.url }));
    const consumer = await client.subscribe({ topic, subscription: "s" });
    const output = await run([process.execPath, "-e", SENDER, official, broker.url, topic], {
      input: JSON.stringify(keys),
    });
    const stored: { text: string; hex: string }[] = JSON.parse(output);

    for (const _ of keys) {
      const message = await consumer.receive();
      const id = message.getMessageId();
      expect({ text: id.toString(), hex: id.serialize().toString("hex") }).toEqual(
        stored[keys.indexOf(message.getPartitionKey())],
      );
    }
    for (const { hex } of stored) await consumer.acknowledgeId(MessageId.deserialize(Buffer.from(hex, "hex")));
    await consumer.close();
    await eventually(async () => (await admin.topics.stats(topic)).subscriptions.s?.msgBacklog === 0);

    const producer = await client.createProducer({ topic });
    const ours = await Promise.all(keys.map((partitionKey) => producer.send({ data: Buffer.alloc(0), partitionKey })));
    const partitionOf = (text: string) => text.split(",")[2];
    expect(ours.map((id) => partitionOf(id.toString()))).toEqual(stored.map(({ text }) => partitionOf(text)));
  });
});
