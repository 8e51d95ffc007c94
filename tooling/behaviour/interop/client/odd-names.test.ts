// Pulsar lets other clients make topics with names that Pulsekit refuses. The embedded broker refuses them too.
import { connect } from "@pulsekit/client";
import { expect } from "vitest";
import { eventually } from "#harness";
import { expectNothingMore } from "../../test/client/support.ts";
import { test } from "./policies.ts";

test("a topic with a control character is listed, and a pattern reports it only if it matches, and goes on", async ({
  broker,
  own,
  rest,
  topicUnder,
}) => {
  const { namespace } = await topicUnder({});
  const [odd, plain] = ["odd\u0001", "plain"].map((name) => `persistent://${namespace}/${name}`);
  await rest("PUT", `persistent/${namespace}/odd%01`);
  const client = await own(connect({ url: broker.url, topicRefreshMs: 50 }));
  const errors = [];
  client.on("error", (error) => errors.push(error));
  const producer = await client.createProducer({ topic: plain });
  expect(await client.listTopics(namespace)).toEqual([odd, plain]);

  const narrow = await client.subscribe({ topic: new RegExp(`${namespace}/pl.*`), subscription: "narrow" });
  await expectNothingMore(producer, narrow);
  expect(errors).toEqual([]);

  const wide = await client.subscribe({ topic: new RegExp(`${namespace}/.*`), subscription: "wide" });
  await expectNothingMore(producer, wide);
  expect(errors[0]).toMatchObject({
    code: "INVALID_TOPIC_NAME",
    message: expect.stringContaining(JSON.stringify(odd)),
  });
  const heard = [];
  wide.on("error", (error) => heard.push(error.code));
  await eventually(() => expect(heard).toContain("INVALID_TOPIC_NAME"));
});
