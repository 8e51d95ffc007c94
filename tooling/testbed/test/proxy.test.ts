import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test as base, expect, vi } from "vitest";
import { startProxy } from "../src/index.ts";

const frame = (type: number, size = 0) => {
  const bytes = Buffer.alloc(10 + size, 0xaa);
  bytes.writeUInt32BE(6 + size);
  bytes.set([0, 0, 0, 2, 0x08, type], 4);
  return bytes;
};
const [PING, PONG, SEND] = [frame(18), frame(19), frame(6, 90)];
const until = (assertion: () => unknown) => vi.waitFor(assertion, { timeout: 10_000, interval: 5 });

function watch(socket) {
  const chunks: Buffer[] = [];
  socket.on("data", (chunk) => chunks.push(chunk)).on("error", () => {});
  return { socket, received: () => Buffer.concat(chunks), closed: new Promise((end) => socket.once("close", end)) };
}

const test = base.extend<{ wire: Awaited<ReturnType<typeof wire>> }>({
  wire: async ({}, use) => {
    const parts = await wire();
    await use(parts);
    await parts.proxy.close();
    parts.server.close();
  },
});

async function wire() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const proxy = await startProxy(`pulsar://127.0.0.1:${Object(server.address()).port}`);
  const client = watch(connect({ port: proxy.port, host: "127.0.0.1", noDelay: true }));
  const broker = watch((await once(server, "connection"))[0]);
  return { server, proxy, client, broker };
}

test("finds whole frames however the bytes arrive", async ({ wire: { proxy, client, broker } }) => {
  const seen = proxy.record("to-broker");
  const stream = Buffer.concat([PING, SEND, frame(99), PONG]);
  for (const byte of stream)
    await new Promise((sent) => client.socket.write(Buffer.of(byte), () => setImmediate(sent)));
  await until(() => expect(broker.received()).toEqual(stream));
  expect(seen.map(({ type }) => type)).toEqual(["PING", "SEND", "UNKNOWN", "PONG"]);
});

test("drops, replaces and injects frames", async ({ wire: { proxy, client, broker } }) => {
  void proxy.next("to-client", "PING", () => "drop");
  void proxy.next("to-client", "SEND", () => frame(7));
  void proxy.next("to-client", "PONG", ({ connection }) => connection.inject("to-client", frame(14)));
  broker.socket.write(Buffer.concat([PING, PING, SEND, PONG]));
  await until(() => expect(client.received()).toEqual(Buffer.concat([PING, frame(7), frame(14), PONG])));
});

test("holds a frame and those behind it", async ({ wire: { proxy, client, broker } }) => {
  let release = () => {};
  const held = proxy.next("to-broker", "SEND", () => new Promise<void>((resolve) => (release = resolve)));
  client.socket.write(Buffer.concat([SEND, PING]));
  (await held).connection.inject("to-broker", PONG);
  release();
  await until(() => expect(broker.received()).toEqual(Buffer.concat([PONG, SEND, PING])));
});

test("cuts after an exact number of bytes", async ({ wire: { proxy, client, broker } }) => {
  const cut = proxy.cutAfter("to-broker", 13);
  client.socket.write(Buffer.concat([PING, SEND, PONG]));
  await Promise.all([cut, broker.closed, client.closed]);
  expect(broker.received()).toEqual(Buffer.concat([PING, SEND.subarray(0, 3)]));
});

test("cuts in the middle of a chosen frame", async ({ wire: { proxy, client, broker } }) => {
  const cut = proxy.cutMidFrame("to-client", "SEND");
  broker.socket.write(Buffer.concat([PING, SEND, PONG]));
  await Promise.all([cut, broker.closed, client.closed]);
  expect(client.received()).toEqual(Buffer.concat([PING, SEND.subarray(0, 50)]));
});

test("stalls one direction, pushes back, and loses nothing", async ({ wire: { proxy, client, broker } }) => {
  proxy.stall("to-broker");
  const large = Buffer.concat(Array.from({ length: 32 }, () => frame(6, 1 << 20)));
  client.socket.write(large);
  broker.socket.write(PONG);
  await until(() => expect(client.received()).toEqual(PONG));
  expect(broker.received()).toHaveLength(0);
  expect(client.socket.writableLength).toBeGreaterThan(0);
  client.socket.end();
  proxy.resume();
  await broker.closed;
  expect(broker.received().equals(large)).toBe(true);
});

test("cuts a connection whose peer has stopped reading", async ({ wire: { proxy, client, broker } }) => {
  client.socket.pause();
  const first = proxy.next("to-client", "SEND");
  broker.socket.write(frame(6, 32 << 20));
  await first;
  await new Promise(setImmediate);
  proxy.cut();
  await until(() => expect(proxy.connections).toHaveLength(0));
  client.socket.destroy();
});

test("delays", async ({ wire: { proxy, client, broker } }) => {
  proxy.delay(100);
  const start = performance.now();
  client.socket.write(PING);
  await once(broker.socket, "data");
  expect(performance.now() - start).toBeGreaterThan(90);
});

test("refuses new connections, and accepts again on the same port", async ({ wire: { proxy, client } }) => {
  proxy.refuse();
  proxy.cut();
  await client.closed;
  await expect(once(connect(proxy.port, "127.0.0.1"), "connect")).rejects.toMatchObject({ code: "ECONNREFUSED" });
  await proxy.accept();
  watch(connect(proxy.port, "127.0.0.1"));
  await until(() => expect(proxy.connections.map(({ id }) => id)).toEqual([2]));
});

test("an interceptor's throw is not swallowed", async ({ wire: { proxy, client } }) => {
  proxy.intercept("to-broker", () => Promise.reject(new Error("unexpected frame")));
  client.socket.write(PING);
  await client.closed;
  await expect(proxy.close()).rejects.toThrow("unexpected frame");
});
