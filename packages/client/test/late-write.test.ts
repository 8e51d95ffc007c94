import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { producerBroker } from "./producer-broker.ts";

const UNCONFIRMED = "SEND_UNCONFIRMED";
const texts = (broker) => broker.messages().map(({ text }) => text);
const outcome = (sent) => sent.then((id) => (id.duplicate ? "duplicate" : "stored")).catch((error) => error.code);
const reconnect = (broker) => broker.clock.advanceAsync(200);

async function sending(values, options = {}, fields = () => ({})) {
  const broker = producerBroker({ deduplication: true });
  const producer = await broker.createProducer({ batching: false, ...options });
  const send = (value, place) => outcome(producer.send({ value, ...fields(place) }));
  const outcomes = Promise.all([...values].map(send));
  await broker.clock.advanceAsync(0);
  return { broker, send, outcomes };
}

test.for([
  ["its own ids", () => ({})],
  ["the user's ids", (place) => ({ sequenceId: 10 * place })],
])("sends with %s that a late write has passed are not taken for stored", async ([, fields]) => {
  const { broker, outcomes } = await sending("abcd", {}, fields);
  broker.failWrites([2]);
  await reconnect(broker);
  await broker.serve();
  expect(await outcomes).toEqual([UNCONFIRMED, UNCONFIRMED, UNCONFIRMED, "stored"]);
  expect(texts(broker)).toEqual(["c", "d"]);
});

test.for([
  ["a late write", (broker) => broker.failWrites([1])],
  ["a frame that never arrived", (broker) => (broker.drop(), broker.read(), broker.answer())],
  ["a bad checksum", (broker) => (broker.refuseWrites([1], "Checksum failed", "ChecksumError"), broker.answer())],
])("a send that was passed after %s stays unconfirmed through another reconnect", async ([, pass]) => {
  const { broker, outcomes } = await sending("ab");
  pass(broker);
  await reconnect(broker);
  broker.cut();
  await reconnect(broker);
  await broker.serve();
  expect((await outcomes)[0]).toBe(UNCONFIRMED);
  expect(texts(broker)).toEqual(["b"]);
});

test.for([
  ["a late write", (broker) => broker.failWrites([broker.unread - 1])],
  ["frames that never arrived", (broker) => (broker.drop(), broker.drop(), broker.read(), broker.answer())],
])("a chunked message whose last chunk came first, by %s, is unconfirmed", async ([, pass]) => {
  const { broker, outcomes } = await sending(["x".repeat(2500)], { chunking: { maxChunkBytes: 1024 } });
  expect(broker.unread).toBe(3);
  pass(broker);
  await reconnect(broker);
  await broker.serve();
  expect(await outcomes).toEqual([UNCONFIRMED]);
  expect(texts(broker)).toEqual([]);
});

test("after a failed write, one send goes alone until the broker answers it, and new ones wait their turn", async () => {
  const { broker, send, outcomes } = await sending("abc");
  broker.failWrites();
  await reconnect(broker);
  const later = send("d");
  await broker.clock.advanceAsync(0);
  expect(broker.unread).toBe(1);
  broker.failWrites();
  await reconnect(broker);
  expect(broker.unread).toBe(1);
  broker.read();
  broker.answer();
  expect(broker.unread).toBe(3);
  await broker.serve();
  expect([...(await outcomes), await later]).toEqual(Array(4).fill("stored"));
  expect(texts(broker)).toEqual(["a", "b", "c", "d"]);
});

test("sends that time out while they wait are never written, and hold up no later one", async () => {
  const { broker, send, outcomes } = await sending("abc", { sendTimeoutMs: 1000 });
  broker.failWrites();
  await reconnect(broker);
  broker.drop();
  await broker.clock.advanceAsync(2000);
  expect(await outcomes).toEqual(Array(3).fill("SEND_TIMEOUT"));
  const later = send("d");
  await broker.clock.advanceAsync(0);
  await broker.serve();
  expect([await later, texts(broker)]).toEqual(["stored", ["d"]]);
});

test("sends that were stored before a cut are still duplicates, though their resend was refused", async () => {
  const { broker, outcomes } = await sending("abc");
  broker.read(2);
  broker.cut();
  await reconnect(broker);
  broker.failWrites([], "fenced");
  await reconnect(broker);
  await broker.serve();
  expect(await outcomes).toEqual(["duplicate", "duplicate", "stored"]);
});

