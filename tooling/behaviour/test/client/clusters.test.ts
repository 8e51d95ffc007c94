import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually, target } from "#harness";
import { decodeFrame, expectNothingMore, heard, preload, QUICK, readAll, takeOne, test, text } from "./support.ts";

const subscription = "s";

test("the client fails over to a standby and back, and acks nothing there by an old id", async ({
  client: direct,
  proxy,
  own,
  topic,
}) => {
  const standby = await own(startBroker());
  const onStandby = await own(connect(standby.url));
  const failover = { secondaries: [standby.url], checkIntervalMs: 20, switchAfterMs: 50, switchBackAfterMs: 50 };
  const client = await own(connect({ url: proxy.url, failover, ...QUICK }));
  const consumer = await client.subscribe({ topic, subscription, from: "earliest" });
  const producer = await client.createProducer({ topic });
  const old = await expectNothingMore(producer, consumer);

  consumer.pause();
  proxy.refuse();
  proxy.cut();
  await eventually(() => !producer.stats().connected);
  await producer.send({ value: "on the standby" });
  await eventually(() => consumer.stats().connected);
  consumer.ackCumulative(old);
  consumer.resume();
  expect(text(await takeOne(consumer))).toBe("on the standby");
  expect(client.stats().url).toBe(standby.url);

  await proxy.accept();
  await eventually(() => client.stats().url === proxy.url);
  await producer.send({ value: "back" });
  expect((await readAll(direct, topic)).map(text)).toEqual(["the end", "back"]);
  expect((await readAll(onStandby, topic)).map(text)).toEqual(["on the standby"]);
});

test("a client whose primary is down from the start uses the standby", async ({ broker, proxy, own }) => {
  proxy.refuse();
  const client = await own(connect({ url: proxy.url, failover: { secondaries: [{ url: broker.url }] } }));
  expect(client.stats().url).toBe(broker.url);
});

test("producers and consumers follow a topic to the cluster that it migrates to", async ({
  proxied,
  proxy,
  own,
  topic,
}) => {
  const successor = await own(startBroker());
  const attaches = proxy.record("to-broker", ({ type }) => type === "PRODUCER" || type === "SUBSCRIBE");
  const consumer = await proxied.subscribe({ topic, subscription });
  const producer = await proxied.createProducer({ topic });
  const moves = heard(proxied, "reconnected");
  for (const frame of attaches) {
    const { producerId, consumerId } = decodeFrame(frame);
    const role = producerId === undefined ? "Consuming" : "Producing";
    frame.connection.inject(
      "to-client",
      encodeCommand({ type: "topicMigrated", resourceId: producerId ?? consumerId, role, brokerUrl: successor.url }),
    );
  }
  await eventually(() => moves.length === 2);
  await expectNothingMore(producer, consumer);
  expect((await readAll(await own(connect(successor.url)), topic)).map(text)).toEqual(["the end"]);
});

test("a listener name goes with each lookup", async ({ admin, client: direct, proxy, own, uniqueName }) => {
  // Pulsar gives concurrent lookups in one bundle the same answer, whatever their listeners, so share none with other tests.
  const namespace = `public/${uniqueName("listener")}`;
  await admin.namespaces.create(namespace);
  const topic = `${namespace}/orders`;
  await preload(direct, topic);
  const client = await own(connect({ url: proxy.url, listenerName: "outside", operationTimeoutMs: 5000 }));
  const [lookup] = await Promise.all([
    proxy.next("to-broker", "LOOKUP"),
    // The broker has no such listener, but Pulsar's proxy leaves the name out of the lookup that it passes on.
    target.proxy ? client.createProducer({ topic }) : expect(client.createProducer({ topic })).rejects.toThrow(topic),
  ]);
  expect(decodeFrame(lookup).listenerName).toBe("outside");
});
