import { connect } from "node:net";
import { expect } from "vitest";
import { eventually, test } from "#harness";

// CONNECT with client version "x" and protocol 21.
const CONNECT = Buffer.from("0000000d00000009080212050a01782015", "hex");

test("the broker answers a handshake through the proxy", async ({ proxy, own }) => {
  const answers = proxy.record("to-client");
  const socket = connect(proxy.port, "127.0.0.1").resume();
  own({ close: () => socket.destroy() });
  socket.write(CONNECT);
  await eventually(() => expect(answers.map(({ type }) => type)).toEqual(["CONNECTED"]));
});

test("eventually gives up with the last failure", async () => {
  await expect(eventually(() => expect(1).toBe(2), { timeoutMs: 20 })).rejects.toThrow("expected 1 to be 2");
  await expect(eventually(() => false, { timeoutMs: 20 })).rejects.toThrow("Still false");
});
