import { createAdmin } from "@pulsekit/admin";
import { startConsole } from "@pulsekit/console";
import { expect } from "vitest";
import { eventually } from "#harness";
import { callsOf } from "../../test/console/calls.ts";
import { rest, test as strictTest, tokenOf } from "./fixtures.ts";

const test = strictTest.extend({
  open: ({ broker, client, own }, use) =>
    use(async (options) => {
      const admin = createAdmin({ url: broker.adminUrl, auth: { token: tokenOf("app") } });
      return callsOf((await own(startConsole({ client, admin, ...options }))).url);
    }),
});

test("a console with only `consume` on a namespace shows its topics, lag, messages and SQL", async ({
  open,
  provide,
  fill,
  namespace,
}) => {
  const topic = `persistent://${namespace}/orders`;
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["consume"]);
  await rest("POST", `namespaces/${namespace}/subscriptionAuthMode`, "Prefix");
  await provide(topic, [], { subscriptions: ["app-work"] });
  await fill(topic, [{ key: "k", value: '{"cents":250}' }]);
  const web = await open({ namespaces: [namespace] });

  await eventually(async () =>
    expect((await web.call("overview")).topics).toMatchObject([{ figures: { worst: { backlogMessages: 1 } } }]),
  );
  for (const from of ["latest", "earliest"]) expect((await web.messages(topic, { from })).messages).toHaveLength(1);
  await eventually(async () =>
    expect((await web.call("table", { topic, search: "", offset: 0 })).rows).toHaveLength(1),
  );
  expect((await web.call("query", { query: "select cents from orders", live: false })).answer.rows).toEqual([["250"]]);
  expect(await web.call("peek", { topic, subscription: "app-work" })).toHaveLength(1);
  expect(await web.call("deadLetters", { topic })).toMatchObject({ total: 0, subscriptions: [] });
  await expect(web.send(topic, { value: "x" })).rejects.toMatchObject({ code: "NOT_AUTHORIZED" });
});

test("a console whose role may list nothing says how to name its namespaces", async ({ open }) => {
  expect(await (await open({})).call("overview")).toMatchObject({
    topics: [],
    warnings: expect.arrayContaining([expect.stringContaining("--namespace")]),
  });
});
