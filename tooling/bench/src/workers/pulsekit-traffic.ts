import { readFileSync } from "node:fs";
import { type Consumer, connect, type OutgoingMessage, type ReceivedMessage, type Schema } from "@pulsekit/client";
import type { MessageId } from "@pulsekit/messageid";
import type { Sample } from "../suite.ts";
import { digestOf, PROPERTIES, type TrafficJob } from "../traffic/job.ts";
import { createOrders, digestOfOrder, ORDER_DEFINITION, type Order } from "../traffic/orders.ts";
import { cycle, messagesOf, runTraffic } from "./node-traffic.ts";
import { serveJobs } from "./serve-jobs.ts";

/** Long enough never to fire, but every unacked message is tracked for it. */
const ACK_TIMEOUT_MS = 600_000;

type Digest<T> = (message: ReceivedMessage<T>) => number;
/** Takes and acks the job's messages, and gives their digest. */
type Drain = <T>(consumer: Consumer<T>, job: TrafficJob, digest: Digest<T>) => Promise<number>;

/** What is sent, and what is read of a message that arrives. */
interface Content<T> {
  readonly schema?: Schema<T>;
  readonly message: (index: number) => OutgoingMessage<T>;
  readonly digest: Digest<T>;
}

function bytesContent(job: TrafficJob): Content<Buffer> {
  const messageAt = messagesOf(job);
  if (!job.keyed)
    return { message: (index) => ({ value: messageAt(index).payload }), digest: ({ data }) => digestOf(data) };
  return {
    message(index) {
      const { payload, key } = messageAt(index);
      return { value: payload, key, properties: PROPERTIES };
    },
    digest: ({ data, key, properties }) => digestOf(data, key, properties),
  };
}

async function ordersContent(format: "json" | "avro"): Promise<Content<Order>> {
  const { avroSchema, jsonSchema } = await import("@pulsekit/schema");
  const orderAt = cycle(createOrders());
  return {
    schema:
      format === "json" ? jsonSchema<Order>({ definition: ORDER_DEFINITION }) : avroSchema<Order>(ORDER_DEFINITION),
    message: (index) => ({ value: orderAt(index) }),
    digest: ({ value }) => (value ? digestOfOrder(value) : 0),
  };
}

const iterate: Drain = async (consumer, { count }, digest) => {
  let [sum, received] = [0, 0];
  for await (const message of consumer) {
    sum += digest(message);
    consumer.ack(message);
    if (++received === count) break;
  }
  return sum;
};

const iterateAndAckLate: Drain = async (consumer, { count, unacked = 1 }, digest) => {
  const held: MessageId[] = [];
  let [sum, received] = [0, 0];
  for await (const message of consumer) {
    sum += digest(message);
    const oldest = held[received % unacked];
    if (oldest) consumer.ack(oldest);
    held[received % unacked] = message.id;
    if (++received < count) continue;
    for (const id of held) consumer.ack(id);
    break;
  }
  return sum;
};

const tryFirst: Drain = async (consumer, { count }, digest) => {
  let sum = 0;
  for (let received = 0; received < count; received++) {
    const message = consumer.tryReceive() ?? (await consumer.receive());
    sum += digest(message);
    consumer.ack(message);
  }
  return sum;
};

const run: Drain = async (consumer, { count, concurrency }, digest) => {
  const stop = new AbortController();
  let [sum, handled] = [0, 0];
  await consumer.run(
    async (message) => {
      sum += digest(message);
      if (++handled === count) stop.abort();
    },
    { concurrency, signal: stop.signal },
  );
  return sum;
};

function drainOf({ form, unacked }: TrafficJob): Drain {
  if (form === "handler") return run;
  if (form === "try") return tryFirst;
  return unacked === undefined ? iterate : iterateAndAckLate;
}

async function exchange<T>(job: TrafficJob, { schema, message, digest }: Content<T>): Promise<Sample> {
  const { url, caFile, topic, subscription, type } = job;
  const client = await connect({ url, tls: caFile ? { ca: readFileSync(caFile) } : undefined });
  return runTraffic(job, {
    async openProducer() {
      const producer = await client.createProducer({
        topic,
        schema,
        batching: job.batch > 0 && { maxMessages: job.batch },
        chunking: job.chunking,
        compression: job.compression === "none" ? undefined : job.compression,
      });
      return { send: (index) => producer.send(message(index)), close: () => producer.close() };
    },
    async openConsumer() {
      const consumer = await client.subscribe({
        topic,
        schema,
        subscription,
        type,
        receiverQueueSize: job.queue,
        reusePayloads: job.reusePayloads,
        ackTimeoutMs: job.unacked === undefined ? undefined : ACK_TIMEOUT_MS,
      });
      return { drain: () => drainOf(job)(consumer, job, digest).finally(() => consumer.close()) };
    },
    close: () => client.close(),
  });
}

let orders: Promise<Content<Order>> | undefined;

await serveJobs(async (job: TrafficJob) =>
  job.schema ? exchange(job, await (orders ??= ordersContent(job.schema))) : exchange(job, bytesContent(job)),
);
