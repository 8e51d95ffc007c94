import { pulsarTransport } from "@pulsekit/bus";
import { connect } from "@pulsekit/client";
import { describe, expect } from "vitest";
import { eventually } from "#harness";
import { defineConformance, expectCloseToSettle } from "./conformance.ts";
import { defineEndToEnd } from "./end-to-end.ts";
import { echo, gate, gather, range, serviceTest } from "./service-test.ts";

const test = serviceTest(({ broker, own }, use) =>
  use(async (url = broker.url, options = {}) => pulsarTransport(await own(connect(url)), options)),
);
const replyTopic = (namespace, bus) => `${namespace}:response:${bus.service.instanceId}`;

describe("conformance", () => defineConformance(test));
describe("end to end", () => defineEndToEnd(test, (broker) => broker.url));

test("requests and replies survive cut connections and unloads", async ({
  join,
  namespace,
  newTransport,
  proxy,
  admin,
}) => {
  const through = async (name) => join(name, { transport: await newTransport(proxy.url) });
  const [service, caller] = await Promise.all([through("service"), through("caller")]);
  await service.serve(namespace, echo, { concurrency: 4 });
  await caller.requester.prepare(namespace);
  const faults = [
    async () => proxy.cut(),
    () => admin.topics.unload(namespace),
    () => admin.topics.unload(replyTopic(namespace, caller)),
  ];
  for (const fault of faults) {
    const requests = range(60).map((body) => caller.requester.request(namespace, { body }));
    await requests[0];
    await fault();
    expect(await Promise.all(requests)).toEqual(range(60).map((body) => ({ body })));
  }
  await eventually(async () => expect((await admin.topics.stats(namespace)).subscriptions.service.msgBacklog).toBe(0));
});

test("a first reply that is sent while its requester is away still arrives", async ({
  join,
  namespace,
  newTransport,
  proxy,
}) => {
  const transport = await newTransport(proxy.url);
  const [service, caller] = await Promise.all([join("service"), join("caller", { transport })]);
  const [started, away] = [gate(), gate()];
  await service.serve(namespace, async (request, responder) => {
    started.open();
    await away.opened;
    await echo(request, responder);
  });
  const response = caller.requester.request(namespace, { body: 1 });
  await started.opened;
  proxy.refuse();
  proxy.cut();
  away.open();
  await eventually(() => service.stats()[namespace].requests === 1);
  await proxy.accept();
  expect(await response).toEqual({ body: 1 });
});

test("after downtime a waiting request is run, and one whose caller gave up is not", async ({
  join,
  namespace,
  admin,
}) => {
  const [service, caller] = await Promise.all([join("service"), join("caller")]);
  await (await service.serve(namespace, echo)).close();
  await caller.requester.prepare(namespace);
  await expect(caller.requester.request(namespace, {}, { responseTimeoutMs: 50 })).rejects.toMatchObject({
    code: "REQUEST_TIMEOUT",
  });
  const patient = caller.requester.request(namespace, { body: "patient" });
  await eventually(async () => expect((await admin.topics.stats(namespace)).subscriptions.service.msgBacklog).toBe(2));
  await service.serve(namespace, echo);
  expect(await patient).toEqual({ body: "patient" });
  await eventually(() => expect(service.stats()[namespace]).toMatchObject({ requests: 1, rejected: 1 }));
});

test("a departed requester, tap or agent leaves no subscription, and the idle reply producer closes", async ({
  join,
  namespace,
  admin,
}) => {
  const [service, visitor] = await Promise.all([
    join("service", { producerIdleMs: 200 }),
    join("visitor", { monitorAgent: true }),
  ]);
  await service.serve(namespace, echo);
  await visitor.channels.subscribe(namespace, () => {}, { tap: true });
  await visitor.requester.request(namespace, {});
  const durable = async (topic) =>
    Object.entries((await admin.topics.stats(topic)).subscriptions).flatMap(([name, { durable }]) =>
      durable ? name : [],
    );
  expect([await durable(namespace), await durable("_channels:heartbeat")]).toEqual([["service"], []]);
  await visitor.close();
  await eventually(async () => {
    expect(Object.keys((await admin.topics.stats(namespace)).subscriptions)).toEqual(["service"]);
    const { subscriptions, publishers } = await admin.topics.stats(replyTopic(namespace, visitor));
    expect([subscriptions, publishers]).toEqual([{}, []]);
  });
});

test("replies can have a namespace of their own", async ({
  join,
  namespace,
  newTransport,
  admin,
  uniqueName,
  broker,
}) => {
  const replyNamespace = `public/${uniqueName("replies")}`;
  await admin.namespaces.create(replyNamespace);
  const member = async (name) => join(name, { transport: await newTransport(broker.url, { replyNamespace }) });
  const [service, caller] = await Promise.all([member("service"), member("caller")]);
  await service.serve(namespace, echo);
  expect(await caller.requester.request(namespace, { body: 1 })).toEqual({ body: 1 });
  expect(await admin.topics.list(replyNamespace)).toEqual([
    `persistent://${replyNamespace}/${replyTopic(namespace, caller)}`,
  ]);
});

test("partitioned topics carry requests, and keep replies in order", async ({ join, namespace, admin }) => {
  const [service, caller] = await Promise.all([join("service"), join("caller")]);
  for (const topic of [namespace, replyTopic(namespace, caller)]) await admin.topics.create(topic, { partitions: 3 });
  await service.serve(namespace, async (_, responder) => {
    for (const body of range(6)) await responder.send({ body });
  });
  const ask = () => gather(caller.requester.requestMany(namespace, {}, { waitForResponses: 6 }));
  expect(await Promise.all(range(6).map(ask))).toEqual(range(6).map(() => range(6).map((body) => ({ body }))));
});

test("with the broker away, close settles a pending request, publish and subscription", ({
  join,
  namespace,
  newTransport,
  proxy,
}) => expectCloseToSettle(join, namespace, proxy, () => newTransport(proxy.url)));

test("a bus whose client is closed under it is not healthy", async ({ join, namespace, broker }) => {
  const client = await connect(broker.url);
  const bus = await join("service", { transport: pulsarTransport(client) });
  await bus.serve(namespace, echo);
  await client.close();
  await eventually(() => expect(bus.healthy).toBe(false));
});

test.for([
  ["serves", (bus, namespace) => bus.serve(namespace, echo)],
  ["only publishes", (bus, namespace) => bus.channels.publish(namespace, {})],
])(
  "a bus that %s is not healthy while its client reconnects",
  async ([, use], { join, namespace, newTransport, proxy }) => {
    const bus = await join("service", { transport: await newTransport(proxy.url), monitorAgent: false });
    await use(bus, namespace);
    expect(bus.healthy).toBe(true);
    proxy.refuse();
    proxy.cut();
    await eventually(() => expect(bus.healthy).toBe(false));
    await proxy.accept();
    await eventually(() => expect(bus.healthy).toBe(true));
  },
);

test("a bus stays healthy after it closes a subscription", async ({ join, namespace }) => {
  const bus = await join("service");
  await (await bus.serve(namespace, echo)).close();
  expect(bus.healthy).toBe(true);
});
