import { generateKeyPairSync } from "node:crypto";
import { expect } from "vitest";
import { eventually } from "#harness";
import { bytes, code, heard, readAll, sendAll, takeOne, test, text } from "./support.ts";

const subscription = "s";
const pairs = Object.fromEntries(
  ["billing", "audit"].map((name) => [name, generateKeyPairSync("rsa", { modulusLength: 2048 })]),
);
const encryption = {
  keys: ["billing", "audit"],
  publicKey: async (name) => ({ key: pairs[name].publicKey, metadata: { version: "1" } }),
};
const holderOf = (held) => ({
  privateKey: (name, { version }) => (name === held && version === "1" ? pairs[name].privateKey : undefined),
});

test.for(["billing", "audit"])(
  "the holder of %s reads batches and chunks, compressed, that are ciphertext on the wire",
  async (name, { proxied, proxy, topic }) => {
    const producer = await proxied.createProducer({
      topic,
      encryption,
      compression: "lz4",
      chunking: { maxChunkBytes: 1000 },
    });
    const sent = proxy.record("to-broker", "SEND");
    const values = ["top secret one", "top secret two", `top secret ${bytes(3000).toString("hex")}`, ""];
    await sendAll(producer, values);
    const messages = await readAll(proxied, topic, { decryption: holderOf(name) });
    expect(messages.map(text)).toEqual(values);
    expect(messages[0].encryption).toMatchObject({ decrypted: true, keys: [{ name: "billing" }, { name: "audit" }] });
    expect(Buffer.concat(sent.map((frame) => frame.bytes)).includes("secret")).toBe(false);
  },
);

test.for([
  ["fail", 1],
  ["discard", 0],
])(
  "without the key, %s reports the message and leaves a backlog of %i",
  async ([onFailure, backlog], { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, receiverQueueSize: 1, decryption: { onFailure } });
    const discarded = heard(consumer, "discarded");
    await (await client.createProducer({ topic, encryption })).send({ value: "secret" });
    await (await client.createProducer({ topic })).send({ value: "plain" });
    const message = await takeOne(consumer);
    await consumer.ackAndWait(message);
    expect(text(message)).toBe("plain");
    expect(discarded).toMatchObject([{ acked: backlog === 0, cause: code("DECRYPTION_FAILED") }]);
    await backlogIs(backlog);
  },
);

test.for([
  ["its key", holderOf("billing")],
  ["no key", { onFailure: "consume" }],
])(
  "retry and dead-letter copies stay encrypted for every recipient, made with %s",
  async ([, decryption], { client, topic }) => {
    const consumer = await client.subscribe({
      topic,
      subscription,
      decryption,
      retry: true,
      deadLetter: { maxRedeliveries: 1 },
    });
    await (await client.createProducer({ topic, encryption, compression: "zlib" })).send({
      value: "secret ".repeat(50),
    });
    await consumer.reconsumeLater(await takeOne(consumer), { delayMs: 0 });
    await consumer.reconsumeLater(await takeOne(consumer), { delayMs: 0 });
    for (const copies of [`${topic}-s-RETRY`, `${topic}-s-DLQ`]) {
      const [stored] = await readAll(client, copies, { decryption: { onFailure: "consume" } });
      expect([stored.encryption.decrypted, stored.value.includes("secret")]).toEqual([false, false]);
      expect((await readAll(client, copies, { decryption: holderOf("audit") })).map(text)).toEqual([
        "secret ".repeat(50),
      ]);
    }
  },
);

test("a producer without its public key fails, or sends in the clear if told to", async ({ client, topic }) => {
  const broken = { keys: ["gone"], publicKey: () => "not a key" };
  await expect(client.createProducer({ topic, encryption: broken })).rejects.toEqual(code("ENCRYPTION_FAILED"));
  const errors = heard(client, "error");
  await (await client.createProducer({ topic, encryption: { ...broken, onFailure: "send" } })).send({ value: "clear" });
  expect(await readAll(client, topic)).toMatchObject([{ value: Buffer.from("clear"), encryption: undefined }]);
  await eventually(() => expect(errors).toEqual([code("ENCRYPTION_FAILED")]));
});
