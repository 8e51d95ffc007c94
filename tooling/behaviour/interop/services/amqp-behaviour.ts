import { setTimeout as sleep } from "node:timers/promises";
import { amqpTransport } from "@pulsekit/bus-amqp";
import { startProxy } from "@pulsekit/testbed";
import { connect } from "amqplib";
import { expect } from "vitest";
import { eventually } from "#harness";
import { expectCloseToSettle } from "../../test/services/conformance.ts";
import { echo, gate, range } from "../../test/services/service-test.ts";

/** Runs one operation on another connection, and gives its result or RabbitMQ's reply code. */
export async function inspectRabbit(url, operation) {
  const model = await connect(url);
  const channel = (await model.createChannel()).on("error", () => {});
  return operation(channel)
    .catch((error) => error.code)
    .finally(() => model.close());
}

/** What only RabbitMQ has: MSB's topology, and our own reconnection. */
export function defineAmqpBehaviour(test, rabbitUrl) {
  const inspect = (operation) => inspectRabbit(rabbitUrl(), operation);

  test("exchanges and queues have the names and flags of MSB, and go with their users", async ({ join, namespace }) => {
    const bus = await join("dates", { service: { name: "dates", instanceId: "one" } });
    await bus.serve(namespace, echo);
    await bus.channels.subscribe(namespace, () => {}, { group: false });
    await bus.requester.request(namespace, {});
    const transient = { durable: false, autoDelete: true };
    for (const topic of [namespace, `${namespace}:response:one`]) {
      // Declaring again succeeds only with the same flags.
      expect(await inspect((channel) => channel.assertQueue(`${topic}.dates.t`, transient))).toMatchObject({
        consumerCount: 1,
      });
      expect(await inspect((channel) => channel.assertExchange(topic, "fanout", transient))).toEqual({
        exchange: topic,
      });
    }
    expect(await inspect((channel) => channel.checkQueue(`${namespace}.one.t`))).toBe(405);
    await bus.close();
    for (const topic of [namespace, `${namespace}:response:one`])
      await eventually(async () => expect(await inspect((channel) => channel.checkExchange(topic))).toBe(404));
  });

  test("a late reply leaves no exchange behind", async ({ join, namespace }) => {
    const [service, caller] = await Promise.all([join("service"), join("caller")]);
    const [started, departed] = [gate(), gate()];
    await service.serve(namespace, async (request, responder) => {
      started.open(responder.envelope.topics.response);
      await departed.opened;
      await echo(request, responder);
    });
    caller.requester.request(namespace, {}).catch(() => {});
    const replyTopic = await started.opened;
    await caller.close();
    departed.open();
    await eventually(() => expect(service.stats()[namespace]).toMatchObject({ requests: 1, errors: 0 }));
    expect(await inspect((channel) => channel.checkExchange(replyTopic))).toBe(404);
  });

  test("a reply that meets its requester's queue as it goes is no error", async ({ join, namespace }) => {
    const service = await join("service");
    const callers = await Promise.all(range(40).map(() => join("caller")));
    await service.serve(namespace, async (request, responder) => {
      await responder.sendAck();
      const closed = callers[request.body].close();
      await sleep(request.body % 5);
      await Promise.all([closed, echo(request, responder)]);
    });
    for (const [body, caller] of callers.entries()) caller.requester.request(namespace, { body }).catch(() => {});
    await eventually(() => service.stats()[namespace]?.requests === callers.length);
    expect(service.stats()[namespace].errors).toBe(0);
  });

  test("a durable queue keeps requests through downtime, but one whose caller gave up is not run", async ({
    join,
    namespace,
  }) => {
    const transport = amqpTransport({ url: rabbitUrl(), durable: true });
    const [service, caller] = await Promise.all([join("service", { transport }), join("caller")]);
    await (await service.serve(namespace, echo)).close();
    await caller.requester.prepare(namespace);
    await expect(caller.requester.request(namespace, {}, { responseTimeoutMs: 50 })).rejects.toMatchObject({
      code: "REQUEST_TIMEOUT",
    });
    const patient = caller.requester.request(namespace, { body: "patient" });
    const queue = `${namespace}.service.d`;
    await eventually(async () =>
      expect(await inspect((channel) => channel.checkQueue(queue))).toMatchObject({ messageCount: 2 }),
    );
    await service.serve(namespace, echo);
    expect(await patient).toEqual({ body: "patient" });
    await eventually(() => expect(service.stats()[namespace]).toMatchObject({ requests: 1, rejected: 1 }));
    await service.close();
    await inspect((channel) => channel.deleteQueue(queue));
  });

  test("a topic exchange routes by key, and a peer with another type is told why it is refused", async ({
    join,
    namespace,
  }) => {
    const bus = await join("service", { transport: amqpTransport({ url: rabbitUrl(), exchangeType: "topic" }) });
    await bus.serve(namespace, echo, { bindingKeys: ["eu.*"] });
    expect(await bus.requester.request(namespace, { body: 1 }, { routingKey: "eu.paid" })).toEqual({ body: 1 });
    const other = await join("other");
    const refusal = { code: "AMQP_REFUSED", message: expect.stringContaining("exchangeType") };
    await expect(other.serve(namespace, echo)).rejects.toMatchObject(refusal);
    await expect(other.channels.publish(namespace, {})).rejects.toMatchObject(refusal);
  });

  test("after an outage both roles come back, and what was sent meanwhile is delivered", async ({
    join,
    namespace,
    own,
  }) => {
    const proxy = await own(startProxy(rabbitUrl()));
    const bus = await join("service", { transport: amqpTransport(proxy.url) });
    await bus.serve(namespace, echo);
    const copies = [];
    await bus.channels.subscribe(namespace, ({ payload }) => copies.push(payload.body), { group: false });
    await bus.requester.request(namespace, { body: "before" });
    await eventually(() => bus.stats()[namespace].requests === 2);
    proxy.refuse();
    proxy.cut();
    await eventually(() => !bus.healthy);
    await eventually(async () => (await inspect((channel) => channel.checkExchange(namespace))) === 404);
    const responses = Promise.all(range(20).map((body) => bus.requester.request(namespace, { body })));
    await proxy.accept();
    expect(await responses).toEqual(range(20).map((body) => ({ body })));
    await eventually(() => expect([copies, bus.healthy]).toEqual([["before", ...range(20)], true]));
  });

  test("unconfirmed messages are sent again, in order, after a cut", async ({ join, namespace, own }) => {
    const proxy = await own(startProxy(rabbitUrl()));
    const [sender, receiver] = await Promise.all([
      join("sender", { transport: amqpTransport(proxy.url) }),
      join("receiver"),
    ]);
    const bodies = new Set();
    await receiver.channels.subscribe(namespace, ({ payload }) => bodies.add(payload.body));
    await sender.channels.publish(namespace, { body: -1 });
    await Promise.all([
      proxy.cutAfter("to-broker", 20_000),
      ...range(200).map((body) => sender.channels.publish(namespace, { body })),
    ]);
    await eventually(() => expect([...bodies]).toEqual([-1, ...range(200)]));
  });

  test("a silent connection is found by its heartbeat, and a send that cannot get through times out", async ({
    join,
    namespace,
    own,
  }) => {
    const proxy = await own(startProxy(rabbitUrl()));
    const bus = await join("service", {
      transport: amqpTransport({ url: proxy.url, heartbeatSeconds: 1, sendTimeoutMs: 300 }),
    });
    await bus.serve(namespace, echo);
    proxy.stall();
    await expect(bus.channels.publish(namespace, {})).rejects.toMatchObject({ code: "SEND_TIMEOUT" });
    await eventually(() => !bus.healthy);
    await bus.close();
  });

  test("with RabbitMQ away, close settles a pending request, publish and subscription", async ({
    join,
    namespace,
    own,
  }) => {
    const proxy = await own(startProxy(rabbitUrl()));
    await expectCloseToSettle(join, namespace, proxy, () => amqpTransport(proxy.url));
  });

  test("a deleted queue is declared again", async ({ join, namespace }) => {
    const bus = await join("service");
    await bus.serve(namespace, echo);
    await inspect((channel) => channel.deleteQueue(`${namespace}.service.t`));
    await eventually(async () =>
      expect(await bus.requester.request(namespace, { body: 1 }, { responseTimeoutMs: 1000 })).toEqual({ body: 1 }),
    );
  });

  test("a wrong password is reported at once, without the password", async ({ join }) => {
    const url = Object.assign(new URL(rabbitUrl()), { username: "guest", password: "not-the-password" }).href;
    const error = await join("service", { transport: amqpTransport(url) }).catch((failure) => failure);
    expect(error.code).toBe("AUTHENTICATION_FAILED");
    expect(error.message).not.toContain("not-the-password");
  });
}
