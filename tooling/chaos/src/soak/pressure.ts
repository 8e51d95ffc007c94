import { setTimeout as sleep } from "node:timers/promises";
import { type Consumer, connect, isPulsekitError } from "@pulsekit/client";
import { becomes } from "../waiting.ts";
import { MIB, takeSample } from "./memory.ts";

/** The default of both `memoryLimitBytes` and `receiverQueueBytes`. */
export const LIMIT_BYTES: number = 64 * MIB;

/** A topic of many partitions, which the run creates. */
export const WIDE_TOPIC = "wide";

/** How far heap and buffers together rose, for messages of one size. */
export interface Pressure {
  readonly situation: string;
  readonly messageBytes: number;
  readonly heldMessages: number;
  readonly heldBytes: number;
}

async function heldBytes(): Promise<number> {
  const { heap, buffers } = await takeSample();
  return heap + buffers;
}

/** Waits until the queue has stopped growing, and gives its length. */
async function fullQueue(consumer: Consumer): Promise<number> {
  let seen = -1;
  for (; seen !== consumer.stats().queuedMessages; await sleep(3000)) seen = consumer.stats().queuedMessages;
  return seen;
}

/** Sends until the client has refused 1,000 messages. The accepted ones must be stored when the broker is back. */
export async function withBrokerAway(
  url: string,
  messageBytes: number,
  batching: boolean,
  setReachable: (reachable: boolean) => Promise<void>,
): Promise<Pressure> {
  const client = await connect({ url, maxReconnectDelayMs: 1000 });
  const producer = await client.createProducer({ topic: "away", batching, whenFull: "fail", sendTimeoutMs: 0 });
  await producer.send({ value: "The codecs are loaded now." });
  await setReachable(false);
  const before = await heldBytes();
  let refused = 0;
  const onRefusal = (error: unknown): void => {
    if (!isPulsekitError(error) || error.code !== "QUEUE_FULL") throw error;
    refused++;
  };
  for (let offered = 0; refused < 1000 && offered * messageBytes < 10 * LIMIT_BYTES; ) {
    for (let turn = 0; turn < 500; turn++, offered++)
      producer.send({ value: Buffer.allocUnsafe(messageBytes).fill(offered) }).catch(onRefusal);
    await sleep(0);
  }
  const held = { heldMessages: producer.stats().pendingMessages, heldBytes: (await heldBytes()) - before };
  await setReachable(true);
  await producer.flush();
  const stored = producer.stats().sentMessages - 1;
  if (stored !== held.heldMessages) throw new Error(`Only ${stored} of ${held.heldMessages} held sends were stored.`);
  await client.close();
  return { situation: batching ? "broker away" : "broker away, no batching", messageBytes, ...held };
}

/** Puts a handler that never returns in front of a backlog of three times the limit. */
export async function withHandlerStuck(url: string, messageBytes: number): Promise<Pressure> {
  const topic = `stuck-${messageBytes}`;
  const client = await connect(url);
  const producer = await client.createProducer({ topic, initialSubscription: "stuck", sendTimeoutMs: 0 });
  const value = Buffer.alloc(messageBytes, 1);
  const perRound = Math.ceil((4 * MIB) / messageBytes);
  for (let sent = 0; sent * messageBytes < 3 * LIMIT_BYTES; sent += perRound)
    await Promise.all(Array.from({ length: perRound }, () => producer.send({ value })));

  const before = await heldBytes();
  const consumer = await client.subscribe({ topic, subscription: "stuck" });
  let release = (): void => {};
  const stuck = new Promise<void>((resolve) => (release = resolve));
  const running = consumer.run(() => stuck);
  if (!(await becomes(() => consumer.stats().receivedMessages > 0, 60_000))) throw new Error(`${topic} gave nothing.`);
  const held = { heldMessages: await fullQueue(consumer), heldBytes: (await heldBytes()) - before };
  release();
  await client.close();
  await running;
  return { situation: "handler stuck", messageBytes, ...held };
}

/**
 * Subscribes to a backlog of 2,000 small messages on each partition, in batches of 1,000, and receives none of them.
 */
export async function withIdleConsumer(url: string, messageBytes: number): Promise<Pressure> {
  const client = await connect(url);
  const value = Buffer.alloc(messageBytes, 1);
  const partitions = await client.getPartitions(WIDE_TOPIC);
  for (const topic of partitions) {
    const producer = await client.createProducer({ topic });
    await Promise.all(Array.from({ length: 2000 }, () => producer.send({ value })));
    await producer.close();
  }
  const before = await heldBytes();
  const consumer = await client.subscribe({ topic: WIDE_TOPIC, subscription: "idle", from: "earliest" });
  const held = { heldMessages: await fullQueue(consumer), heldBytes: (await heldBytes()) - before };
  await client.close();
  return { situation: `idle on ${partitions.length} partitions`, messageBytes, ...held };
}
