import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { connect } from "@pulsekit/client";
import { Http2Bus } from "@pulsekit/http2bus";
import { openRows } from "@pulsekit/ingest";
import { NONE, testMicroservlet } from "@pulsekit/microservlet";
import { BatchWriter, decodeBatch } from "@pulsekit/proto";
import { peakMiB, serveJobs, timed } from "./serve-jobs.ts";

export interface SizeJob {
  readonly input:
    | "message"
    | "compressed"
    | "chunks"
    | "properties"
    | "batch"
    | "envelope"
    | "nesting"
    | "body"
    | "row";
  readonly size: number;
  readonly count: number;
  readonly url: string;
  readonly topic: string;
}

/** Takes one input through the product, checks it and gives what came out. */
type Pass = () => Promise<unknown>;
type Prepare = (job: SizeJob) => Promise<Pass>;

const echo: NonNullable<Parameters<typeof testMicroservlet>[1]>["services"] = {
  "bench:echo": ({ body }, responder) => responder.send({ body }),
};

const startGateway = () => {
  const routes = [{ http: { methods: ["post"] }, bus: { namespace: "bench:echo", waitForResponses: 1 } }];
  return testMicroservlet(Http2Bus, { namespace: NONE, config: { routes }, services: echo });
};

async function throughPulsar(
  { url, topic }: SizeJob,
  options: { compression?: "lz4"; chunking?: { maxChunkBytes: number } },
  value: Buffer,
  properties: Record<string, string> = {},
): Promise<Pass> {
  const client = await connect(url);
  const reader = await client.createReader({ topic, from: "earliest" });
  const producer = await client.createProducer({ topic, batching: false, ...options });
  return async () => {
    const [, message] = await Promise.all([producer.send({ value, properties }), reader.receive()]);
    assert.deepEqual([message.data, { ...message.properties }], [value, properties]);
    return message;
  };
}

async function throughBus(body: unknown): Promise<Pass> {
  const { bus } = await startGateway();
  return async () => {
    const response = await bus.requester.request("bench:echo", { body });
    assert.equal(JSON.stringify(response.body), JSON.stringify(body));
    return response;
  };
}

const inputs: Record<SizeJob["input"], Prepare> = {
  message: (job) => throughPulsar(job, {}, Buffer.alloc(job.size, "pulsar")),
  compressed: (job) => throughPulsar(job, { compression: "lz4" }, Buffer.alloc(job.size, "pulsar")),
  chunks: (job) => throughPulsar(job, { chunking: { maxChunkBytes: 1024 } }, Buffer.alloc(job.size * 1024, "pulsar")),
  properties(job) {
    const properties = Object.fromEntries(Array.from({ length: job.size }, (_, index) => [`name-${index}`, "value"]));
    return throughPulsar(job, {}, Buffer.of(1), properties);
  },
  batch:
    async ({ size }) =>
    async () => {
      const writer = new BatchWriter();
      for (let index = 0; index < size; index++) writer.add({ payloadSize: 6, key: `key-${index}` }, "pulsar");
      const members = decodeBatch(writer.finish(), size);
      assert.equal(members.at(-1)?.key, `key-${size - 1}`);
      return members;
    },
  envelope: ({ size }) => throughBus("x".repeat(size)),
  nesting: ({ size }) => throughBus(JSON.parse("[".repeat(size) + "]".repeat(size))),
  async body({ size }) {
    const [{ instance }, body] = [await startGateway(), "x".repeat(size)];
    return async () => {
      const answer = await (await fetch(instance.url, { method: "POST", body })).text();
      assert.equal(answer, body);
      return answer;
    };
  },
  row:
    async ({ size }) =>
    async () => {
      const cell = "x".repeat(size);
      const source = await openRows(Readable.from([Buffer.from(`id,text\n1,${cell}\n`)]), { format: "csv" });
      const values: string[] = [];
      for await (const rows of source.batches()) values.push(...rows.map(({ value }) => value));
      await source.close();
      assert.deepEqual(values, [JSON.stringify({ id: 1, text: cell })]);
      return values;
    },
};

await serveJobs<SizeJob>(async (job) => {
  const pass = await inputs[job.input](job);
  const before = peakMiB();
  // Kept, so that the memory does not depend on when the collector runs.
  const results: unknown[] = [];
  const { cpuMs } = await timed(async () => {
    while (results.length < job.count) results.push(await pass());
  });
  // A smaller rise is lost among the allocator's own steps.
  return { cpuMs, addedMiB: Math.max(peakMiB() - before, 1) };
});
// Its clients and servers are still open.
process.exit();
