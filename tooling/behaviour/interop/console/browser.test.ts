import { once } from "node:events";
import { createAdmin } from "@pulsekit/admin";
import { startBroker } from "@pulsekit/broker";
import { accessibilityProblems } from "@pulsekit/browser";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { connect } from "@pulsekit/client";
import { createConsole, startConsole } from "@pulsekit/console";
import { avroSchema } from "@pulsekit/schema";
import express from "express";
import { describe, expect, vi } from "vitest";
import { eventually, onBothBrokers, testOn } from "#harness";
import { letDie, publish } from "../../test/console/calls.ts";
import { downloadOf, expectAccessible, follow, press, shows, useBrowser, withPages } from "./pages.ts";

useBrowser();
// Each page is a process, and six of them would starve the other files' tests.
vi.setConfig({ maxConcurrency: 2 });

const MARKUP = '<img src=x onerror="alert(1)"></pre><script>alert(2)</script>';
const view = (url, tab, topic, more = "") => `${url}#/topic/${tab}?topic=${topic}${more}`;
const lagOf = (page, subscription) =>
  page
    .getByRole("region", { name: `Subscription ${subscription}` })
    .locator("dd")
    .first();
const untilText = (locator, text) =>
  eventually(async () => expect(await locator.allTextContents()).toEqual(text), { timeoutMs: 60_000 });