test("a duplicate whose original is still being written casts no doubt on later sends", async () => {
  const { broker, outcomes } = await sending("aab", {}, (place) => ({ sequenceId: place < 2 ? 5 : 6 }));
  broker.failWrites([0, 2], "Cannot determine whether the message is a duplicate at this time");
  await reconnect(broker);
  await broker.serve();
  expect(await outcomes).toEqual(Array(3).fill("duplicate"));
});

test.for([
  ["before the producer is back", 50],
  ["after the producer is back", 1000],
])("a retry is not taken for stored when its passed send timed out %s", async ([, sendTimeoutMs]) => {
  const { broker, send, outcomes } = await sending("ab", { sendTimeoutMs }, (place) => ({ sequenceId: place + 1 }));
  broker.failWrites([1]);
  await broker.clock.advanceAsync(3000);
  expect(await outcomes).toEqual(Array(2).fill("SEND_TIMEOUT"));
  await broker.serve();
  const retry = send("a", 0);
  await broker.clock.advanceAsync(0);
  await broker.serve();
  expect([await retry, texts(broker)]).toEqual([UNCONFIRMED, ["b"]]);
});

test("an id that the broker reported while it was still writing does not count as stored", async () => {
  const { broker, outcomes } = await sending("abc");
  broker.idBeingWritten = 2;
  broker.cut();
  await reconnect(broker);
  broker.idBeingWritten = undefined;
  broker.failWrites([2]);
  await reconnect(broker);
  await broker.serve();
  expect(await outcomes).toEqual(Array(3).fill(UNCONFIRMED));
});

test("refusals count even if they come after a failed attempt to attach", async () => {
  const { broker, outcomes } = await sending("ab");
  broker.refuseWrites([1]);
  broker.refusal = ["ServiceNotReady", "Topic is temporarily unavailable"];
  broker.disconnect();
  await broker.clock.advanceAsync(110);
  broker.answer();
  broker.refusal = undefined;
  await broker.clock.advanceAsync(2000);
  await broker.serve();
  expect(await outcomes).toEqual(Array(2).fill(UNCONFIRMED));
});

test("the refusal of a send that has timed out casts no doubt on later ones", async () => {
  const { broker, send, outcomes } = await sending("a", { sendTimeoutMs: 1000 });
  await broker.clock.advanceAsync(2000);
  expect(await outcomes).toEqual(["SEND_TIMEOUT"]);
  broker.refuseWrites();
  broker.answer();
  const later = send("b");
  await broker.clock.advanceAsync(0);
  broker.read();
  broker.cut();
  await reconnect(broker);
  await broker.serve();
  expect(await later).toBe("duplicate");
});

test("a repeat of a confirmed id is still a duplicate after it was refused", async () => {
  const { broker, send } = await sending("a", {}, () => ({ sequenceId: 5 }));
  await broker.serve();
  const repeat = send("a");
  await broker.clock.advanceAsync(0);
  broker.failWrites([], "fenced");
  await reconnect(broker);
  await broker.serve();
  expect(await repeat).toBe("duplicate");
});

test("whatever fails and is cut, every send settles, and each that resolves is stored once and in order", async () => {
  const step = fc.oneof(
    fc.record({ late: fc.uniqueArray(fc.nat(7), { maxLength: 2 }) }),
    fc.record({ read: fc.nat(4), answered: fc.nat(4), cut: fc.boolean() }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const values = "abcdefgh".split("");
      const { broker, outcomes } = await sending(values, { sendTimeoutMs: 0 });
      for (const { late, read, answered, cut } of steps) {
        // Pulsar stores a late write only after one that has failed.
        if (late) broker.failWrites(late.map((place) => place + 1));
        else {
          broker.read(read);
          broker.answer(answered);
          if (cut) broker.cut();
        }
        await reconnect(broker);
      }
      await broker.serve();
      await reconnect(broker);
      await broker.serve();
      const told = await outcomes;
      const resolved = values.filter((_, place) => told[place] !== UNCONFIRMED);
      expect(texts(broker).filter((text) => resolved.includes(text))).toEqual(resolved);
    }),
    SEEDED,
  );
});
