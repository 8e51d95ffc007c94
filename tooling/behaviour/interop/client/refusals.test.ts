// Apache Pulsar sends these under codes that mean "try again" or "another producer". The embedded broker has no such rules.
import { expect } from "vitest";
import { eventually, test } from "#harness";

const lasting = (advice) => ({ code: "NOT_ALLOWED", retriable: false, message: expect.stringContaining(advice) });

test("properties that are too large are refused for good", async ({ client, topic }) => {
  const subscribing = client.subscribe({ topic, subscription: "s", properties: { big: "x".repeat(2000) } });
  await expect(subscribing).rejects.toMatchObject(lasting("`properties`"));
});

test("a reserved subscription name is refused for good", async ({ client, topic }) => {
  await expect(client.subscribe({ topic, subscription: "pulsar.dedup" })).rejects.toMatchObject(
    lasting("another subscription name"),
  );
});

test("a plain producer is refused for good where encryption is required", async ({
  client,
  admin,
  broker,
  uniqueName,
}) => {
  const namespace = `public/${uniqueName("sealed")}`;
  await admin.namespaces.create(namespace);
  const url = `${broker.adminUrl}/admin/v2/namespaces/${namespace}/encryptionRequired`;
  const { status } = await fetch(url, {
    method: "POST",
    body: "true",
    headers: { "content-type": "application/json" },
  });
  expect(status).toBe(204);
  await eventually(async () => {
    const opening = client.createProducer({ topic: `${namespace}/${uniqueName()}` });
    expect(await opening.catch((error) => error)).toMatchObject(lasting("`encryption`"));
  });
});