onBothBrokers((base, kind) => {
  const test = withPages(base);
  // The page is the same on both brokers, and axe is slow.
  const checkAccess = kind === "embedded" ? expectAccessible : async () => {};

  test("one finds a lagging subscription, reads why its messages died, replays them, and sees the lag fall to zero", async ({
    web,
    open,
    client,
    orders,
    broker,
  }) => {
    const billing = await letDie(
      client,
      orders,
      ["card is blocked", MARKUP, "card is blocked", "card is blocked", "late"],
      { retry: true },
    );
    const page = await open(web.url);
    await shows(page, "letters waiting");
    await expectAccessible(page);
    await follow(page, "dead-letters on orders-billing-DLQ");
    await untilText(lagOf(page, "dead-letters"), ["~5"]);
    await follow(page.getByRole("region", { name: "Subscription dead-letters" }), "Dead letters");
    await untilText(page.getByRole("navigation", { name: "Reasons" }).getByRole("link"), [
      "All reasons5",
      "card is blocked3",
      `${MARKUP}1`,
      "late1",
    ]);

    await page.getByRole("checkbox", { name: "Select order-1" }).check();
    await press(page, "Discard 1 selected…");
    await shows(page.getByRole("dialog"), broker.url);
    await press(page.getByRole("dialog"), "Discard");
    await shows(page, "Discarded 1 of 1.");
    await press(page, "Close");
    await page.getByRole("button", { name: "Replay all 4…", disabled: false }).waitFor();
    await page.getByRole("cell", { name: "order-4", exact: true }).click();
    const letter = page.getByRole("region", { name: "Dead letter", exact: true });
    await shows(letter, "billing");
    await expectAccessible(page);
    await press(letter, "Replay…");
    await shows(page, "Only the subscription that failed gets them");
    await checkAccess(page);
    await press(page.getByRole("dialog"), "Replay");
    await shows(page, "Replayed 1 of 1.");
    await press(page, "Close");
    await press(page, "Replay all 3…");
    await press(page.getByRole("dialog"), "Replay");
    await shows(page, "Replayed 3 of 3.");
    await press(page, "Close");

    await shows(page, "No dead letters are waiting");
    await follow(page, "Subscriptions");
    await untilText(lagOf(page, "dead-letters"), ["0"]);
    const keys = [];
    while (keys.length < 4) keys.push((await billing.receive()).key);
    expect(keys).toEqual(["order-4", "order-0", "order-2", "order-3"]);
  });

  test("a stuck subscription says why, and is peeked at, skipped and reset, each after a question", async ({
    web,
    open,
    client,
    admin,
    orders,
    namespace,
  }) => {
    await admin.subscriptions.create(orders, "audit");
    const schema = avroSchema({ type: "record", name: "Order", fields: [{ name: "item", type: "string" }] });
    await publish(client, orders, [{ value: { item: "tea" } }, { value: { item: "jam" } }], {
      schema,
      batching: false,
    });
    const page = await open(view(web.url, "subscriptions", orders));
    await shows(page, "No consumer is connected.");
    await follow(page, "Peek");
    await shows(page, '{"item":"tea"}');
    await checkAccess(page);
    await press(page, "Skip…");
    await page.keyboard.press("Escape");
    expect(await admin.subscriptions.peek(orders, "audit")).toHaveLength(2);
    await press(page, "Skip…");
    await press(page.getByRole("dialog"), "Skip");
    await untilText(page.locator("article code"), ['{"item":"jam"}']);

    await press(page, "Reset…");
    await page.getByLabel("Time (UTC) or message id").fill("yesterday");
    await press(page.getByRole("dialog"), "Reset");
    await shows(page.getByRole("dialog"), "is not a place in a topic");
    await checkAccess(page);
    await page.getByLabel("The end.").check();
    await press(page.getByRole("dialog"), "Reset");
    await untilText(lagOf(page, "audit"), ["0"]);

    await admin.subscriptions.delete(orders, "audit");
    await admin.namespaces.setRetention(namespace, { timeMinutes: 0, sizeMb: 0 });
    await eventually(async () => (await admin.topics.getAppliedRetention(orders)).timeMinutes === 0);
    await page.goto(view(web.url, "settings", orders));
    await page.reload();
    await shows(page, "Nothing keeps these messages.");
    await shows(page, '"Order"');
    await checkAccess(page);
  });

  test("messages are read by keyboard, stay text, have addresses, and are edited and sent again", async ({
    web,
    open,
    client,
    orders,
  }) => {
    const value = `{"id":9007199254740993,"note":${JSON.stringify(MARKUP)}}`;
    await publish(client, orders, [
      { key: MARKUP, value, properties: { [MARKUP]: "a\u202eb" } },
      { key: "scan", value: Buffer.of(0, 255, 65) },
    ]);
    const page = await open(view(web.url, "messages", orders));
    await shows(page, "binary, 3 B");
    await page.getByRole("region", { name: "Messages" }).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(page, "0000  00 ff 41");
    expect(await downloadOf(page, "Download payload")).toEqual(Buffer.of(0, 255, 65));
    const panel = page.getByRole("region", { name: "Message", exact: true });
    await panel.press("Escape");
    await panel.waitFor({ state: "detached" });
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(panel, "9007199254740993");

    await page.reload();
    for (const text of ["9007199254740993", "a\\u202eb"]) await shows(panel, text);
    expect(await panel.locator("dd").first().textContent()).toBe(MARKUP);
    expect(await page.locator("main img, main script").count()).toBe(0);
    await checkAccess(page);
    await press(page, "Edit and send…");
    await checkAccess(page);
    await page.getByRole("textbox", { name: "Value", exact: true }).fill(value.replace("993", "995"));
    await press(page.getByRole("dialog"), "Send");
    await shows(page, "Sent to orders as");
    expect((await web.messages(orders)).messages[0]).toMatchObject({
      key: MARKUP,
      properties: [[MARKUP, "a\u202eb"]],
      value: { text: value.replace("993", "995") },
    });

    await page.keyboard.press("/");
    await page.keyboard.type("0995\n");
    await shows(page, "1 message, the newest first.");
    await page.goBack();
    await shows(page, "3 messages, the newest first.");
  });

  test("a tail samples a burst and says so, pauses, and frees its reader with its tab", async ({
    web,
    open,
    client,
    admin,
    orders,
  }) => {
    await admin.topics.create(orders);
    const page = await open(view(web.url, "messages", orders, "&live=1"));
    await shows(page, "Waiting for messages");
    await publish(
      client,
      orders,
      Array.from({ length: 10_000 }, (_, index) => ({ value: `m${index}` })),
    );
    await shows(page, /A sample: \d+ of 10,000/);
    await shows(page, "m9999");
    await press(page, "Pause");
    await publish(client, orders, [{ value: "during the pause" }]);
    await shows(page, "1 new message since the pause");
    expect(await page.getByText("during the pause").count()).toBe(0);
    await checkAccess(page);
    await press(page, "Resume");
    await shows(page, "during the pause");
    await page.close();
    await eventually(async () => expect((await admin.topics.stats(orders)).subscriptions).toEqual({}));
  });

  test("a table follows its topic, and shows a key's history", async ({ web, open, client, orders }) => {
    const row = (key, left) => ({ key, value: `{"left":${left}}` });
    await publish(client, orders, [row("tea", 5), row("jam", 2)]);
    const page = await open(view(web.url, "table", orders));
    const left = page.locator("tbody td:nth-child(2)");
    await untilText(left, ["2", "5"]);
    await publish(client, orders, [row("tea", "9007199254740993"), { key: "jam", value: null }]);
    await untilText(left, ["9007199254740993"]);
    await follow(page, "tea");
    await untilText(page.locator("article code"), ['{"left":9007199254740993}', '{"left":5}']);
    await checkAccess(page);
  });

  test("SQL completes, runs, charts, follows, downloads, cancels and warns", async ({
    web,
    open,
    client,
    admin,
    orders,
  }) => {
    const order = (city) => ({ value: JSON.stringify({ city }) });
    await publish(client, `${orders}-eu`, [order("Oslo"), order("=1+1")]);
    await admin.topics.create(`${orders}-none`);
    const page = await open(`${web.url}#/sql`);
    const editor = page.getByRole("textbox", { name: "SQL query" });
    const complete = async (typed, option) => {
      await page.keyboard.type(typed);
      // A slow first lookup offers nothing until it is asked again.
      await eventually(async () => {
        await page.keyboard.press("Control+Space");
        await page.getByRole("option", { name: option }).click({ timeout: 3000 });
      });
    };
    await editor.click();
    await complete("from orders-e", "orders-eu");
    await complete(" select cit", "city");
    await page.keyboard.type(", count(*) as n group by all order by 1");
    await page.keyboard.press("Control+Enter");
    await untilText(page.getByRole("cell"), ["=1+1", "1", "Oslo", "1"]);
    await checkAccess(page);
    expect(String(await downloadOf(page, "CSV"))).toBe("\ufeffcity,n\r\n'=1+1,1\r\nOslo,1\r\n");

    await page.getByLabel("Live").click();
    await shows(page, "changed at");
    await publish(client, `${orders}-eu`, [order("Oslo")]);
    await untilText(page.getByRole("cell"), ["=1+1", "1", "Oslo", "2"]);
    await follow(page, "Chart");
    await page.getByRole("img", { name: "Chart: By city" }).locator("canvas").waitFor();
    await checkAccess(page);

    const run = (query) => page.goto(`${web.url}#/sql?q=${encodeURIComponent(query)}`);
    await run("select sum(hash(range)) from range(1000000000000)");
    await press(page, "Cancel");
    await shows(page, "The query was cancelled.");
    await run('from "orders-none"');
    await shows(page.locator(".notice.warning"), "orders-none");
    await run("from ordres");
    await shows(page.getByRole("alert"), "There is no topic");
    expect(await editor.textContent()).toBe("from ordres");
  });

  test("services show their traffic, and answer the form", async ({ web, open, client, namespace, own }) => {
    const page = await open(`${web.url}#/services`);
    await shows(page, "No service has reported");
    const bus = await own(
      createBus({ transport: pulsarTransport(client, { namespace }), service: { name: "prices", version: "2.0.0" } }),
    );
    await bus.serve("prices:v1", ({ body }, responder) =>
      responder.send({ statusCode: 200, body: `${body} costs 250` }),
    );
    await press(page, "Create it and watch…");
    await press(page.getByRole("dialog"), "Create");
    await follow(page, "prices:v1");
    await shows(page, "2.0.0");
    await page.getByLabel("Payload").fill('{"body":"tea"}');
    await press(page, "Send…");
    await press(page.getByRole("dialog"), "Send");
    await shows(page.getByRole("region", { name: "Response" }), "tea costs 250");
    await untilText(page.getByRole("table", { name: "Traffic" }).locator("td:nth-child(5)"), ["1"]);
    await checkAccess(page);
  });
});

describe("the page alone", () => {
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

  test("of 2,000 topics it draws only those in sight, and finds any", async ({ web, open, admin, namespace }) => {
    for (let first = 0; first < 2000; first += 50)
      await Promise.all(
        Array.from({ length: 50 }, (_, index) => admin.topics.create(`${namespace}/t-${first + index}`)),
      );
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
});
