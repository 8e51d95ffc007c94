import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { type Client, connect, isPulsekitError } from "@pulsekit/client";
import { createTableView } from "@pulsekit/tableview";
import { becomes } from "../waiting.ts";
import { type Sample, takeSample } from "./memory.ts";

const SAMPLES = 40;
const TYPES = ["exclusive", "failover", "shared", "key-shared"] as const;

export interface ChurnCounts {
  sent: number;
  requests: number;
  opened: number;
  reconnects: number;
}

/** Steady traffic on resources that stay, beside others that open and close, for `durationMs`. */
export async function churn(
  url: string,
  durationMs: number,
  onSample: (sample: Sample, counts: ChurnCounts) => void,
): Promise<void> {
  const counts = { sent: 0, requests: 0, opened: 0, reconnects: 0 };
  const client = await connectAgain(url);
  client.on("reconnected", () => counts.reconnects++);
  // One signal for the whole run, as an application has: a listener left on it is a leak.
  const { signal } = new AbortController();
  const steps = [await steadyTraffic(client, counts, signal), await steadyRequests(client, counts, signal)];
  let visits = 0;
  steps.push(async () => {
    const visitor = ++visits % 10 === 0 ? await connectAgain(url) : client;
    await visit(visitor, visits, signal);
    if (visitor !== client) await visitor.close();
    counts.opened += 3;
  });

  let running = true;
  const repeat = async (step: () => Promise<void>): Promise<void> => {
    while (running) await Promise.all([step(), sleep(200)]);
  };
  const measure = async (): Promise<void> => {
    const start = performance.now();
    for (let taken = 1; taken <= SAMPLES; taken++) {
      await sleep(Math.max(0, start + (durationMs * taken) / SAMPLES - performance.now()));
      onSample(await takeSample(), counts);
    }
    running = false;
  };
  await Promise.all([measure(), ...steps.map(repeat)]);
  await client.close();
}

/** `connect` fails at once if its first connection is the one that is cut. */
async function connectAgain(url: string): Promise<Client> {
  const options = { url, maxReconnectDelayMs: 1000, topicRefreshMs: 2000, operationTimeoutMs: 120_000 };
  return connect(options).catch((error: unknown) => {
    if (isPulsekitError(error) && error.retriable) return sleep(100).then(() => connectAgain(url));
    throw error;
  });
}

async function steadyTraffic(client: Client, counts: ChurnCounts, signal: AbortSignal): Promise<() => Promise<void>> {
  const topic = "steady";
  const consumer = await client.subscribe({ topic, subscription: "steady", nackDelayMs: 50, ackTimeoutMs: 30_000 });
  const view = await createTableView(client, { topic, refreshIntervalMs: 2000 });
  const producer = await client.createProducer({
    topic,
    compression: "lz4",
    chunking: { maxChunkBytes: 32_768 },
    sendTimeoutMs: 120_000,
  });
  const awaited = new Set<number>();
  let handled = 0;
  void consumer.run(
    ({ properties }) => {
      if (++handled % 5000 === 0) throw new Error("A handler fails now and then.");
      awaited.delete(Number(properties.number));
    },
    { concurrency: 8, signal },
  );
  return async () => {
    const sends = Array.from({ length: 100 }, () => {
      const number = counts.sent++;
      awaited.add(number);
      const value = randomBytes(number % 1000 === 0 ? 100_000 : 200);
      return producer.send({ key: `key-${number % 500}`, value, properties: { number: `${number}` } }, { signal });
    });
    await Promise.all(sends);
    if (!(await becomes(() => awaited.size === 0 && view.size > 0, 120_000)))
      throw new Error(`${awaited.size} confirmed messages did not arrive.`);
  };
}

async function steadyRequests(client: Client, counts: ChurnCounts, signal: AbortSignal): Promise<() => Promise<void>> {
  const bus = await createBus({ transport: pulsarTransport(client), service: { name: "soak" } });
  await bus.serve("soak:echo", ({ body }, responder) => responder.send({ body }));
  return async () => {
    await bus.requester.request("soak:echo", { body: counts.requests++ }, { responseTimeoutMs: 120_000, signal });
  };
}

/** Opens a consumer, a reader and a producer, passes a message, and closes them. */
async function visit(client: Client, number: number, signal: AbortSignal): Promise<void> {
  const type = TYPES[number % TYPES.length];
  const topic = `visited-${type}`;
  const consumer = await client.subscribe({ topic, subscription: "visitor", type, signal });
  const producer = await client.createProducer({ topic, signal });
  const from = await producer.send({ value: `${number}` }, { signal });
  const reader = await client.createReader({ topic, from, inclusive: true, signal });
  await reader.receive({ signal });
  for await (const message of consumer) {
    consumer.ack(message);
    if (String(message.value) === `${number}`) break;
  }
  await Promise.all([producer.close(), consumer.close(), reader.close()]);
}
