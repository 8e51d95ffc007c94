// The proxy makes any broker look old. `npm run test:on -- pulsar-3.0.0` shows that the workarounds help on a real one.
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import {
  bytes,
  test as clientTest,
  code,
  decodeFrame,
  numbers,
  range,
  readAll,
  sendAll,
  take,
  text,
} from "./support.ts";

function asOld(frame) {
  return frame.type === "CONNECTED" ? encodeCommand({ ...decodeFrame(frame), features: {} }) : undefined;
}

/** Behind Pulsar's proxy the handshake is not the broker's, and only the option makes the broker look old. */
const connectToOld = (proxy) => connect({ url: proxy.url, brokerVersion: "3.0.0" });

const test = clientTest.extend("old", async ({ proxy, own }) => {
  proxy.intercept("to-client", asOld);
  return own(connectToOld(proxy));
});

/** A client whose broker is `shift(entryId)` entries off in its last ids, and lets answers overtake messages while `slow()` says so. */
function withWrongEnd(proxy, shift, slow = () => false) {
  proxy.intercept("to-client", (frame) => {
    if (frame.type === "MESSAGE" && slow()) {
      setTimeout(() => frame.connection.inject("to-client", frame.bytes), 1500);
      return "drop";
    }
    if (frame.type !== "GET_LAST_MESSAGE_ID_RESPONSE") return asOld(frame);
    const reply = decodeFrame(frame);
    const { entryId } = reply.position;
    return encodeCommand({ ...reply, position: { ...reply.position, entryId: entryId + shift(entryId) } });
  });
  return connectToOld(proxy);
}

test.for([
  ["early", -2],
  ["late", 1],
])("a read is whole when the last id is %s", async ([, shift], { client, proxy, own, topic }) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(5));
  const old = await own(withWrongEnd(proxy, () => shift));
  expect(numbers(await readAll(old, topic, { receiverQueueSize: 0 }))).toEqual(range(5));
});

test("a partition that is drained does not hide a new message on another", async ({
  client,
  admin,
  proxy,
  own,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 2 });
  const [marked, other] = await Promise.all(
    range(2).map((index) => client.createProducer({ topic: `${topic}-partition-${index}`, batching: false })),
  );
  await Promise.all([sendAll(marked, range(5)), sendAll(other, range(1))]);
  let slow = false;
  const old = await own(
    withWrongEnd(
      proxy,
      (entryId) => (entryId === 4 ? 1 : 0),
      () => slow,
    ),
  );
  const reader = await old.createReader({ topic, from: "earliest" });
  await take(reader, 6);
  expect(await reader.hasMessageAvailable()).toBe(false);
  slow = true;
  await other.send({ value: "new" });
  expect(await reader.hasMessageAvailable()).toBe(true);
});

test("every subscription that a reader makes has its prefix", async ({ old, proxy, topic }) => {
  const requests = proxy.record("to-broker", "SUBSCRIBE");
  await (await old.createReader({ topic, subscriptionPrefix: "role" })).lastMessageIds();
  expect(requests.map((frame) => decodeFrame(frame).subscription.split("-")[0])).toEqual(["role", "role", "role"]);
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

test.for([
  ["Pulsar Server3.3.5", 4],
  ["Pulsar Server4.0.0", 1],
])(
  "with a message that stays unfinished, a key-shared consumer on %s subscribes %i times",
  async ([serverVersion, times], { proxy, own, raw, topic, backlogIs }) => {
    proxy.intercept("to-client", (frame) => {
      if (frame.type !== "CONNECTED") return undefined;
      return encodeCommand({ ...decodeFrame(frame), serverVersion, features: { partitionsWithoutCreation: true } });
    });
    const requests = proxy.record("to-broker", "SUBSCRIBE");
    const client = await own(connect({ url: proxy.url, brokerVersion: serverVersion.replace("Pulsar Server", "") }));
    const chunks = { maxAgeMs: 100, discardAfterMs: 200 };
    await client.subscribe({ topic, subscription: "s", type: "key-shared", chunks });
    await raw.chunks(10, [0]);
    await backlogIs(0);
    expect(requests.filter((frame) => decodeFrame(frame).subscription === "s")).toHaveLength(times);
  },
);
