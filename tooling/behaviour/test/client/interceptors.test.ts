import { connect } from "@pulsekit/client";
import { expect } from "vitest";
import { code, heard, test } from "./support.ts";

test("interceptors wrap sends and handlers in order, and one that throws stops no message", async ({
  broker,
  own,
  topic,
  backlogIs,
}) => {
  const calls = [];
  const interceptor = (name) => ({
    send: (message, next) => next({ ...message, properties: { via: `${message.properties?.via ?? ""}${name}` } }),
    async process(_message, next, { subscription }) {
      calls.push(`${name} before ${subscription}`);
      await next();
      calls.push(`${name} after`);
    },
  });
  const watcher = {
    received() {
      throw new Error("a broken hook");
    },
    acked: () => calls.push("acked"),
    nacked: () => calls.push("nacked"),
  };
  const client = await own(connect({ url: broker.url, interceptors: [interceptor("a"), watcher, interceptor("b")] }));
  const errors = heard(client, "error");
  const consumer = await client.subscribe({ topic, subscription: "s", nackDelayMs: 0 });
  await (await client.createProducer({ topic })).send({ value: "x" });
  consumer.nack(await consumer.receive());
  const running = consumer.run((message) => calls.push(`handler via ${message.properties.via}`));
  await backlogIs(0);
  await Promise.all([consumer.close(), running]);
  expect(calls).toEqual(["nacked", "a before s", "b before s", "handler via ab", "b after", "a after", "acked"]);
  expect(errors).toEqual([code("HANDLER_FAILED"), code("HANDLER_FAILED")]);
});
