import { createBus, pulsarTransport } from "@pulsekit/bus";
import { avroSchema } from "@pulsekit/schema";
import { expect, vi } from "vitest";
import { eventually, onBothBrokers } from "#harness";
import { letDie, publish } from "../../test/console/calls.ts";
import { downloadOf, expectAccessible, follow, press, shows, untilText, useBrowser, view, withPages } from "./pages.ts";

useBrowser();
// Each page is a process, and six of them would starve the other files' tests.
vi.setConfig({ maxConcurrency: 2 });

const MARKUP = '<img src=x onerror="alert(1)"></pre><script>alert(2)</script>';
const lagOf = (page, subscription) =>
  page
    .getByRole("region", { name: `Subscription ${subscription}` })
    .locator("dd")
    .first();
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
    expect(await page.locator(":focus").inputValue()).toBe("0995");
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
    const ids = encodeURIComponent("select 9007199254740993 + 2 * i as id, i from range(3) t(i)");
    await page.goto(`${web.url}#/sql?view=chart&q=${ids}`);
    await page.getByRole("img", { name: "Chart: By id" }).locator("canvas").waitFor();
    await run("select sum(hash(range)) from range(1000000000000)");
    await press(page, "Cancel");
    await shows(page, "The query was cancelled.");
    await run('from "orders-none"');
    await shows(page.locator(".notice.warning"), "orders-none");
    await run("from ordres");
    await shows(page.getByRole("alert"), "There is no topic");
    expect(await editor.textContent()).toBe("from ordres");

    // Focus alone would restore the caret of an earlier text, a moment after the key.
    await editor.click();
    await editor.press("End");
    await page.keyboard.type(" -- a draft");
    await follow(page, "Topics");
    await editor.waitFor({ state: "detached" });
    await follow(page, "SQL");
    await untilText(editor, ["from ordres -- a draft"]);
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
