import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect as connectTcp } from "node:net";
import { connect } from "@pulsekit/client";
import { decodeEntry, encodeCommand, encodeSend, FrameDecoder } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually, test as onBroker } from "#harness";

/** Reconnects come quickly, so that a test of many faults stays short. */
export const QUICK = { minReconnectDelayMs: 10, maxReconnectDelayMs: 200 };

export const test = onBroker
  // A client behind the fault proxy.
  .extend("proxied", ({ proxy, own }) => own(connect({ url: proxy.url, ...QUICK })))
  .extend(
    "backlogIs",
    ({ admin, topic }) =>
      (expected, name = topic, subscription = "s") =>
        eventually(async () =>
          expect((await admin.topics.stats(name)).subscriptions[subscription]?.msgBacklog).toBe(expected),
        ),
  )
  .extend("raw", async ({ broker, topic, own }) => own(await rawProducer(broker.directUrl, topic)));

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
export const text = (message) => String(message.value);
export const numbers = (messages) => messages.map((message) => Number(text(message)));
export const code = (expected) => expect.objectContaining({ code: expected });
export const bytes = (size) => randomBytes(size);

export async function take(receiver, count) {
  const messages = [];
  const signal = AbortSignal.timeout(60_000);
  while (messages.length < count) messages.push(await receiver.receive({ signal }));
  return messages;
}

export const takeOne = async (receiver) => (await take(receiver, 1))[0];

/** A broker that has just started can take seconds over a topic. A client with a short timeout should not have to wait for that. */
export const preload = async (client, topic) => (await client.createProducer({ topic })).close();

/** Sends in one turn, so a batching producer makes one batch. */
export const sendAll = (producer, values, fields = (_value) => ({})) =>
  Promise.all(values.map((value) => producer.send({ value: String(value), ...fields(value) })));

export async function readAll(client, topic, options = {}) {
  const reader = await client.createReader({ topic, from: "earliest", ...options });
  const messages = [];
  while (await reader.hasMessageAvailable()) messages.push(await reader.receive());
  await reader.close();
  return messages;
}

/** Shows that nothing else is on its way: a message sent now is the next to come. */
export async function expectNothingMore(producer, receiver) {
  await producer.send({ value: "the end" });
  const message = await takeOne(receiver);
  expect(text(message)).toBe("the end");
  return message;
}

export function heard(source, name) {
  const events = [];
  source.on(name, (event) => events.push(event));
  return events;
}

export function decodeFrame({ bytes: frame }) {
  let decoded;
  new FrameDecoder((command, entry) => {
    decoded = { ...command, ...(entry.length > 0 && decodeEntry(entry)) };
  }).push(frame);
  return decoded;
}

/** Stores entries exactly as told, as another client or a broken one might. */
export async function rawProducer(url, topic) {
  const { hostname, port } = new URL(url);
  const socket = connectTcp(Number(port), hostname);
  const fullName = `persistent://public/default/${topic}`;
  const decoder = new FrameDecoder((command) => socket.emit(command.type, command));
  socket.on("data", (chunk) => decoder.push(chunk));
  const ask = (frame, reply) => {
    socket.write(frame);
    return once(socket, reply);
  };
  await ask(encodeCommand({ type: "connect", clientVersion: "raw", protocolVersion: 21 }), "connected");
  await ask(encodeCommand({ type: "lookup", topic: fullName, requestId: 1 }), "lookupResponse");
  await ask(
    encodeCommand({ type: "producer", topic: fullName, producerId: 1, requestId: 2, producerName: "raw" }),
    "producerSuccess",
  );
  let nextSequenceId = 0;
  const store = async (payload, fields = {}) => {
    const metadata = { producerName: "raw", sequenceId: nextSequenceId++, publishTime: Date.now(), ...fields };
    const command = {
      type: "send",
      producerId: 1,
      sequenceId: metadata.sequenceId,
      messageCount: fields.batchSize,
      isChunk: fields.chunkUuid !== undefined,
    };
    const [{ position }] = await ask(Buffer.concat(encodeSend(command, metadata, Buffer.from(payload))), "sendReceipt");
    return { ledgerId: BigInt(position.ledgerId), entryId: BigInt(position.entryId) };
  };
  return {
    store,
    /** Chunks as Java writes them: the value of message `id` is its three parts, `id:0`, `id:1` and `id:2`. */
    async chunks(id, indexes, fields = {}) {
      const positions = [];
      for (const chunkIndex of indexes) {
        const part = `${id}:${chunkIndex} `;
        const chunk = {
          sequenceId: id,
          key: "k",
          chunkUuid: `raw-${id}`,
          chunkIndex,
          chunkCount: 3,
          chunkedSize: 3 * part.length,
        };
        positions.push(await store(part, { ...chunk, ...fields }));
      }
      nextSequenceId = Math.max(nextSequenceId, id + 1);
      return positions;
    },
    close: () => socket.destroy(),
  };
}

export const joined = (id) => `${id}:0 ${id}:1 ${id}:2 `;
