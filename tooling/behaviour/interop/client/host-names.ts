// Stand-ins for a resolver and for a slow network. Every address is a loopback one.
import { randomUUID } from "node:crypto";
import dns from "node:dns";
import { once } from "node:events";
import { connect, createServer, isIP } from "node:net";
import { Worker } from "node:worker_threads";
import { afterAll, beforeAll } from "vitest";

/** For the tests of one file: gives a function that makes a host name with these addresses, always in this order. */
export function standInResolver() {
  const names = new Map();
  const { lookup } = dns;
  beforeAll(() => {
    dns.lookup = (name, options, done) =>
      names.has(name) ? process.nextTick(done, null, names.get(name)) : lookup(name, options, done);
  });
  afterAll(() => {
    dns.lookup = lookup;
  });
  return (...addresses) => {
    const name = `${randomUUID()}.test`;
    names.set(
      name,
      addresses.map((address) => ({ address, family: isIP(address) })),
    );
    return name;
  };
}

/** Forwards `host:port` to the port of `url`. */
export async function forward(url, host, port = 0) {
  const sockets = [];
  const server = createServer((socket) => {
    const onward = connect(Number(new URL(url).port), "127.0.0.1");
    sockets.push(socket, onward);
    socket.on("error", () => onward.destroy()).pipe(onward);
    onward.on("error", () => socket.destroy()).pipe(socket);
  });
  await once(server.listen(port, host), "listening");
  return {
    port: server.address().port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

const SLOW_FORWARDER = `
  const { connect, createServer } = require("node:net");
  const { parentPort, workerData: { gate, target } } = require("node:worker_threads");
  const server = createServer((socket) => {
    const onward = connect(target, "127.0.0.1");
    socket.on("error", () => {}).pipe(onward).on("error", () => {}).pipe(socket);
  });
  server.listen({ host: "127.0.0.1", port: 0, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(gate, 0, 0);
  });`;

/**
 * A forwarder on 127.0.0.1 whose queue of connections is full until `open`. Linux drops a SYN meanwhile, and sends it
 * again after a second.
 */
export async function slowForwarder(url) {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(SLOW_FORWARDER, { eval: true, workerData: { gate, target: Number(new URL(url).port) } });
  const [port] = await once(worker, "message");
  const fillers = [connect(port, "127.0.0.1"), connect(port, "127.0.0.1")];
  await Promise.all(fillers.map((socket) => once(socket, "connect")));
  const open = () => {
    for (const socket of fillers) socket.destroy();
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
  };
  const close = () => {
    open();
    return worker.terminate();
  };
  return { port, open, close };
}
