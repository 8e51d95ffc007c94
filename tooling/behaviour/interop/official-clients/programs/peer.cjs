// Serves the operations of peer.ts with the official Node client, which NODE_PATH points at.
const { createInterface } = require("node:readline");
const { Client, MessageId } = require("pulsar-client");

const CODECS = { lz4: "LZ4", zlib: "Zlib", zstd: "ZSTD", snappy: "SNAPPY" };
const TIMEOUT_MS = 60_000;

const idOf = (base64) => MessageId.deserialize(Buffer.from(base64, "base64"));
const describeId = (id) => ({ id: id.serialize().toString("base64"), text: id.toString() });
const describe = (message) => ({
  ...describeId(message.getMessageId()),
  value: message.getData().toString("base64"),
  key: message.getPartitionKey() || undefined,
  // The client gives an array with named members.
  properties: Object.fromEntries(Object.entries(message.getProperties())),
  eventTime: message.getEventTimestamp() || undefined,
  topic: message.getTopicName(),
});

const operations = {
  async produce(client, { topic, messages, batching = false, chunking = false, compression }) {
    const producer = await client.createProducer({
      topic,
      batchingEnabled: batching,
      batchingMaxPublishDelayMs: 60_000,
      chunkingEnabled: chunking,
      compressionType: CODECS[compression],
    });
    const sends = messages.map(({ value, key, properties, eventTime }) =>
      producer.send({ data: Buffer.from(value, "base64"), partitionKey: key, properties, eventTimestamp: eventTime }),
    );
    const [ids] = await Promise.all([Promise.all(sends), producer.flush()]);
    return ids.map(describeId);
  },

  async consume(client, { topic, subscription, count }) {
    const consumer = await client.subscribe({ topic, subscription, subscriptionInitialPosition: "Earliest" });
    const messages = [];
    while (messages.length < count) {
      const message = await consumer.receive(TIMEOUT_MS);
      messages.push(describe(message));
      await consumer.acknowledge(message);
    }
    return messages;
  },

  async readAfter(client, { topic, id }) {
    const reader = await client.createReader({ topic, startMessageId: idOf(id) });
    return describe(await reader.readNext(TIMEOUT_MS));
  },
};

async function perform(request) {
  if (request.operation === "parseId") return describeId(idOf(request.id));
  const client = new Client({ serviceUrl: request.url });
  try {
    return await operations[request.operation](client, request);
  } finally {
    await client.close();
  }
}

createInterface(process.stdin).on("line", (line) => {
  const request = JSON.parse(line);
  const answer = (outcome) => console.log(JSON.stringify({ tag: request.tag, ...outcome }));
  perform(request).then(
    (result) => answer({ result }),
    (error) => answer({ error: String(error) }),
  );
});
