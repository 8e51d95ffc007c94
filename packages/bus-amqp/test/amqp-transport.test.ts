import { once } from "node:events";
import { createServer } from "node:net";
import { createBus } from "@pulsekit/bus";
import { expect, onTestFinished, test } from "vitest";
import { amqpTransport } from "../src/index.ts";

// What needs a running RabbitMQ is in the behaviour suite.
async function fakeServer(onConnection) {
  const server = createServer(onConnection);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { server, address: `127.0.0.1:${server.address().port}` };
}

const connect = (url, signal) => createBus({ transport: amqpTransport(url), service: { name: "test" }, signal });

test("a server that hangs up gives an error with its address, and without the password", async () => {
  const { address } = await fakeServer((socket) => socket.resume().end());
  const error = await connect(`amqp://user:secret@${address}`).catch((failure) => failure);
  expect(error).toMatchObject({ code: "CONNECTION_FAILED", message: expect.stringContaining(address) });
  expect(error.message).not.toContain("secret");
});

test("an abort ends a handshake that gets no answer, and closes the socket", async () => {
  const { server, address } = await fakeServer((socket) => socket.resume());
  const controller = new AbortController();
  const failure = connect(`amqp://${address}`, controller.signal).catch((error) => error);
  const [socket] = await once(server, "connection");
  controller.abort();
  await once(socket, "close");
  expect(await failure).toBe(controller.signal.reason);
});

test.for(["pulsar://host", "amqp://", { exchangeType: "direct" }, { sendTimeoutMs: 0 }])("refuses %j", (options) => {
  expect(() => amqpTransport(options)).toThrow(expect.objectContaining({ code: "INVALID_OPTION" }));
});
