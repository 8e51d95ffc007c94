// What depends on no broker, and so runs on the embedded one alone.
import { once } from "node:events";
import { createAdmin } from "@pulsekit/admin";
import { startBroker } from "@pulsekit/broker";
import { accessibilityProblems } from "@pulsekit/browser";
import { connect } from "@pulsekit/client";
import { createConsole, startConsole } from "@pulsekit/console";
import express from "express";
import { expect, vi } from "vitest";
import { eventually, testOn } from "#harness";
import { letDie, publish } from "../../test/console/calls.ts";
import { expectAccessible, follow, press, shows, untilText, useBrowser, view, withPages } from "./pages.ts";

useBrowser();
// Each page is a process, and more of them would starve the other files' tests.
vi.setConfig({ maxConcurrency: 1 });

const test = withPages(testOn("embedded"));

test("it says that the broker is away, and recovers by itself", async ({ open, own }) => {
  const broker = await own(startBroker());
  const [client, admin] = [
    await own(connect({ url: broker.url, maxReconnectDelayMs: 200 })),
    createAdmin(broker.adminUrl),
  ];
  await admin.topics.create("orders");
  const { url } = await own(startConsole({ client, admin }));
  const [overview, tail] = [await open(url), await open(view(url, "messages", "orders", "&live=1"))];
  await Promise.all([shows(overview, "orders"), shows(tail, "Waiting for messages")]);

  await broker.restart({
    whileDown: () =>
      Promise.all([
        shows(overview, "The console keeps trying."),
        shows(overview, "Cluster unreachable"),
        shows(tail, "Reconnecting…"),
      ]),
  });
  await admin.topics.create("refunds");
  await publish(client, "orders", [{ value: "after the restart" }]);
  await Promise.all([shows(overview, "refunds"), shows(overview, "Connected"), shows(tail, "after the restart")]);
  expect(await overview.getByRole("alert").count()).toBe(0);
});

test("when its server is slow or gone, nothing old passes for new, and the page stays", async ({
  web,
  open,
  client,
  orders,
}) => {
  await letDie(client, orders, ["declined", "late"]);
  const page = await open(view(web.url, "dead-letters", orders, "&subscription=billing"));
  await shows(page, "order-0");
  await page.route("**/api/deadLetters", () => {});
  await follow(page, "late 1");
  await shows(page, "Reading the dead letters…");
  expect(await page.getByText("order-0").count()).toBe(0);

  await page.route("**/assets/*.js", (route) => route.abort());
  await follow(page, "SQL");
  await shows(page, "This view could not be shown.");

  await page.clock.install();
  await follow(page, "Topics");
  await shows(page, "orders-billing-DLQ");
  await page.route("**/api/overview", () => {});
  await eventually(async () => {
    await page.clock.fastForward(10_000);
    expect(await page.getByRole("alert").allTextContents()).toEqual([expect.stringContaining("No answer has come")]);
  });
});

test("of 2,000 topics it draws only those in sight, and finds any", async ({ web, open, admin, namespace }) => {
  for (let first = 0; first < 2000; first += 50)
    await Promise.all(Array.from({ length: 50 }, (_, index) => admin.topics.create(`${namespace}/t-${first + index}`)));
  const page = await open(web.url);
  await shows(page, "2,000 topics");
  expect(await page.getByRole("row").count()).toBeLessThan(50);
  await page.getByRole("region", { name: "Topics" }).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await shows(page, "t-1999");
  await page.keyboard.press("/");
  await page.keyboard.type("t-1234");
  await untilText(page.locator("tbody a"), ["t-1234"]);
  expect(page.url()).toMatch(/#\/\?q=t-1234$/);
});

test("mounted read-only in Express, it works under its path, offers no change, and keeps its theme", async ({
  open,
  client,
  admin,
  orders,
  own,
}) => {
  await letDie(client, orders, ["declined"]);
  const { handler } = own(createConsole({ client, admin, name: "prod", authorize: () => "read-only" }));
  const server = express().use("/ops/pulsar", handler).listen(0, "127.0.0.1");
  own({ close: () => server.close().closeAllConnections() });
  await once(server, "listening");
  const page = await open(`http://127.0.0.1:${server.address().port}/ops/pulsar#/dead-letters`);
  await shows(page, "orders-billing-DLQ");
  await expectAccessible(page);
  await page.evaluate('document.querySelector("h1").style.color = "#ddd"');
  expect(await accessibilityProblems(page)).toEqual([expect.stringContaining("color-contrast")]);
  await follow(page, "orders-billing-DLQ");
  await shows(page, "declined");
  await shows(page, "Read-only");
  expect(await page.getByRole("button", { name: /Replay|Discard/ }).count()).toBe(0);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await press(page, "Dark theme");
  await page.reload();
  await shows(page, "Light theme");
  expect(await background()).not.toBe(light);
  await follow(page, "SQL");
  await shows(page, "Each topic is a table");
  await expectAccessible(page);
});
