// A program for the API of the npm package pulsar-client. That package and @pulsekit/compat both run it.
import type Pulsar from "@pulsekit/compat";
import { digestOf, PROPERTIES, type TrafficJob } from "../traffic/job.ts";
import { createOrders, digestOfOrder, ORDER_DEFINITION, type Order } from "../traffic/orders.ts";
import { cycle, messagesOf, runTraffic } from "./node-traffic.ts";
import { serveJobs } from "./serve-jobs.ts";

const COMPRESSION = { none: undefined, lz4: "LZ4", zlib: "Zlib", zstd: "ZSTD", snappy: "SNAPPY" } as const;

/** What is sent, and what is read of a message that arrives. */
interface Content {
  readonly schema?: Pulsar.SchemaInfo;
  readonly message: (index: number) => Pulsar.ProducerMessage;
  readonly digest: (message: Pulsar.Message) => number;
}

function bytesContent(job: TrafficJob): Content {
  const messageAt = messagesOf(job);
  if (!job.keyed)
    return {
      message: (index) => ({ data: messageAt(index).payload }),
      digest: (message) => digestOf(message.getData()),
    };
  return {
    message(index) {
      const { payload, key } = messageAt(index);
      return { data: payload, partitionKey: key, properties: PROPERTIES };
    },
    digest: (message) => digestOf(message.getData(), message.getPartitionKey(), message.getProperties()),
  };
}

/** This API only declares a schema, so the program encodes for itself. */
async function ordersContent(format: "json" | "avro"): Promise<Content> {
  const [orderAt, schema] = [cycle(createOrders()), JSON.stringify(ORDER_DEFINITION)];
  if (format === "json") {
    return {
      schema: { schemaType: "Json", schema },
      message: (index) => ({ data: Buffer.from(JSON.stringify(orderAt(index))) }),
      digest: (message) => digestOfOrder(JSON.parse(message.getData().toString()) as Order),
    };
  }
  const { Type } = (await import("avsc")).default;
  const type = Type.forSchema(JSON.parse(schema) as Parameters<typeof Type.forSchema>[0]);
  return {
    schema: { schemaType: "Avro", schema },
    message: (index) => ({ data: type.toBuffer(orderAt(index)) }),
    digest: (message) => digestOfOrder(type.fromBuffer(message.getData()) as Order),
  };
}

async function openConsumer(client: Pulsar.Client, job: TrafficJob, content: Content) {
  const { topic, subscription, count } = job;
  const batchReceivePolicy = { maxNumMessages: Math.min(100, count), maxNumBytes: -1, timeoutMs: 10 };
  const config = { topic, subscription, schema: content.schema, receiverQueueSize: job.queue, batchReceivePolicy };
  let [digest, received] = [0, 0];
  let lastAck: Promise<null> | undefined;
  const handle = (message: Pulsar.Message, consumer: Pulsar.Consumer): void => {
    digest += content.digest(message);
    lastAck = consumer.acknowledge(message);
    received++;
  };
  const listen = (): Promise<Pulsar.Consumer> =>
    new Promise((resolve, reject) => {
      const listener: typeof handle = (message, consumer) => {
        handle(message, consumer);
        if (received === count) resolve(consumer);
      };
      client.subscribe({ ...config, listener }).catch(reject);
    });
  // A listener gets messages as soon as it has subscribed, so the clock must run by then.
  const pulling = job.form === "handler" ? undefined : await client.subscribe(config);
  return {
    async drain() {
      const consumer = pulling ?? (await listen());
      for (; received < count; ) {
        if (job.form === "batch") for (const message of await consumer.batchReceive()) handle(message, consumer);
        else handle(await consumer.receive(), consumer);
      }
      await lastAck;
      await consumer.close();
      return digest;
    },
  };
}

let orders: Promise<Content> | undefined;

export function serveTraffic(pulsar: typeof Pulsar): Promise<void> {
  return serveJobs(async (job: TrafficJob) => {
    const content = job.schema ? await (orders ??= ordersContent(job.schema)) : bytesContent(job);
    const client = new pulsar.Client({
      serviceUrl: job.url,
      logLevel: pulsar.LogLevel.ERROR,
      ...(job.caFile && { tlsTrustCertsFilePath: job.caFile }),
    });
    return runTraffic(job, {
      async openProducer() {
        const producer = await client.createProducer({
          topic: job.topic,
          schema: content.schema,
          batchingEnabled: job.batch > 0,
          batchingMaxMessages: Math.max(job.batch, 2),
          batchingMaxPublishDelayMs: 1,
          // The caller bounds the sends in flight. This limit is only out of its way.
          maxPendingMessages: 10_000,
          chunkingEnabled: job.chunking,
          compressionType: COMPRESSION[job.compression],
        });
        return { send: (index) => producer.send(content.message(index)), close: () => producer.close() };
      },
      openConsumer: () => openConsumer(client, job, content),
      close: () => client.close(),
    });
  });
}
