import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { code, decodeFrame, expectNothingMore, heard, test } from "./support.ts";

const subscription = "s";

test("unsubscribe removes the subscription and closes the consumer", async ({ client, admin, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  const waiting = consumer.receive().catch((error) => error);
  await consumer.unsubscribe();
  expect(await waiting).toEqual(code("CLOSED"));
  expect(await admin.subscriptions.list(topic)).toEqual([]);
});

test("a shared consumer cannot unsubscribe while another is attached, and is told so", async ({ client, topic }) => {
  const options = { topic, subscription: "s", type: "shared" };
  const [leaving, other] = [await client.subscribe(options), await client.subscribe(options)];
  await expect(leaving.unsubscribe()).rejects.toMatchObject({ code: "CONSUMER_BUSY" });
  await other.close();
  await leaving.unsubscribe();
});

test("a consumer goes on if every partition refuses to unsubscribe", async ({ client, topic }) => {
  const options = { topic, subscription, type: "shared" };
  const [leaving, other] = [await client.subscribe(options), await client.subscribe(options)];
  await expect(leaving.unsubscribe()).rejects.toEqual(code("CONSUMER_BUSY"));
  await other.close();
  await expectNothingMore(await client.createProducer({ topic }), leaving);
});

test("a consumer ends with an error if only one of its topics refuses", async ({ client, admin, topic }) => {
  const busy = `${topic}-busy`;
  await client.subscribe({ topic: busy, subscription, type: "shared" });
  const consumer = await client.subscribe({ topic: [topic, busy], subscription, type: "shared" });
  const [failures, waiting] = [heard(consumer, "failed"), consumer.receive().catch((error) => error)];
  const refusal = await consumer.unsubscribe().catch((error) => error);
  expect(refusal).toEqual(code("CONSUMER_BUSY"));
  expect(refusal.message).toContain(`removed only from persistent://public/default/${topic}:`);
  expect(await waiting).toBe(refusal);
  expect(failures.map(({ cause }) => cause)).toEqual([refusal]);
  expect(await admin.subscriptions.list(topic)).toEqual([]);
});

test("an unsubscribe that is aborted after its request is written still closes the consumer", async ({
  proxied,
  proxy,
  admin,
  topic,
}) => {
  const consumer = await proxied.subscribe({ topic, subscription });
  const [stop, waiting] = [new AbortController(), consumer.receive().catch((error) => error)];
  void proxy.next("to-broker", "UNSUBSCRIBE", () => stop.abort(new Error("no time")));
  await expect(consumer.unsubscribe({ signal: stop.signal })).rejects.toThrow("no time");
  expect(await waiting).toEqual(code("CLOSED"));
  expect(await admin.subscriptions.list(topic)).toEqual([]);
});

test("an unsubscribe that is aborted while the broker is away is never sent", async ({
  proxied,
  proxy,
  client,
  topic,
}) => {
  const consumer = await proxied.subscribe({ topic, subscription });
  const [requests, stop] = [proxy.record("to-broker", "UNSUBSCRIBE"), new AbortController()];
  const lost = new Promise((resolve) => consumer.on("disconnected", resolve));
  proxy.cut();
  const leaving = lost.then(() => {
    const result = consumer.unsubscribe({ signal: stop.signal });
    stop.abort(new Error("no time"));
    return result;
  });
  await expect(leaving).rejects.toThrow("no time");
  await expectNothingMore(await client.createProducer({ topic }), consumer);
  expect(requests).toEqual([]);
});

test("a consumer goes on if the broker has closed it, and then failed to delete the subscription", async ({
  proxied,
  proxy,
  topic,
}) => {
  const consumer = await proxied.subscribe({ topic, subscription });
  void proxy.next("to-broker", "UNSUBSCRIBE", (frame) => {
    const { consumerId, requestId } = decodeFrame(frame);
    const refusal = { type: "error", requestId, error: "NotAllowedError", message: "cannot delete" };
    frame.connection.inject("to-client", encodeCommand(refusal));
    return encodeCommand({ type: "closeConsumer", consumerId, requestId });
  });
  await expect(consumer.unsubscribe()).rejects.toEqual(code("NOT_ALLOWED"));
  await expectNothingMore(await proxied.createProducer({ topic }), consumer);
});
