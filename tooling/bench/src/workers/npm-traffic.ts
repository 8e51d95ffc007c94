import { digestOf, PROPERTIES, type TrafficJob } from "../traffic/job.ts";
import { runTraffic } from "./node-traffic.ts";
import { connectNpm } from "./npm-client.ts";
import { serveJobs } from "./serve-jobs.ts";

const COMPRESSION = { none: undefined, lz4: "LZ4", zlib: "Zlib", zstd: "ZSTD", snappy: "SNAPPY" };

await serveJobs((job: TrafficJob) => {
  const { topic, subscription, keyed, count } = job;
  const client = connectNpm(job.url);
  return runTraffic(job, {
    async openProducer() {
      const producer = await client.createProducer({
        topic,
        batchingEnabled: job.batch > 0,
        batchingMaxMessages: Math.max(job.batch, 2),
        batchingMaxPublishDelayMs: 1,
        // The caller keeps the window. This limit is only out of its way.
        maxPendingMessages: 10_000,
        chunkingEnabled: job.chunking,
        compressionType: COMPRESSION[job.compression],
      });
      return {
        send: (data, partitionKey) => producer.send(keyed ? { data, partitionKey, properties: PROPERTIES } : { data }),
        close: () => producer.close(),
      };
    },
    async openConsumer() {
      // Of receive(), a listener and batchReceive(), the last costs this client least.
      const batchReceivePolicy = { maxNumMessages: Math.min(100, count), maxNumBytes: -1, timeoutMs: 10 };
      const consumer = await client.subscribe({
        topic,
        subscription,
        receiverQueueSize: job.queue,
        batchReceivePolicy,
      });
      return {
        async drain() {
          let digest = 0;
          let lastAck: Promise<null> | undefined;
          for (let received = 0; received < count; ) {
            for (const message of await consumer.batchReceive()) {
              const data = message.getData();
              digest += keyed ? digestOf(data, message.getPartitionKey(), message.getProperties()) : digestOf(data);
              lastAck = consumer.acknowledge(message);
              received++;
            }
          }
          await lastAck;
          await consumer.close();
          return digest;
        },
      };
    },
    close: () => client.close(),
  });
});
