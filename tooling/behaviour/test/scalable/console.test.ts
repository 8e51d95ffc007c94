import { startConsole } from "@pulsekit/console";
import { expect } from "vitest";
import { eventually, test } from "#harness";
import { callsOf, letDie, publish } from "../console/calls.ts";

test("the console shows a scalable topic's segments, messages and table across a split", async ({
  client,
  admin,
  scalable,
  own,
}) => {
  const web = callsOf((await own(startConsole({ client, admin }))).url);
  const topic = await scalable();
  await admin.subscriptions.create(topic.name, "audit");
  const [first] = await publish(client, topic.name, [{ key: "k", value: "before" }]);
  await topic.split(0);
  await web.send(topic.name, { key: "k", value: "after" });
  const texts = async (from) => (await web.messages(topic.name, { from })).messages.map(({ value }) => value.text);

  expect(await web.call("segments", { topic: topic.name })).toMatchObject([
    { id: 0, sealed: true },
    { parents: [0] },
    { parents: [0] },
  ]);
  expect([await texts("latest"), await texts("earliest"), await texts(first)]).toEqual([
    ["after", "before"],
    ["before", "after"],
    ["before"],
  ]);
  for (const message of (await web.messages(topic.name)).messages)
    expect(await web.call("message", message)).toEqual(message);
  await eventually(async () =>
    expect((await web.call("table", { topic: topic.name, search: "", offset: 0 })).rows).toMatchObject([
      { value: { text: "after" } },
    ]),
  );
  expect(await web.call("topic", { topic: topic.name })).toMatchObject({
    isAverage: true,
    subscriptions: [{ backlogMessages: 2 }],
  });
  expect((await web.call("policies", { topic: topic.name })).values).not.toEqual([]);
  await web.call("reset", { topic: topic.name, subscription: "audit", to: "latest" });
  await eventually(async () =>
    expect((await web.call("topic", { topic: topic.name })).subscriptions).toMatchObject([{ backlogMessages: 0 }]),
  );
});

test("the console replays a scalable topic's dead letters", async ({ client, admin, scalable, own }) => {
  const web = callsOf((await own(startConsole({ client, admin }))).url);
  const source = { topic: (await scalable(2)).name, subscription: "billing" };
  const billing = await letDie(client, source.topic, ["declined", "late"], { retry: true });
  const { letters, newestTime } = await web.call("deadLetters", source);
  const choice = { ...source, newestTime, count: 1, letters: letters.filter(({ reason }) => reason === "late") };
  expect(await web.call("replay", { ...choice, toEverySubscription: false })).toMatchObject({ done: 1, failed: 0 });
  expect((await billing.receive()).key).toBe("order-1");
});
