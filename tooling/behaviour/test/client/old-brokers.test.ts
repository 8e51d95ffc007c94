// The proxy makes any broker look old. `npm run test:oldest` shows that the workarounds help on a real one.
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { bytes, test as clientTest, code, decodeFrame, range, readAll, sendAll, text } from "./support.ts";

const test = clientTest.extend("old", async ({ proxy, own }) => {
  proxy.intercept("to-client", (frame) =>
    frame.type === "CONNECTED" ? encodeCommand({ ...decodeFrame(frame), features: {} }) : undefined,
  );
  return own(connect(proxy.url));
});

test("an empty value gets an entry of its own, in its place", async ({ old, topic }) => {
  const producer = await old.createProducer({ topic });
  const values = ["a", "b", null, "", "c", "d"];
  const ids = await Promise.all(values.map((value) => producer.send({ key: "k", value })));
  expect(ids.map((id) => id.batchIndex)).toEqual([0, 1, -1, -1, 0, 1]);
  expect((await readAll(old, topic)).map(text)).toEqual(values.map(String));
});

test("chunks with the user's sequence id are refused, and nothing else is", async ({ old, topic }) => {
  const producer = await old.createProducer({ topic, chunking: { maxChunkBytes: 1000 } });
  await expect(producer.send({ value: bytes(2500), sequenceId: 1 })).rejects.toEqual(code("UNSUPPORTED"));
  await producer.send({ value: bytes(500), sequenceId: 2 });
  await producer.send({ value: bytes(2500) });
  expect((await readAll(old, topic)).map((message) => message.value.length)).toEqual([500, 2500]);
});

test("a producer that gets no answer asks again before its sends time out", async ({ old, proxy, admin, topic }) => {
  const producer = await old.createProducer({ topic });
  const dropped = proxy.next("to-broker", "PRODUCER", () => "drop");
  await admin.topics.unload(topic);
  await dropped;
  await sendAll(producer, range(2));
  expect((await readAll(old, topic)).map(text)).toEqual(["0", "1"]);
});
