// A reader finds a time with two failover consumers. The embedded broker has no policies that forbid those.
import { setTimeout as sleep } from "node:timers/promises";
import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually } from "#harness";
import { decodeFrame, readAll, test, text } from "../../test/client/support.ts";

const POLICIES = { subscriptionTypesEnabled: ["Exclusive"], maxConsumersPerSubscription: 1 };

test.for(Object.keys(POLICIES))(
  "a reader starts at a time under %s, though its first return is refused",
  async (policy, { admin, broker, client, proxied, proxy, uniqueName }) => {
    const namespace = `public/${uniqueName("strict")}`;
    const topic = `${namespace}/t`;
    await admin.namespaces.create(namespace);
    const { status } = await fetch(`${broker.adminUrl}/admin/v2/namespaces/${namespace}/${policy}`, {
      method: "POST",
      body: JSON.stringify(POLICIES[policy]),
      headers: { "content-type": "application/json" },
    });
    expect(status).toBe(204);
    await admin.subscriptions.create(topic, "s");
    const producer = await client.createProducer({ topic });
    await producer.send({ value: "old" });
    await sleep(5);
    const from = new Date();
    await producer.send({ value: "new" });

    const seeks = proxy.record("to-broker", "SEEK");
    const refused = proxy.next("to-broker", "SEEK").then(() => proxy.next("to-broker", "SUBSCRIBE", refuse));
    expect((await readAll(proxied, topic, { from })).map(text)).toEqual(["new"]);
    await refused;
    expect(seeks).toHaveLength(1);
    await eventually(async () => expect(Object.keys((await admin.topics.internalStats(topic)).cursors)).toEqual(["s"]));
  },
);

function refuse(frame) {
  const { requestId } = decodeFrame(frame);
  frame.connection.inject(
    "to-client",
    encodeCommand({ type: "error", requestId, error: "ServiceNotReady", message: "Subscription is fenced" }),
  );
  return "drop";
}
